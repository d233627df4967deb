// Hive's Cleaner: deletes what a compaction has replaced, and then the records of it.

import type { Operation } from "../../../sim/operation.js";
import type { Process } from "../../../sim/process.js";
import { isHidden } from "../../hdfs/paths.js";
import { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import { recycle } from "../../metastore/operations/change-management.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { complete, findRequest, isSubject, keysOf, type Request } from "../../metastore/txn/compaction-queue.js";
import { NO_TXN, REPL_CREATED } from "../../metastore/txn/txns.js";
import type { Daemon } from "../../runtime/daemon.js";
import { point } from "../../runtime/points.js";
import { acidFormatOf } from "../../storage/acid/acid-formats.js";
import { acidState } from "../../storage/acid-state.js";
import { parseAcidDirectory } from "../../storage/layout.js";
import { readEvents } from "../../storage/reader.js";
import { isEmulatedFailure } from "../../values/failures.js";
import { acidDirectories, type Resolved, resolve, settledWriteIds } from "./subject.js";

// Hive 3.1 waits for the locks that it first sees, and misses a reader that has yet to take its own.
// A replayed transaction reads nothing, and may stay open for ever. Under ACID version 1 a
// reader has no transaction, and takes its snapshot once it has its locks.
const CLEANABLE = `SELECT CQ_ID FROM COMPACTION_QUEUE WHERE CQ_STATE = 'r' AND NOT EXISTS
  (SELECT 1 FROM TXNS WHERE TXN_ID < CQ_NEXT_TXN_ID AND TXN_STATE = 'o' AND TXN_TYPE <> ${REPL_CREATED})
  AND NOT EXISTS (SELECT 1 FROM HIVE_LOCKS WHERE HL_TXNID = ${NO_TXN} AND HL_DB = CQ_DATABASE AND HL_TABLE = CQ_TABLE)`;

/** Its answer is cached, and it leaves the transaction tables alone. */
const ANY_READY = "SELECT 1 FROM COMPACTION_QUEUE WHERE CQ_STATE = 'r' LIMIT 1";

function isBeingWritten({ hdfs }: Metastore, uri: string): boolean {
  return hdfs.walk(uri).some((file) => file.status.underConstruction);
}

/** Deletes through CM, as a replica may still need the files. What a stream has open stays. */
export function removeDirectories(
  metastore: Metastore,
  { table, location }: Resolved,
  unwanted: readonly string[],
): void {
  const names = unwanted.filter((name) => !isBeingWritten(metastore, `${location}/${name}`));
  if (names.length === 0) return;
  for (const name of names) {
    recycle(metastore, table, `${location}/${name}`, "move");
    metastore.hdfs.delete(`${location}/${name}`);
  }
  metastore.sim.emit({ type: "cleaned", database: table.dbName, table: table.tableName, path: location, names });
}

/** Those of the aborted write ids that some file still holds. They would count as committed once forgotten. */
function stillOnDisk(metastore: Metastore, subject: Resolved, aborted: readonly number[]): Set<number> {
  const { hdfs, profile } = metastore;
  const { table, partition, location } = subject;
  const everyWriteId = new ValidWriteIds(Number.MAX_SAFE_INTEGER, [], [], profile.acidFormat);
  const held = new Set<number>();
  for (const directory of acidDirectories(metastore, location)) {
    const uri = `${location}/${directory.name}`;
    const covered = aborted.filter((id) => directory.minWriteId <= id && id <= directory.maxWriteId);
    if (covered.length === 0 || (directory.kind === "base" && acidFormatOf(profile).isCompactedBase(hdfs, uri)))
      continue;
    if (directory.minWriteId === directory.maxWriteId || isBeingWritten(metastore, uri)) {
      for (const id of covered) held.add(id);
      continue;
    }
    // By name, a stream's delta and a minor compaction's look the same. Only the first has aborted rows.
    const files = readEvents(hdfs, table, partition, { deltas: [directory], originals: [] }, everyWriteId);
    for (const { acid } of files.flatMap((file) => file.records)) if (acid) held.add(acid.currentTransaction);
  }
  return held;
}

function clean(metastore: Metastore, request: Request, subject: Resolved): void {
  const { backend, hdfs } = metastore;
  const writeIds = settledWriteIds(metastore, subject, request.highestWriteId);
  const { highWatermark, aborted } = writeIds;
  // A later compaction's cleaner may have been here first, and have left nothing this old.
  const isOldEnough = (name: string): boolean => (parseAcidDirectory(name)?.minWriteId ?? 0) <= highWatermark;
  if (hdfs.listIfExists(subject.location).some(({ name }) => !isHidden(name) && isOldEnough(name))) {
    const state = acidState(hdfs, subject.location, writeIds);
    removeDirectories(metastore, subject, [...state.obsolete, ...state.aborted]);
  }

  const keys = keysOf(request);
  const completed = `COMPLETED_TXN_COMPONENTS WHERE ${isSubject("CTC")} AND CTC_WRITEID <= ?4`;
  backend.run(`DELETE FROM ${completed}`, ...keys, highWatermark);
  const held = stillOnDisk(metastore, subject, aborted);
  backend.run(
    `DELETE FROM TXN_COMPONENTS WHERE ${isSubject("TC")} AND TC_WRITEID IN (SELECT value FROM json_each(?4))
       AND TC_TXNID IN (SELECT TXN_ID FROM TXNS WHERE TXN_STATE = 'a')`,
    ...keys,
    JSON.stringify(aborted.filter((writeId) => !held.has(writeId))),
  );
}

export function* cleanRequest(metastore: Metastore, id: number): Operation {
  try {
    const found = findRequest(metastore, id);
    if (!found) return;
    yield point("compact.clean", { table: found.table.tableName, detail: found.partition });
    const request = findRequest(metastore, id);
    const subject = request && resolve(metastore, request);
    if (subject) clean(metastore, request, subject);
    complete(metastore, id, "succeeded");
  } catch (error) {
    if (!isEmulatedFailure(error)) throw error;
    complete(metastore, id, "failed", error.message);
  }
}

export function cleaner(metastore: Metastore): Daemon {
  const { backend, conf, sim, name } = metastore;
  const cleaning = new Map<number, Process>();
  const due = (): number[] =>
    backend.value(ANY_READY) ? backend.column<number>(CLEANABLE).filter((id) => !cleaning.get(id)?.alive) : [];
  return {
    recurring: true,
    periodMs: () =>
      conf.flag("hive.compactor.initiator.on") ? conf.durationMs("hive.compactor.cleaner.run.interval") : 0,
    workFromMs: () => (due().length > 0 ? sim.nowMs : undefined),
    run: () => {
      for (const [id, process] of cleaning) if (!process.alive) cleaning.delete(id);
      for (const id of due()) {
        cleaning.set(id, sim.spawn(cleanRequest(metastore, id), { name: "the cleaner", host: name, daemon: true }));
      }
    },
  };
}
