import type { Operation } from "../../sim/operation.js";
import type { Simulation } from "../../sim/simulation.js";
import type { Hdfs } from "../hdfs/hdfs.js";
import type { Statement } from "../hiveql/ast/statement.js";
import type { Cost, HiveServer } from "../hiveql/hive-server.js";
import type { ReplHandler } from "../hiveql/repl-handler.js";
import { Backend } from "../metastore/backend/backend.js";
import { EventLog } from "../metastore/events/event-log.js";
import { createDefaultDatabase } from "../metastore/operations/databases.js";
import { installSchema } from "../metastore/operations/install-schema.js";
import type { GuardingDump } from "../metastore/operations/metastore.js";
import { BACKEND_SCHEMAS } from "../metastore/schema/backend-schemas.js";
import { Catalog } from "../metastore/stores/catalog.js";
import { ScheduleStore } from "../metastore/stores/schedules.js";
import { TxnStore } from "../metastore/stores/txns.js";
import { Heartbeats } from "../metastore/txn/heartbeats.js";
import { alarmOf } from "../runtime/daemon.js";
import type { MaintenanceObserver } from "../runtime/maintenance.js";
import type { Owner } from "../runtime/runtime.js";
import { compactorDaemons } from "../services/compactor/daemons.js";
import { metastoreDaemons } from "../services/housekeeping.js";
import { partitionManager } from "../services/partition-management.js";
import { txnDaemons } from "../services/reaper.js";
import { ScheduledQueryExecutor } from "../services/scheduled-queries/executor.js";
import { scheduleDaemons } from "../services/scheduled-queries/upkeep.js";
import { txnTableCleaners } from "../services/txn-table-cleaners.js";
import type { ReadObserver, StatisticsObserver } from "../storage/observed-read.js";
import type { PlainWriteObserver } from "../storage/observed-write.js";
import { HiveException } from "../values/errors.js";
import { SIZES } from "../values/sizes.js";
import type { Capabilities } from "../versions/capabilities.js";
import { Conf } from "../versions/conf.js";
import type { Profile } from "../versions/profile.js";
import { isOnIn, type Quirk } from "../versions/quirks.js";
import { assertEmulatedSettings } from "../versions/refused-settings.js";
import { DEFAULT_VERSION, VERSIONS, type VersionName } from "../versions/versions.js";

export interface ClusterSpec {
  readonly name: string;
  readonly version?: VersionName;
  readonly conf?: Readonly<Record<string, string>>;
  readonly quirks?: Readonly<Partial<Record<Quirk, boolean>>>;
  readonly cost?: Cost;
}

export interface ClusterWiring {
  readonly sim: Simulation;
  readonly hdfs: Hdfs;
  readonly inspector: Hdfs;
  readonly replHandler: ReplHandler;
  readonly peers: ReadonlyMap<string, Cluster>;
}

/** One Hive cluster. Its durable state is the backend and the files; all else dies when it stops. */
export class Cluster implements HiveServer {
  readonly name: string;
  readonly sim: Simulation;
  readonly hdfs: Hdfs;
  readonly inspector: Hdfs;
  readonly replHandler: ReplHandler;
  readonly peers: ReadonlyMap<string, Cluster>;
  readonly conf: Conf;
  readonly cost: Cost;
  readonly backend: Backend;
  readonly catalog: Catalog;
  readonly txnStore: TxnStore;
  readonly schedules: ScheduleStore;
  readonly events: EventLog;
  readonly heartbeats: Heartbeats;
  readonly renameGuards = new Map<string, GuardingDump>();
  readonly readObservers: ReadObserver[] = [];
  readonly statisticsObservers: StatisticsObserver[] = [];
  readonly plainWriteObservers: PlainWriteObserver[] = [];
  readonly maintenanceObservers: MaintenanceObserver[] = [];
  readonly statementObservers: ((statement: Statement, conf: Conf) => void)[] = [];
  /** The quirks that are on or off whatever the version. */
  readonly switchedQuirks: Partial<Record<Quirk, boolean>>;
  versionName: VersionName;
  startedAtMs: number;
  /** The version that has accepted `conf`. `configure` checks what it adds, so only an upgrade calls for a new look. */
  private confCheckedOn: VersionName | undefined;
  private uptime = { alive: true };

