// Hive's AcidUtils.getAcidState: which of a directory's bases and deltas a snapshot reads.

import type { Hdfs } from "../hdfs/hdfs.js";
import type { FileStatus } from "../hdfs/namespace.js";
import { isHidden } from "../hdfs/paths.js";
import { ValidWriteIds } from "../metastore/objects/valid-write-ids.js";
import type { Runtime } from "../runtime/runtime.js";
import { HiveException } from "../values/errors.js";
import { acidFormatOf } from "./acid/acid-formats.js";
import { type AcidDirectory, acidDirectoryOf, baseDirectory } from "./layout.js";

export interface AcidState {
  readonly base?: AcidDirectory;
  /** Deltas and delete deltas, in the order they apply. */
  readonly deltas: readonly AcidDirectory[];
  /** The names of files and directories from before the table was transactional. None if there is a base. */
  readonly originals: readonly string[];
  /** The names of what a base or a wider delta has replaced. */
  readonly obsolete: readonly string[];
  /** The names of the directories in which every write id aborted, or whose compaction did. */
  readonly aborted: readonly string[];
  /** The oldest base, if the compactor wrote it and the snapshot can use no base. */
  readonly tooNewBase?: AcidDirectory;
}

export function inOrderOfUse(a: AcidDirectory, b: AcidDirectory): number {
  return a.minWriteId - b.minWriteId || b.maxWriteId - a.maxWriteId || (a.statementId ?? -1) - (b.statementId ?? -1);
}

/** Another statement of the same write id, or the delete delta beside a delta. */
export function isCompanion(previous: AcidDirectory, next: AcidDirectory): boolean {
  if (previous.minWriteId !== next.minWriteId || previous.maxWriteId !== next.maxWriteId) return false;
  return (previous.statementId === undefined) === (next.statementId === undefined);
}

/** A directory that is in none of the lists is not visible yet. Given `children`, it looks only at those. */
export function acidState(
  hdfs: Hdfs,
  location: string,
  writeIds: ValidWriteIds,
  children: readonly FileStatus[] = hdfs.listIfExists(location),
): AcidState {
  const bases: AcidDirectory[] = [];
  const candidates: AcidDirectory[] = [];
  const originals: string[] = [];
  const aborted: string[] = [];
  let lowestDeltaId = Number.POSITIVE_INFINITY;
  const format = acidFormatOf(writeIds);
  const isCompacted = (base: AcidDirectory): boolean => format.isCompactedBase(hdfs, `${location}/${base.name}`);
  for (const child of children) {
    const { name } = child;
    if (isHidden(name)) continue;
    const directory = acidDirectoryOf(child);
    const compaction = writeIds.stateOfCompaction(directory?.visibilityTxnId);
    if (compaction === "aborted") aborted.push(name);
    if (compaction !== "committed") continue;
    if (directory && directory.kind !== "base") lowestDeltaId = Math.min(lowestDeltaId, directory.minWriteId);
    if (!directory) originals.push(name);
    else if (directory.kind === "base" && isCompacted(directory)) bases.push(directory);
    else if (writeIds.allAborted(directory.minWriteId, directory.maxWriteId)) aborted.push(name);
    else if (directory.kind === "base") bases.push(directory);
    else if (writeIds.anyValid(directory.minWriteId, directory.maxWriteId)) candidates.push(directory);
  }

  bases.sort(inOrderOfUse);
  const base = bases.findLast((found) =>
    isCompacted(found) ? writeIds.isValidCompactedBase(found.maxWriteId) : writeIds.isValid(found.maxWriteId),
  );
  const obsolete = base ? [...originals, ...bases.slice(0, bases.indexOf(base)).map(({ name }) => name)] : [];
  const deltas: AcidDirectory[] = [];
  let current = base?.maxWriteId ?? 0;
  for (const delta of candidates.sort(inOrderOfUse)) {
    const previous = deltas.at(-1);
    if (delta.maxWriteId > current) {
      if (!writeIds.anyValid(current + 1, delta.maxWriteId)) continue;
      deltas.push(delta);
      current = delta.maxWriteId;
    } else if (previous && isCompanion(previous, delta)) deltas.push(delta);
    else obsolete.push(delta.name);
  }

  const [oldest] = bases;
  const tooNewBase = !base && oldest && isCompacted(oldest) ? oldest : undefined;
  // What that base replaced stays until the cleaner runs, and until then the snapshot can be read.
  if (tooNewBase && originals.length === 0 && lowestDeltaId > tooNewBase.maxWriteId)
    throw notEnoughHistory(writeIds, `${location}/${tooNewBase.name}`);
  return { base, deltas, originals: base ? [] : originals, obsolete, aborted, tooNewBase };
}

function notEnoughHistory({ highWatermark, open }: ValidWriteIds, base: string): HiveException {
  const text = `Not enough history available for (${highWatermark},${open.lowest ?? "x"}).`;
  return new HiveException(`${text}  Oldest available base: ${base}`, 10327);
}

/** Hive 4 takes a base for valid unless it lies above the lowest open write id, and so also if it is that id's own. */
function withOpenBase(
  runtime: Pick<Runtime, "hdfs" | "departs">,
  location: string,
  writeIds: ValidWriteIds,
): ValidWriteIds {
  const { highWatermark, open, aborted, acidFormat, txns, minOpen } = writeIds;
  if (!txns || open.size === 0) return writeIds;
  const base = `${location}/${baseDirectory(minOpen)}`;
  if (!runtime.hdfs.exists(base) || !runtime.departs("open-base-is-read", `read ${base}, which had not committed`))
    return writeIds;
  return new ValidWriteIds(highWatermark, open.without(minOpen), aborted, acidFormat, txns);
}

/** The state for a query or a dump of this cluster, which may give up on a snapshot that could still be read. */
export function readerState(
  runtime: Pick<Runtime, "hdfs" | "departs">,
  location: string,
  writeIds: ValidWriteIds,
): AcidState {
  const state = acidState(runtime.hdfs, location, withOpenBase(runtime, location, writeIds));
  const base = state.tooNewBase && `${location}/${state.tooNewBase.name}`;
  if (base && runtime.departs("not-enough-history-too-soon", `failed a reader that is older than ${base}`))
    throw notEnoughHistory(writeIds, base);
  return state;
}
