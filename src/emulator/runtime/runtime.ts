// What every part of one cluster is handed: its clock, settings, files and version. It knows of no Hive service.

import type { Operation } from "../../sim/operation.js";
import type { Simulation } from "../../sim/simulation.js";
import type { Hdfs } from "../hdfs/hdfs.js";
import type { Capabilities } from "../versions/capabilities.js";
import type { Conf } from "../versions/conf.js";
import type { Profile } from "../versions/profile.js";
import type { Quirk } from "../versions/quirks.js";
import type { MaintenanceObserver } from "./maintenance.js";

/** A process, a connection or a stream: whatever holds locks or heartbeats until it dies. */
export interface Owner {
  readonly alive: boolean;
}

export interface Runtime {
  /** The cluster's name. */
  readonly name: string;
  readonly sim: Simulation;
  readonly nowSeconds: number;
  readonly conf: Conf;
  /** The version that it runs now. An upgrade changes it. */
  readonly profile: Profile;
  readonly capabilities: Capabilities;
  /** Files as this cluster's processes reach them, over the network. */
  readonly hdfs: Hdfs;
  /** The same files as an observer sees them, whatever is stopped or disconnected. */
  readonly inspector: Hdfs;
  readonly running: boolean;
  readonly startedAtMs: number;
  /** Alive from one start to the next stop, for what outlives a statement but not the server. */
  readonly lifetime: Owner;
  readonly maintenanceObservers: MaintenanceObserver[];
  assertRunning(): void;
  has(quirk: Quirk): boolean;
  /** Call it only where the quirk makes a difference. Traces that difference, and tells whether the quirk is on. */
  departs(quirk: Quirk, effect: string): boolean;
  /** Runs `operation`, for a quirk that makes a difference only if the operation fails or its process dies. */
  departsIfInterrupted(quirk: Quirk, effect: string, operation: Operation): Operation;
}