  constructor(spec: ClusterSpec, wiring: ClusterWiring) {
    this.name = spec.name;
    this.sim = wiring.sim;
    this.hdfs = wiring.hdfs;
    this.inspector = wiring.inspector;
    this.replHandler = wiring.replHandler;
    this.peers = wiring.peers;
    this.versionName = spec.version ?? DEFAULT_VERSION;
    this.conf = new Conf(this.profile.defaults);
    for (const [key, value] of Object.entries(spec.conf ?? {})) this.conf.setUnchecked(key, value);
    this.switchedQuirks = { ...spec.quirks };
    this.cost = spec.cost ?? {};
    this.startedAtMs = this.sim.nowMs;
    this.sim.budget.hold(SIZES.cluster);
    this.sim.budget.store(SIZES.storedCluster);
    this.backend = new Backend(BACKEND_SCHEMAS[this.profile.release], this.sim.budget);
    this.catalog = new Catalog(this.backend);
    this.txnStore = new TxnStore(this.backend);
    this.schedules = new ScheduleStore(this.backend);
    this.events = new EventLog(this, this.backend);
    this.heartbeats = new Heartbeats(this, this.backend, this.txnStore);
    installSchema(this);
    createDefaultDatabase(this);
    const executor = new ScheduledQueryExecutor(this);
    for (const daemon of [
      ...txnDaemons(this),
      ...txnTableCleaners(this),
      ...metastoreDaemons(this),
      ...compactorDaemons(this),
      partitionManager(this),
      ...scheduleDaemons(this, executor),
    ])
      this.sim.addAlarm(alarmOf(this, daemon));
    this.sim.addAlarm(executor);
  }

  get profile(): Profile {
    return VERSIONS[this.versionName];
  }

  get capabilities(): Capabilities {
    return this.profile.capabilities;
  }

  get running(): boolean {
    return this.uptime.alive;
  }

  get lifetime(): Owner {
    return this.uptime;
  }

  get nowSeconds(): number {
    return Math.floor(this.sim.nowMs / 1000);
  }

  /** An upgrade's tools run before the cluster has their `version`. */
  has(quirk: Quirk, version: VersionName = this.versionName): boolean {
    return this.switchedQuirks[quirk] ?? isOnIn(version, quirk);
  }

  departs(quirk: Quirk, effect: string, version?: VersionName): boolean {
    const acted = this.has(quirk, version);
    this.sim.emit({ type: "quirk", quirk, acted, effect }, this.name);
    return acted;
  }

  *departsIfInterrupted(quirk: Quirk, effect: string, operation: Operation): Operation {
    const { onKilled } = this.sim.current;
    const depart = (): void => void this.departs(quirk, effect);
    onKilled.add(depart);
    try {
      yield* operation;
    } catch (error) {
      depart();
      throw error;
    } finally {
      onKilled.delete(depart);
    }
  }

  configure(settings: Readonly<Record<string, string>>): void {
    // Checked as a whole first, so that one bad value changes nothing.
    assertEmulatedSettings(this.profile, { ...this.conf.own(), ...settings });
    for (const [key, value] of Object.entries(new Conf(undefined, settings).own())) this.conf.set(key, value);
  }

  assertEmulatedConf(): void {
    if (this.confCheckedOn === this.versionName) return;
    assertEmulatedSettings(this.profile, this.conf.own());
    this.confCheckedOn = this.versionName;
  }

  assertRunning(): void {
    if (!this.running) throw new HiveException(`Could not connect to ${this.name}: the cluster is stopped`);
  }

  stop(): void {
    this.uptime.alive = false;
    for (const process of this.sim.live) {
      if (process.host === this.name && process.alive) this.sim.kill(process, `The cluster ${this.name} was stopped`);
    }
    this.backend.cache.drop();
  }

  start(): void {
    if (this.running) return;
    this.uptime = { alive: true };
    this.startedAtMs = this.sim.nowMs;
  }
}
