// Write ids are the same on both sides, so each must end the same way on both. Each table counts
// from 1, so where a name has passed to another table within the dump, either can vouch for an id.

import { IdSet } from "../../collections/id-set.js";
import { baseName, parentOf } from "../../emulator/hdfs/paths.js";
import { isTransactional } from "../../emulator/metastore/objects/kinds.js";
import { nextWriteId } from "../../emulator/metastore/txn/write-ids.js";
import { acidFormatOf } from "../../emulator/storage/acid/acid-formats.js";
import type { StoredRecord } from "../../emulator/storage/codec.js";
import type { FileRecords } from "../../emulator/storage/file-records.js";
import { parseAcidDirectory } from "../../emulator/storage/layout.js";
import { causeOf, describeEnd } from "../compare/causes.js";
import { hasOwnWriteIds } from "../compare/gaps.js";
import type { TableHistory } from "../history/table-history.js";
import type { Link } from "../links/link.js";
import { locatedRowsOf, showRows } from "../snapshot/difference.js";
import type { Exemption } from "../verdicts/exemptions.js";
import type { Evidence, Judge } from "../verdicts/verdicts.js";
import { eachDirectory, type LinkCheck, type LinkInvariant, subjectOf, VerifiedSnapshots } from "./check.js";

/** The write ids of a file's rows. Original files have none, and nor has a base or merged delta that is insert-only. */
function writeIdsIn({ uri, records }: FileRecords): readonly number[] {
  if (records.length === 0) return [];
  if (!records[0]?.acid) {
    const directory = parseAcidDirectory(baseName(parentOf(uri)));
    return directory?.kind === "delta" && directory.minWriteId === directory.maxWriteId ? [directory.minWriteId] : [];
  }
  const ids = new Set<number>();
  for (const { acid } of records) if (acid && acid.currentTransaction > 0) ids.add(acid.currentTransaction);
  return [...ids];
}

/** The source's tables whose write ids the copy should have. None if it is no copy, or not transactional. */
function originalsOf(link: Link, { table }: TableHistory): TableHistory[] | Exemption {
  if (!isTransactional(table)) return [];
  if (!link.dump.scope.mayHaveSent(table)) return "out-of-scope";
  const originals = link.originalsOf(table.tableName);
  return originals.some((original) => hasOwnWriteIds(link, original)) ? "converted-copy" : originals;
}

/** A write id that the source got by a bootstrap or an upgrade has no transaction there. It counts if readers see it. */
function hasCommitted(original: TableHistory, writeId: number): boolean {
  const txn = original.writers.get(writeId);
  return txn ? txn.state === "committed" : (original.writeIds?.isValid(writeId) ?? false);
}

function visibleIdsCommitted(link: Link, judge: Judge): LinkCheck["look"] {
  const verified = new VerifiedSnapshots();
  return eachDirectory(link, judge, (copy, part) => {
    const originals = originalsOf(link, copy);
    if (typeof originals === "string") return originals;
    if (originals.length === 0) return undefined;
    const isUncommitted = (id: number): boolean => !originals.some((original) => hasCommitted(original, id));
    if (verified.test(part, (file) => !writeIdsIn(file).some(isUncommitted))) return "held";
    const uncommitted = [...new Set(part.files.flatMap(writeIdsIn).filter(isUncommitted))];
    const evidence = (): Evidence => {
      const writeId = uncommitted[0] as number;
      const hasId = ({ uri, record }: { uri: string; record: StoredRecord }): boolean =>
        writeIdsIn({ uri, records: [record] }).includes(writeId);
      const unexpected = locatedRowsOf(part).filter(hasId);
      return {
        message: `On ${link.replica.cluster.name} it shows rows of write id ${writeId}, which has not committed on ${link.source.cluster.name}.`,
        cause: causeOf(link, { kind: "rows", missing: [], unexpected }, originals.at(-1), copy),
        rows: showRows(copy.table, [], unexpected),
      };
    };
    return { signature: uncommitted.join(), evidence };
  });
}

