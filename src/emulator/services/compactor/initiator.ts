// Hive's Initiator: queues compactions, and trims the transaction tables. Hive queues a target
// that it cannot improve again at every pass. We look again only once something has changed.

import { isTransactional, isTrue, kindOf } from "../../metastore/objects/kinds.js";
import type { Table } from "../../metastore/objects/objects.js";
import type { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { purgeAbortedTxns, purgeWriteIds } from "../../metastore/operations/purge.js";
import type { CompactionType } from "../../metastore/schema/compaction-tables.js";
import {
  complete,
  failuresFingerprint,
  keysOf,
  pendingRequestId,
  queueFingerprint,
  recentFailures,
  requestCompaction,
} from "../../metastore/txn/compaction-queue.js";
import {
  abortedTargets,
  isWrittenSince,
  lastInitiated,
  recordInitiated,
} from "../../metastore/txn/compaction-records.js";
import { nextTxnId, openTxnIds } from "../../metastore/txn/txns.js";
import type { Daemon } from "../../runtime/daemon.js";
import {
  acidDirectories,
  awaitsFirstIncremental,
  currentWriteIds,
  type ResolvedTarget,
  resolve,
} from "../../storage/compaction/targets.js";
import { DELTA_COUNT, DELTA_SHARE, neededType, threshold } from "../../storage/compaction/thresholds.js";
import { isException } from "../../values/failures.js";
import { type Candidate, Candidates, type CleanCheck } from "./candidates.js";

const THRESHOLDS = [
  DELTA_COUNT,
  DELTA_SHARE,
  "hive.compactor.abortedtxn.threshold",
  "hive.compactor.initiator.failed.compacts.threshold",
] as const;

const NO_AUTO_COMPACTION = "no_auto_compaction";

function isExempt(metastore: Metastore, table: Table): boolean {
  const { capabilities, catalog, conf } = metastore;
  if (awaitsFirstIncremental(metastore, table)) return true;
  if (!capabilities.compactsInTxn) return isTrue(table.parameters, NO_AUTO_COMPACTION);
  if (kindOf(table) === "insert-only" && !conf.flag("hive.compactor.compact.insert.only")) return true;
  // In Hive 4 the database has the last word.
  const ofDatabase = catalog.databases.get(table.dbName)?.parameters ?? {};
  const isSet = Object.keys(ofDatabase).some((key) => key.toLowerCase() === NO_AUTO_COMPACTION);
  return isTrue(isSet ? ofDatabase : table.parameters, NO_AUTO_COMPACTION);
}

/** Tells whether it had anything to do. */
function examine(metastore: Metastore, target: Candidate, resolved: ResolvedTarget, failures: number): boolean {
  const request = (type: CompactionType): number =>
    requestCompaction(metastore, target.table, target.partition, type, {}, `${metastore.name}-initiator`);
  if (failures >= Math.max(1, metastore.conf.number("hive.compactor.initiator.failed.compacts.threshold"))) {
    complete(metastore, request("minor"), "attempted", `its last ${failures} compactions failed`);
    return true;
  }
  try {
    const type = target.aborts > 0 ? "major" : neededType(metastore, resolved);
    if (!type) return false;
    request(type);
  } catch (error) {
    if (!isException(error)) throw error;
    complete(metastore, request("minor"), "attempted", error.message);
  }
  return true;
}

/** What one pass knows of a transactional table. */
interface TableState {
  readonly table: Table;
  readonly writeIds: ValidWriteIds;
  /** All ids up to this have ended. */
  readonly settledId: number;
  /** Everything that a check of a candidate depends on, besides the candidate's own files and aborts. */
  readonly cacheKey: string;
}

function stateOf(metastore: Metastore, table: Table, clusterKey: string): TableState {
  const writeIds = currentWriteIds(metastore, table);
  const { highWatermark, minOpen, aborted, acidFormat } = writeIds;
  const thresholds = [threshold(metastore, table, DELTA_COUNT), threshold(metastore, table, DELTA_SHARE)];
  const cacheKey = `${clusterKey} ${thresholds} ${acidFormat} ${aborted} ${table.sd.location}`;
  return { table, writeIds, settledId: Math.min(highWatermark, minOpen - 1), cacheKey };
}

/** Undefined if the target has writes that have not ended, as their end changes no file. */
function cleanCheckOf(
  metastore: Metastore,
  { location }: ResolvedTarget,
  { settledId }: TableState,
): CleanCheck | undefined {
  const directory = metastore.inspector.stat(location);
  const highestWriteId = acidDirectories(metastore, location).reduce(
    (id, { maxWriteId }) => Math.max(id, maxWriteId),
    0,
  );
  if (!directory || highestWriteId > settledId) return undefined;
  return { directory, version: directory.version, highestWriteId };
}

function isStillClean({ lastCheck, aborts }: Candidate, { settledId }: TableState): boolean {
  if (!lastCheck || aborts > 0) return false;
  return lastCheck.highestWriteId <= settledId && lastCheck.directory.version === lastCheck.version;
}

export class Initiator implements Daemon {
  readonly recurring = true;
  private readonly candidates: Candidates;
  /** The daemon's own schedule, and no cache: it skips its passes until `activity` differs from this. */
  private lastActivity: string | undefined;
  private lastPassMs = 0;

  constructor(private readonly metastore: Metastore) {
    this.candidates = new Candidates(metastore);
  }

  periodMs(): number {
    const { conf } = this.metastore;
    return conf.flag("hive.compactor.initiator.on") ? conf.durationMs("hive.compactor.check.interval") : 0;
  }

  workFromMs(): number | undefined {
    return this.activity() === this.lastActivity ? undefined : this.metastore.sim.nowMs;
  }

  run(): void {
    const { metastore } = this;
    const before = lastInitiated(metastore);
    const after = new Map<string, string>();
    for (const { candidate, state } of this.dueCandidates()) {
      const key = JSON.stringify(keysOf(candidate));
      const inputs = this.visit(candidate, state, before.get(key));
      if (inputs !== undefined) after.set(key, inputs);
    }
    recordInitiated(metastore, before, after);
    if (!metastore.capabilities.houseKeeperServices) {
      purgeAbortedTxns(metastore);
      purgeWriteIds(metastore);
    }
    this.lastActivity = this.activity();
    this.lastPassMs = metastore.sim.nowMs;
  }

  /** Those that no cached check vouches for, by name. */
  private dueCandidates(): { name: string; candidate: Candidate; state: TableState | undefined }[] {
    const { metastore } = this;
    const clusterKey = `${this.settings()} ${failuresFingerprint(metastore)} ${metastore.catalog.partitions.relocations}`;
    const due = [];
    for (const ofTable of this.candidates.list()) {
      const table = metastore.catalog.tables.get(ofTable.table);
      const state = table && isTransactional(table) ? stateOf(metastore, table, clusterKey) : undefined;
      const isUnchanged = state !== undefined && state.cacheKey === ofTable.cacheKey;
      ofTable.cacheKey = state?.cacheKey;
      for (const candidate of ofTable.byPartition.values()) {
        if (!isUnchanged || !isStillClean(candidate, state))
          due.push({ name: keysOf(candidate).join("\0"), candidate, state });
      }
    }
    return due.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /**
   * Decides on a candidate, unless the last pass acted on it with the same inputs.
   * Gives the inputs if either pass has acted on them.
   */
  private visit(
    candidate: Candidate,
    state: TableState | undefined,
    lastInputs: string | undefined,
  ): string | undefined {
    const { metastore } = this;
    candidate.lastCheck = undefined;
    if (state && isExempt(metastore, state.table)) return undefined;
    if (!this.candidates.confirm(candidate) || !state) return undefined;
    const resolved = resolve(metastore, candidate);
    if (!resolved || pendingRequestId(metastore, candidate) !== undefined) return undefined;
    const { highWatermark, minOpen } = state.writeIds;
    const failures = recentFailures(metastore, candidate);
    // Hive 4 looks only at what was written since its last pass, or has failed.
    if (
      metastore.capabilities.compactsInTxn &&
      failures.length === 0 &&
      !isWrittenSince(metastore, candidate, this.lastPassMs)
    )
      return undefined;
    const files = metastore.inspector.stat(resolved.location)?.version;
    const { parameters } = state.table;
    const inputs = JSON.stringify([
      candidate.aborts,
      files,
      highWatermark,
      minOpen,
      failures,
      parameters,
      this.settings(),
    ]);
    if (inputs === lastInputs || examine(metastore, candidate, resolved, failures.length)) return inputs;
    candidate.lastCheck = cleanCheckOf(metastore, resolved, state);
    return undefined;
  }

  private settings(): string {
    return THRESHOLDS.map((key) => this.metastore.conf.number(key)).join();
  }

  /** It differs after any transaction has begun or ended, any event, any request that has come or gone, and any hand edit. */
  private activity(): string {
    const { metastore } = this;
    const txns = `${nextTxnId(metastore)} ${openTxnIds(metastore).size} ${abortedTargets(metastore, 0).length}`;
    return `${txns} ${metastore.events.currentId} ${queueFingerprint(metastore)} ${metastore.backend.rewrites} ${this.settings()}`;
  }
}
