// What an operator would watch on a dashboard.

import { countWhile } from "../../collections/count-while.js";
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import { partitionsOrTable } from "../../emulator/metastore/operations/partitions.js";
import { replPolicyOf } from "../../emulator/metastore/txn/replayed.js";
import { countTxnRows } from "../../emulator/metastore/txn/table-records.js";
import { parseAcidDirectory } from "../../emulator/storage/layout.js";
import type { Link } from "../links/link.js";

export interface Health {
  /** The source's events that concern the database and come after REPL STATUS. Absent without a link or a status. */
  readonly lagEvents?: number;
  /** The age of the oldest of those events, or of the oldest change to external data that has not been copied. */
  readonly lagSeconds?: number;
  readonly openReplayedTxns: number;
  /** Delta and delete delta directories, obsolete and aborted ones included. */
  readonly deltas: number;
  /** Rows in the whole cluster's transaction tables, since each such row slows every query. */
  readonly backendRows: number;
}

function countDeltas(cluster: Cluster, dbName: string): number {
  const { catalog, inspector } = cluster;
  return catalog.tables
    .list(dbName)
    .filter(isTransactional)
    .flatMap((table) => partitionsOrTable(cluster, table).map((partition) => (partition ?? table).sd.location))
    .flatMap((location) => (inspector.knows(location) ? inspector.listIfExists(location) : []))
    .filter(({ name }) => (parseAcidDirectory(name)?.kind ?? "base") !== "base").length;
}

/** For each external directory that differs from its copy, when it first changed after the last load. */
function uncopiedSinceMs(link: Link): number[] {
  const { source, sourceDatabase, replicaDatabase, dump, rules } = link;
  if (link.dumps.every(({ scope }) => scope.lacksExternalData)) return [];
  return sourceDatabase.names().flatMap((name) => {
    const [original, copy] = [sourceDatabase.now(name), replicaDatabase.now(name)];
    if (!original || !rules.isMirrored(original.table) || !dump.scope.covers(original.table)) return [];
    if (original.rowsFingerprint === copy?.rowsFingerprint) return [];
    return original.parts().flatMap((part) => {
      const isCopied = part.fingerprint === copy?.history.part(part.name)?.fingerprint;
      const at = isCopied ? undefined : original.history.directory(part.name)?.firstChangeAfter(link.mirroredAt);
      return at === undefined ? [] : [source.clock.timeMsOf(at)];
    });
  });
}

/** How many of the source's events concern the database, and come after REPL STATUS. Undefined without a status. */
export function lagEventsOf(link: Link): number | undefined {
  const status = link.readStatus();
  const { events } = link.sourceDatabase;
  return status === undefined ? undefined : events.length - countWhile(events, ({ id }) => id <= status);
}

function lagOf(link: Link | undefined, nowMs: number): Pick<Health, "lagEvents" | "lagSeconds"> {
  const lagEvents = link && lagEventsOf(link);
  if (!link || lagEvents === undefined) return {};
  const { events } = link.sourceDatabase;
  const oldestEventMs = events[events.length - lagEvents]?.atMs ?? nowMs;
  const oldestMs = uncopiedSinceMs(link).reduce((a, b) => Math.min(a, b), oldestEventMs);
  return { lagEvents, lagSeconds: Math.floor((nowMs - oldestMs) / 1000) };
}

/** `link` is the one into the database, if it is a replica. */
export function healthOf(cluster: Cluster, dbName: string, link: Link | undefined): Health {
  const sql = `SELECT count(*) FROM REPL_TXN_MAP JOIN TXNS ON TXN_ID = RTM_TARGET_TXN_ID
    WHERE TXN_STATE = 'o' AND RTM_REPL_POLICY IN (?, ?)`;
  const policies = [replPolicyOf(dbName), link && replPolicyOf(undefined)];
  return {
    ...lagOf(link, cluster.sim.nowMs),
    openReplayedTxns: cluster.backend.value<number>(sql, ...policies) as number,
    deltas: countDeltas(cluster, dbName),
    backendRows: countTxnRows(cluster),
  };
}
