// What the steps of one run leave for later steps, besides the clusters themselves.
import type { Session } from "../emulator/hiveql/session.js";
import type { World } from "../emulator/world.js";
import type { Links } from "../invariants/links.js";
import type { BackgroundStep } from "./background-step.js";
import { Bindings } from "./bindings.js";
import type { Trap } from "./trap.js";

/** Something that a step made and later steps refer to: a background step, a stream, a policy. */
export interface Named {
  /** As in the `declares` and `refersTo` of actions. */
  readonly kind: string;
  /** For `status`. */
  state?(): string;
  /** For `kill`. */
  kill?(): void;
  /** For `${NAME.txn}`. */
  txnId?(): number | undefined;
}

/** Gives the text of a file beside the scenario. Throws an Error that says why it cannot. */
export type ReadFile = (path: string) => string;

export class RunState extends Bindings {
  /** By `connectionKey`. */
  readonly sessions = new Map<string, Session>();
  /** All that are not yet settled, even if their name has been used again. */
  backgroundSteps: BackgroundStep[] = [];
  /** Faults that stood alone as a step. */
  readonly loneFaults: Trap[] = [];

  constructor(
    readonly world: World,
    readonly links: Links,
    vars: ReadonlyMap<string, string>,
    readFile: ReadFile | undefined,
  ) {
    super([...world.clusters.keys()], vars, readFile);
  }
}
