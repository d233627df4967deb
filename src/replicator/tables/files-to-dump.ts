// Which files of a table or partition a bootstrap lists.
import type { FoundFile } from "../../emulator/api/hdfs.js";
import { COMPACTED_MARKER, readerState } from "../../emulator/api/storage.js";
import { type ValidWriteIds, writesOf } from "../../emulator/api/txn.js";
import type { Dump } from "../context/dump.js";
import { replError } from "../context/errors.js";

/** Whether a write into the directory, older than its base, has committed since the dump's start, and will be replayed. */
function replaysOlderWrite({ source, startId }: Dump, location: string, baseWriteId: number): boolean {
  const { events } = source;
  return events
    .read(startId, events.currentId, events.currentId - startId)
    .flatMap(({ message }) => (message.type === "COMMIT_TXN" ? writesOf(source, message.txnid) : []))
    .some(({ table, partition, writeId }) => writeId < baseWriteId && (partition ?? table).sd.location === location);
}

/** Of a transactional table, lists only the files that the snapshot reads, so that nothing uncommitted is copied. */
export function filesToDump(dump: Dump, location: string, writeIds: ValidWriteIds | undefined): FoundFile[] {
  const { source } = dump;
  const { hdfs } = source;
  if (!hdfs.exists(location)) throw replError(source, "FILE_NOT_FOUND", location);
  if (!writeIds) return hdfs.walk(location);
  const { base, deltas, originals } = readerState(source, location, writeIds);
  const below = (name: string): FoundFile[] =>
    hdfs.walk(`${location}/${name}`).map((file) => ({ ...file, relativePath: file.uri.slice(location.length + 1) }));
  const baseFiles = base ? below(base.name) : [];
  const files = [...originals.flatMap(below), ...baseFiles, ...deltas.flatMap(({ name }) => below(name))];
  if (!base || !hdfs.exists(`${location}/${base.name}/${COMPACTED_MARKER}`)) return files;
  const markers = below(`${base.name}/${COMPACTED_MARKER}`);
  // Without the compactor's marker file, the target takes a compacted base whose highest write id aborted for an
  // aborted INSERT OVERWRITE.
  if (!writeIds.isValid(base.maxWriteId)) {
    const effect = `left the compactor's marker of ${location}/${base.name} out of a dump`;
    return source.departs("bootstrap-leaves-out-marker", effect) ? files : [...files, ...markers];
  }
  // A TRUNCATE's base has only its marker. Without the base, nothing on the target hides a write that it overtook.
  if (baseFiles.length > 0 || !replaysOlderWrite(dump, location, base.maxWriteId)) return files;
  const effect = `left the empty ${location}/${base.name} out of a dump, though it hides a write that will be replayed`;
  return source.departs("bootstrap-leaves-out-empty-base", effect) ? files : [...files, ...markers];
}
