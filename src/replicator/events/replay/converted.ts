// Replays an event on a table that is plain on the source and transactional on the target. The event becomes one
// transaction of the target's own: an insert writes a delta, and an overwrite writes a base.

import { isHidden } from "../../../emulator/api/hdfs.js";
import {
  encodeFileEntry,
  type FileEntry,
  markStale,
  type Partition,
  partitionName,
  setHolderParameters,
  type Table,
} from "../../../emulator/api/metastore.js";
import {
  acidState,
  baseDirectory,
  deltaDirectory,
  heldBeforeConversion,
  taskFile,
} from "../../../emulator/api/storage.js";
import { logWrite, recordComponent, Transaction, takeSnapshot, validWriteIds } from "../../../emulator/api/txn.js";
import type { Operation } from "../../../sim/operation.js";
import type { Load } from "../../context/load.js";
import { point } from "../../context/points.js";
import { deliver, inSubdirectory, relativePathOf } from "../../copy/deliver.js";
import { advanceTableAtOnce } from "../../tables/last-repl-id.js";
import { listedFilesParameter, withoutBootstrapped, withoutListed } from "../../tables/listed-files.js";

/** An event's files for one partition, or for an unpartitioned table. */
export interface Arrival {
  readonly partition: Partition | undefined;
  readonly files: readonly FileEntry[];
}

/** The files that the table does not hold yet. */
function newFiles({ target }: Load, table: Table, { partition, files }: Arrival): readonly FileEntry[] {
  const { location } = (partition ?? table).sd;
  if (target.has("duplicate-check-ends-early")) return withoutBootstrapped(target, table, location, files);
  const { base } = acidState(target.hdfs, location, validWriteIds(target, table, takeSnapshot(target)));
  // A table that an upgrade converted may already hold the file as an original file, even from a load that died.
  const isOriginal = (file: FileEntry): boolean =>
    !base && heldBeforeConversion(target.hdfs, location, relativePathOf(file), file.checksum);
  return withoutListed(
    target,
    table,
    partition ?? table,
    files.filter((file) => !isOriginal(file)),
  );
}

function* writeDeltaOrBase(
  load: Load,
  txn: Transaction,
  table: Table,
  { partition, files }: Arrival,
  replace: boolean,
): Operation {
  const { target } = load;
  const { hdfs } = target;
  const { location } = (partition ?? table).sd;
  const writeId = txn.writeId(table);
  const name = replace ? baseDirectory(writeId) : deltaDirectory("delta", writeId, writeId, 0);
  const prepare = (): void => {
    txn.assertOpen();
    recordComponent(target, txn.id, {
      table,
      partition: partition && partitionName(table, partition.values),
      operation: "i",
      writeId,
    });
  };
  yield* deliver(load, { table, location, files: inSubdirectory(name, files), replace: false, prepare });
  if (files.length === 0) hdfs.write(`${location}/${name}/${taskFile(0)}`, "");
  const written = hdfs
    .walk(`${location}/${name}`)
    .map(({ uri, relativePath }) => ({ uri, relativePath: `${name}/${relativePath}` }));
  logWrite(target, txn.id, {
    writeId,
    table,
    partition,
    files: written.map((file) => encodeFileEntry(target, file)),
  });
}

export function* writeConverted(
  load: Load,
  eventId: number,
  table: Table,
  all: readonly Arrival[],
  replace: boolean,
): Operation {
  const { target } = load;
  const arrivals = all.flatMap(({ partition, files }) => {
    const { location } = (partition ?? table).sd;
    const wanted = replace ? files : newFiles(load, table, { partition, files });
    const empties = replace && target.hdfs.listIfExists(location).some(({ name }) => !isHidden(name));
    return wanted.length > 0 || empties ? [{ partition, files: wanted }] : [];
  });
  if (arrivals.length === 0) return;
  const txn = new Transaction(target, target.sim.current);
  try {
    for (const arrival of arrivals) yield* writeDeltaOrBase(load, txn, table, arrival, replace);
    yield point("load.commit-txn", { table: table.tableName, detail: `transaction ${txn.id}` });
    const writeId = txn.writeId(table);
    txn.commit();
    // The statistics are stale until the source's next ALTER event brings figures that count these rows.
    for (const { partition } of arrivals) markStale(target, table, partition, writeId);
    for (const { partition, files } of replace ? arrivals : [])
      setHolderParameters(target, table, partition, listedFilesParameter(target, files));
    // The stamp goes with the commit, since a repeat would write the rows again under another write id.
    advanceTableAtOnce(
      target,
      { table, partitions: all.flatMap(({ partition }) => (partition ? [partition.values] : [])) },
      eventId,
    );
  } finally {
    txn.rollback();
  }
}
