// The dumps and loads of one policy. The job records a dump or load only after its statement has returned, so an
// attempt can die anywhere and the next attempt goes on from there.
import {
  FIRST_INCREMENTAL_PENDING,
  SOURCE_OF_REPLICATION,
  TARGET_OF_REPLICATION,
} from "../../emulator/api/metastore.js";
import { type HiveError, HiveException } from "../../emulator/api/values.js";
import type { Operation } from "../../sim/operation.js";
import type { ReplDialect, TableCoverage } from "./dialects/dialect.js";
import type { Endpoint } from "./endpoint.js";
import type { PolicySettings, Route } from "./settings.js";
import type { RunKind } from "./trace.js";

/** The last event id of the first dump of Hive 4's fail-back. */
const FAILBACK_START_ID = -1;

/** What the attempts of one run have found out. */
export interface Progress {
  kind: RunKind;
  /** The run has made its incremental dump, and ends when that has loaded. */
  hasDumped?: boolean;
  /** The failure that needs an admin. */
  fatal?: HiveError;
}

/** A dump that is not known to have loaded. */
interface PendingDump {
  readonly dumpDir: string;
  /** Absent for a bootstrap. */
  readonly fromId?: number;
  readonly lastReplId: number;
  coverage: TableCoverage;
  /** If the replica database is missing from now on, someone has dropped it to start afresh. */
  expectsDatabase?: boolean;
}

export class ReplicationJob {
  private pending: PendingDump | undefined;
  private loaded: TableCoverage | undefined;
  /** A bootstrap has loaded, and the incremental that makes it consistent has not. */
  private owesCatchUp = false;
  /** Hive 4 is between the two cycles of a fail-back, so the target has no status and must be kept. */
  private isFailingBack = false;

  constructor(
    private readonly route: Route,
    private readonly source: Endpoint,
    private readonly target: Endpoint,
    readonly dialect: ReplDialect,
    /** Read before each statement, since the policy can be edited at any time. */
    private readonly settings: () => PolicySettings,
  ) {}

  /** The kind of the next dump, as far as the job knows without asking the target. */
  get nextKind(): RunKind {
    return this.loaded ? "incremental" : "bootstrap";
  }

  /** While the policy was stopped, an admin may have dropped a half-loaded replica. */
  expectRepair(): void {
    if (this.pending) this.pending.expectsDatabase = true;
  }

  forget(): void {
    this.pending = undefined;
    this.loaded = undefined;
    this.owesCatchUp = false;
    this.isFailingBack = false;
  }

  /** Loads what is pending, bootstraps if need be, and then dumps and loads the newer events. */
  *attempt(progress: Progress): Operation {
    const status = yield* this.target.replStatus(this.route.into);
    if (status === undefined) progress.kind = "bootstrap";
    else if (!this.pending && !this.owesCatchUp && !progress.hasDumped) progress.kind = "incremental";
    yield* this.reconcile(status);
    yield* this.target.probeVersion();

    let fromId = status ?? (this.isFailingBack ? FAILBACK_START_ID : undefined);
    for (let wasIdle = false; ; ) {
      if (!this.pending) {
        const isNew = yield* this.dump(fromId, progress);
        // No dump twice in a row means that a planned failover has ended replication.
        progress.hasDumped = isNew ? fromId !== undefined && fromId !== FAILBACK_START_ID : wasIdle;
        wasIdle = !isNew;
      }
      const pending = this.pending as PendingDump;
      yield* this.load(pending, progress);
      if (progress.hasDumped && (pending.fromId !== undefined || wasIdle)) return;
      // A load that left no status would otherwise be followed by bootstrap after bootstrap.
      fromId = (yield* this.target.replStatus(this.route.into)) ?? pending.lastReplId;
    }
  }

  /** Corrects what the job remembers by the target's REPL STATUS. */
  private *reconcile(status: number | undefined): Operation {
    const { pending } = this;
    if (pending && pending.fromId === undefined) {
      // Hive refuses to load a bootstrap that had finished when its process died.
      if (status !== undefined) return this.finish(pending);
      if (yield* this.target.hasDatabase(this.route.into)) pending.expectsDatabase = true;
      else if (pending.expectsDatabase) this.forget();
    } else if (status === undefined) {
      if (!this.isFailingBack || !(yield* this.target.hasDatabase(this.route.into))) this.forget();
    } else if (pending && (status < (pending.fromId ?? 0) || status > pending.lastReplId)) {
      // Someone else has loaded the replica. A status equal to `lastReplId` does not prove that the dump has loaded,
      // since external data and `_bootstrap` may come after it. That dump is loaded again, which is harmless.
      this.pending = undefined;
    }
  }

