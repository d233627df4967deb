// What led to a difference, in a sentence or two, from the histories of both sides.
import { baseName, parentOf } from "../../emulator/hdfs/paths.js";
import type { AbortCause } from "../../emulator/runtime/trace.js";
import { parseAcidDirectory } from "../../emulator/storage/layout.js";
import type { TableHistory } from "../history/table-history.js";
import type { TxnOutcome } from "../history/txn-outcome.js";
import type { Link } from "../links/link.js";
import type { Difference, LocatedRow } from "../snapshot/difference.js";
import { inSentences, quote } from "../verdicts/wording.js";

/** What a check has found wrong with a copy. */
type Symptom = Pick<Difference, "kind" | "missing" | "unexpected">;

const ABORTS: Record<AbortCause, string> = {
  rollback: "was rolled back",
  operator: "was aborted by an operator",
  timeout: "timed out",
  "write-conflict": "lost a write conflict",
  bootstrap: "was aborted by a bootstrap dump",
  failover: "was aborted by a failover",
  failback: "was aborted when replication turned round",
  replay: "was aborted by a load",
  unlinked: "was aborted when its link ended",
};

/** How a transaction ended, as the predicate of a sentence: "timed out". */
export function describeEnd({ state, cause, endedAfterId = 0, isEndLogged }: TxnOutcome): string {
  if (state === "open") return "is still open";
  if (state === "aborted") return ABORTS[cause ?? "rollback"];
  return isEndLogged ? `committed at event ${endedAfterId + 1}` : "committed";
}

function writeIdOf({ uri, record }: LocatedRow): number | undefined {
  return record.acid?.currentTransaction ?? parseAcidDirectory(baseName(parentOf(uri)))?.maxWriteId;
}

function localWrite(link: Link, table: TableHistory | undefined): string | undefined {
  const on = link.replica.cluster.name;
  if (table?.outOfBandChange) return `On ${on}, ${table.outOfBandChange}.`;
  return table?.lastWrite && `It was written on ${on} itself, by ${quote(table.lastWrite)}.`;
}

/** Why the copy may lack a committed write. Undefined if it was replayed as it should be. */
function lostWrite(link: Link, writeId: number, txn: TxnOutcome, copy: TableHistory | undefined): string | undefined {
  const told = `Transaction ${txn.id} on ${link.source.cluster.name}, with write id ${writeId}, ${describeEnd(txn)}`;
  const replayed = copy?.writers.get(writeId);
  if (replayed && replayed.state !== "committed") {
    return `${told}. Transaction ${replayed.id}, which has that write id on ${link.replica.cluster.name}, ${describeEnd(replayed)}.`;
  }
  const highWatermark = copy?.writeIds?.highWatermark ?? writeId;
  if (copy?.isUnsettled && highWatermark < writeId)
    return `${told}. Readers on ${link.replica.cluster.name} see write ids only up to ${highWatermark}.`;
  if ((txn.endedAfterId ?? 0) < (link.bootstrap?.start.eventId ?? 0))
    return `${told}, before the bootstrap. So only the bootstrap could have brought its files.`;
  if (txn.hasUnloggedFiles) return `${told} with no files in the write log, so a load has nothing to copy.`;
  return replayed ? undefined : `${told}, and no load has replayed that.`;
}

/** The source's transaction that accounts for the rows, if one does. */
function writerCause(
  link: Link,
  { missing, unexpected }: Symptom,
  { writers }: TableHistory,
  copy: TableHistory | undefined,
): string | undefined {
  for (const writeId of new Set(unexpected.map(writeIdOf))) {
    const txn = writers.get(writeId ?? -1);
    if (txn && txn.state !== "committed")
      return `Write id ${writeId} is transaction ${txn.id}'s on ${link.source.cluster.name}, which ${describeEnd(txn)}.`;
  }
  // A row too many may be one whose delete was lost, so every writer is a suspect, the latest first.
  const deleters = unexpected.length > 0 ? [...writers.keys()].reverse() : [];
  for (const writeId of new Set([...missing.map(writeIdOf), ...deleters])) {
    const txn = writers.get(writeId ?? -1);
    if (!writeId || txn?.state !== "committed" || (txn.endedAfterId ?? 0) >= (link.status ?? 0)) continue;
    // A write that no load has replayed may have come with a bootstrap, so that alone does not explain a row too many.
    if (deleters.length > 0 && !copy?.writers.has(writeId) && !txn.hasUnloggedFiles) continue;
    const cause = lostWrite(link, writeId, txn, copy);
    if (cause) return cause;
  }
  return undefined;
}

function whereRowsLie({ missing: [lost], unexpected: [stray] }: Symptom): string | undefined {
  return inSentences([
    lost && `The first missing row is in ${lost.uri}.`,
    stray && `The first row too many is in ${stray.uri}.`,
  ]);
}

function tableCause(
  link: Link,
  symptom: Symptom,
  original: TableHistory | undefined,
  copy: TableHistory | undefined,
): string | undefined {
  const source = link.source.cluster.name;
  const { kind } = symptom;
  if (kind === "extra") {
    if (!original) return `${source} never had a table of this name.`;
    if (original.isDropped) return `It was dropped on ${source}, and no load has replayed that.`;
    const { tableName } = original.table;
    if (tableName === copy?.table.tableName) return "The dump's patterns leave it out, and no load has dropped it.";
    return `It was renamed to ${tableName} on ${source}, and no load has replayed that.`;
  }
  if (kind === "missing") {
    if (copy) return `It was dropped or renamed on ${link.replica.cluster.name}.`;
    return "No load has created it. A table that exists before a dump covers it arrives only by a bootstrap.";
  }
  if (kind !== "rows" && kind !== "partitions" && kind !== "columns") return undefined;
  const local = localWrite(link, copy);
  if (local) return local;
  if (original?.outOfBandChange) return `On ${source}, ${original.outOfBandChange}, and no event tells of that.`;
  return (original && writerCause(link, symptom, original, copy)) ?? whereRowsLie(symptom);
}

/** `original` is the source's table, and `copy` the replica's. */
export function causeOf(
  link: Link,
  symptom: Symptom,
  original: TableHistory | undefined,
  copy: TableHistory | undefined,
): string | undefined {
  // A hand edit or a restore comes first, as it can explain anything.
  const rewrites = new Set([link.source.lastRewrite, link.replica.lastRewrite]);
  return inSentences([...rewrites, tableCause(link, symptom, original, copy)]);
}