/** What is wrong with the copy's NEXT_WRITE_ID, if anything. `lastId` is the id before it. */
function counterFault(link: Link, copy: TableHistory, lastId: number): string | undefined {
  if (lastId < copy.highestWriteId)
    return `went back from ${copy.highestWriteId + 1} to ${lastId + 1}, so a write id can be given out twice`;
  const originals = originalsOf(link, copy);
  // What a statement on the replica did with an id of its own is judged as rows.
  if (typeof originals === "string" || originals.length === 0 || copy.writers.has(lastId)) return undefined;
  const nextOf = ({ isDropped, table, highestWriteId }: TableHistory): number =>
    isDropped ? highestWriteId + 1 : nextWriteId(link.source.cluster, table);
  const next = Math.max(...originals.map(nextOf));
  if (lastId < next) return undefined;
  return `is ${lastId + 1}, and only ${next} on ${link.source.cluster.name}, so writes will show before they commit`;
}

function counterInStep(link: Link, judge: Judge): LinkCheck["afterLoad"] {
  const reported = new WeakMap<TableHistory, number>();
  return () => {
    for (const name of link.replicaDatabase.names()) {
      const copy = link.replicaDatabase.now(name)?.history;
      if (!copy?.writeIds || !acidFormatOf(copy.writeIds).namedByWriteId || !link.dump.scope.mayHaveSent(copy.table))
        continue;
      const lastId = nextWriteId(link.replica.cluster, copy.table) - 1;
      const fault = counterFault(link, copy, lastId);
      if (!fault) continue;
      if (reported.get(copy) === lastId) judge.skipped("already-reported");
      else {
        const message = `On ${link.replica.cluster.name} its next write id ${fault}.`;
        judge.violated(subjectOf(link, name), () => ({ table: `${link.name}.${name}`, message }));
      }
      reported.set(copy, lastId);
    }
  };
}

export const writeIds: LinkInvariant = (link, judge) => {
  const lookAtVisible = visibleIdsCommitted(link, judge);
  const seen = new WeakMap<TableHistory, { readonly last: IdSet; readonly ever: Set<number> }>();
  /** Aborted on the replica, and not known to have ended on the source. */
  let pending: { copy: TableHistory; writeId: number }[] = [];

  /** Judges a write id that is aborted on the replica. False while it has yet to end on the source. */
  function judgeAborted(copy: TableHistory, writeId: number): boolean {
    const originals = originalsOf(link, copy);
    if (copy.isDropped || typeof originals === "string" || originals.length === 0) return true;
    if (originals.some((original) => original.writeIds?.aborted.has(writeId))) return true;
    // An id that came with a bootstrap has no transaction on the source, and a later namesake's is another write.
    if (originals.some(({ writers, highestWriteId }) => !writers.has(writeId) && writeId <= highestWriteId))
      return true;
    const txns = originals.flatMap((original) => original.writers.get(writeId) ?? []);
    if (txns.some(({ state }) => state === "aborted")) return true;
    const [txn, aborted] = [txns.at(-1), copy.writers.get(writeId)];
    if (!txn || txns.some(({ state }) => state === "open")) return false;
    const [source, replica] = [link.source.cluster.name, link.replica.cluster.name];
    const here = aborted ? ` Transaction ${aborted.id} on ${replica} ${describeEnd(aborted)}.` : "";
    judge.violated(`${subjectOf(link, copy.table.tableName)} ${writeId}`, () => ({
      table: `${link.name}.${copy.table.tableName}`,
      message: `Write id ${writeId} is aborted on ${replica}, and committed on ${source}.`,
      cause: `Transaction ${txn.id} on ${source} ${describeEnd(txn)}.${here}`,
    }));
    return true;
  }

  return {
    look(changes) {
      lookAtVisible?.(changes);
      for (const name of changes.keys()) {
        const copy = link.replicaDatabase.now(name)?.history;
        if (!copy?.writeIds?.aborted.size) continue;
        const { aborted } = copy.writeIds;
        const known = seen.get(copy) ?? { last: IdSet.EMPTY, ever: new Set() };
        for (const writeId of aborted.minus(known.last)) {
          if (!known.ever.has(writeId)) pending.push({ copy, writeId });
          known.ever.add(writeId);
        }
        seen.set(copy, { last: aborted, ever: known.ever });
      }
    },
    afterLoad: counterInStep(link, judge),
    // This runs after each step, since the harm is complete only when the source commits, which needs no load.
    afterStep() {
      pending = pending.filter(({ copy, writeId }) => !judgeAborted(copy, writeId));
    },
  };
};