  /**
   * Hive 4 answers the dump of a promoted replica with a fail-back, which needs the old source's database. For any
   * other target, the source must first lose its marks.
   */
  private *prepareBootstrap(): Operation {
    const { source, target, route } = this;
    if (!(yield* source.parameter(route.database, TARGET_OF_REPLICATION))) return;
    if ((yield* target.hasDatabase(route.into)) && (yield* target.parameter(route.into, SOURCE_OF_REPLICATION))) return;
    yield* source.setParameters(route.database, { [TARGET_OF_REPLICATION]: "", [FIRST_INCREMENTAL_PENDING]: "false" });
  }

  /** Tells whether Hive made a dump. Hive 4 makes none while its previous one waits for a load, which finds that one. */
  private *dump(fromId: number | undefined, progress: Progress): Operation<boolean> {
    this.dialect.assertCanDump?.();
    yield* this.source.probeVersion();
    if (fromId === undefined && this.dialect.tracksProgress) yield* this.prepareBootstrap();
    const settings = this.settings();
    const coverage: TableCoverage = {
      tables: settings.tables,
      exclude: settings.exclude,
      acidTables: this.source.capabilities.acidReplication,
      externalBaseDir: settings.externalTables ? settings.externalBaseDir : undefined,
    };
    // For a replica that was bootstrapped by hand, assume that it lacks only the external tables, which are safe to
    // send again.
    if (fromId !== undefined) this.loaded ??= { ...coverage, externalBaseDir: undefined };
    const limit = this.owesCatchUp ? undefined : settings.maxEvents;
    const increment = fromId === undefined ? undefined : { fromId, loaded: this.loaded as TableCoverage, limit };
    try {
      const { rows } = yield* this.source.execute(
        this.dialect.dumpStatement(this.route, settings, coverage, increment),
      );
      const [dumpDir, lastReplId] = rows[0] ?? [];
      const covered = dumpDir ? coverage : (this.loaded ?? coverage);
      this.pending = { dumpDir: dumpDir ?? "", fromId, lastReplId: Number(lastReplId ?? fromId), coverage: covered };
      return rows.length > 0;
    } catch (error) {
      // When a dump fails with HDP 2.6.5's code for a lost dump, a data file has vanished, and a retry may succeed.
      const { capabilities } = this.source;
      if (this.dialect.needsAdmin(error, capabilities) && !this.dialect.isDumpLost(error, capabilities))
        progress.fatal = error;
      throw error;
    }
  }

  private *load(pending: PendingDump, progress: Progress): Operation {
    const settings = this.settings();
    // The base directory was edited since the dump, so the tables may end up under both directories. The next dump
    // bootstraps them again.
    if (pending.coverage.externalBaseDir !== settings.externalBaseDir) {
      pending.coverage = { ...pending.coverage, externalBaseDir: undefined };
    }
    try {
      yield* this.target.execute(this.dialect.loadStatement(this.route, settings, pending.dumpDir));
    } catch (error) {
      if (this.dialect.needsAdmin(error, this.target.capabilities)) progress.fatal = error;
      if (this.dialect.isDumpLost(error, this.target.capabilities)) this.pending = undefined;
      throw error;
    }
    if (this.dialect.tracksProgress) yield* this.assertLoaded(pending);
    this.finish(pending);
  }

  private *assertLoaded({ dumpDir, lastReplId }: PendingDump): Operation {
    if (((yield* this.target.replStatus(this.route.into)) ?? FAILBACK_START_ID) >= lastReplId) return;
    this.pending = undefined;
    throw new HiveException(`The load succeeded without loading ${dumpDir}, so that dump is gone.`);
  }

  private finish({ coverage, fromId, lastReplId }: PendingDump): void {
    this.pending = undefined;
    this.loaded = coverage;
    this.owesCatchUp = fromId === undefined;
    this.isFailingBack = lastReplId === FAILBACK_START_ID;
  }
}
