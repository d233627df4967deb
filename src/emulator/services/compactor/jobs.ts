// Hive's CompactorMR: the files that a compaction makes of a directory's state. It changes nothing.

import { sum } from "../../../collections/sum.js";
import { kindOf } from "../../metastore/objects/kinds.js";
import type { ValidWriteIds } from "../../metastore/objects/valid-write-ids.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import type { CompactionType } from "../../metastore/schema/compaction-tables.js";
import { acidFiles } from "../../storage/acid/acid-files.js";
import { acidFormatOf } from "../../storage/acid/acid-formats.js";
import type { AcidState } from "../../storage/acid-state.js";
import { INSERT, type StoredRecord, UPDATE } from "../../storage/codec.js";
import type { ResolvedTarget } from "../../storage/compaction/targets.js";
import type { FileRecords } from "../../storage/file-records.js";
import { formatOf } from "../../storage/formats.js";
import { type AcidDirectory, baseDirectory, deltaDirectory, parseAcidDirectory } from "../../storage/layout.js";
import { readEvents } from "../../storage/reader.js";
import { type NewFile, plainFilesOfRecords } from "../../storage/writer.js";
import { SIZES } from "../../values/sizes.js";
import { insertOnlyOutput } from "./insert-only-output.js";

function recordsOf(files: readonly FileRecords[]): StoredRecord[] {
  return files.flatMap((file) => file.records);
}

/** Merges deltas, delete events included. Gives no files if the input already has the output's names. */
export function minorJob(
  metastore: Metastore,
  { table, partition }: ResolvedTarget,
  deltas: readonly AcidDirectory[],
  writeIds: ValidWriteIds,
): NewFile[] {
  const [first, last] = [deltas[0], deltas.at(-1)];
  if (!first || !last || kindOf(table) !== "full-acid") return [];
  if (first.statementId === undefined && first.maxWriteId === last.maxWriteId) return [];
  const records = recordsOf(readEvents(metastore, table, partition, { deltas, originals: [] }, writeIds));
  const format = acidFormatOf(writeIds);
  return format
    .mergedDeltas(records)
    .flatMap(({ kind, events }) =>
      acidFiles(
        format,
        table,
        (partition ?? table).sd,
        deltaDirectory(kind, first.minWriteId, last.maxWriteId),
        events,
        metastore.sim.budget,
      ),
    );
}

/** Writes the rows that are left as one base. They keep their ROW__IDs, which later deletes name. */
export function majorJob(
  metastore: Metastore,
  target: ResolvedTarget,
  state: AcidState,
  writeIds: ValidWriteIds,
): NewFile[] {
  const { table, partition } = target;
  const isFullAcid = kindOf(table) === "full-acid";
  const inputs = metastore.capabilities.compactsInTxn ? { ...state, aborted: [] } : state;
  // Hive names an insert-only base after the high-water mark, even if that write id aborted.
  const writeId = isFullAcid ? (highestDeltaId(inputs) ?? highestCommitted(writeIds)) : writeIds.highWatermark;
  if (writeId === 0 || state.deltas.length + state.originals.length === 0) return [];
  const format = acidFormatOf(writeIds);
  const base = baseDirectory(writeId);
  const liveRecords = (): StoredRecord[] =>
    recordsOf(format.liveRows(readEvents(metastore, table, partition, state, writeIds))).map(asInsert);
  const files = isFullAcid
    ? acidFiles(format, table, (partition ?? table).sd, base, liveRecords(), metastore.sim.budget)
    : insertOnlyFiles(metastore, target, insertOnlyOutput(metastore, target, state, writeIds), base);
  return [...files, ...format.compactedMarkers(base)];
}

/** HDP's compactor takes the aborted deltas as input too, so one of them can give the base its name. */
function highestDeltaId({ deltas, aborted }: AcidState): number | undefined {
  const last = deltas.at(-1);
  if (!last) return undefined;
  return aborted
    .flatMap((name) => parseAcidDirectory(name) ?? [])
    .filter(({ kind }) => kind !== "base")
    .reduce((highest, { maxWriteId }) => Math.max(highest, maxWriteId), last.maxWriteId);
}

/** Hive 4 compacts an insert-only table with a query, and names the result for the highest write id that has ended. */
export function insertOnlyJob(
  metastore: Metastore,
  target: ResolvedTarget,
  type: CompactionType,
  state: AcidState,
  writeIds: ValidWriteIds,
): NewFile[] {
  const { deltas } = state;
  const { highWatermark } = writeIds;
  const inputs = type === "major" ? state : { deltas, originals: [] };
  const directory =
    type === "major"
      ? baseDirectory(highWatermark)
      : deltaDirectory("delta", deltas[0]?.minWriteId ?? 1, highWatermark);
  return insertOnlyFiles(metastore, target, insertOnlyOutput(metastore, target, inputs, writeIds), directory);
}

/** A base holds only inserts. */
function asInsert(record: StoredRecord): StoredRecord {
  return record.acid?.operation === UPDATE ? { ...record, acid: { ...record.acid, operation: INSERT } } : record;
}

/** Hive leaves an insert-only table alone unless it has several things to merge. Aborted deltas count. */
export function isTrivialInsertOnly(
  { table }: ResolvedTarget,
  { base, deltas, originals, aborted }: AcidState,
): boolean {
  const abortedDeltas = aborted.filter((name) => parseAcidDirectory(name)?.kind !== "base");
  return kindOf(table) === "insert-only" && [base ?? [], deltas, originals, abortedDeltas].flat().length <= 1;
}

function highestCommitted(writeIds: ValidWriteIds): number {
  let writeId = writeIds.highWatermark;
  while (writeId > 0 && !writeIds.isValid(writeId)) writeId--;
  return writeId;
}

function insertOnlyFiles(
  { sim: { budget } }: Metastore,
  { table, partition }: ResolvedTarget,
  records: readonly StoredRecord[],
  directory: string,
): NewFile[] {
  const { sd } = partition ?? table;
  // Readers skip these lines in every text file, and they must not be rows.
  const skipped = (key: string): number =>
    formatOf(sd) === "textfile" ? Math.max(0, Number(table.parameters[key]) || 0) : 0;
  const [header, footer] = [skipped("skip.header.line.count"), skipped("skip.footer.line.count")];
  const files = plainFilesOfRecords(table, sd, `${directory}/`, records, budget);
  budget.assertRoomFor(sum(files, ({ text }) => header + text.length + footer) * SIZES.builtCharacter);
  return files.map(({ relativePath, text }) => ({
    relativePath,
    text: "\n".repeat(header) + text + "\n".repeat(footer),
  }));
}

/** Runs of about `size` deltas, without the remainder. One write id's deltas stay together, or the output would hide the rest. */
export function fullBatches(deltas: readonly AcidDirectory[], size: number): AcidDirectory[][] {
  const batches: AcidDirectory[][] = [];
  let batch: AcidDirectory[] = [];
  for (const [index, delta] of deltas.entries()) {
    batch.push(delta);
    if (batch.length < size || deltas[index + 1]?.maxWriteId === delta.maxWriteId) continue;
    batches.push(batch);
    batch = [];
  }
  return batches;
}
