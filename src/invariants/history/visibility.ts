// What a reader's valid write ids hide of a table's directories.
import type { IdSet } from "../../collections/id-set.js";
import type { FileStatus } from "../../emulator/hdfs/namespace.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import { parseAcidDirectory } from "../../emulator/storage/layout.js";

/** Whether a write id that readers could see before is hidden now. */
export function hidesMore(now: ValidWriteIds, before: ValidWriteIds): boolean {
  const hasValid = (ids: IdSet): boolean => [...ids].some((id) => before.isValid(id));
  if (now.highWatermark < before.highWatermark) return true;
  return hasValid(now.open.minus(before.open)) || hasValid(now.aborted.minus(before.aborted));
}

/** Whether some of a directory's children hold write ids that a reader does not see, or not yet. */
export function hidesFiles(children: readonly FileStatus[], writeIds: ValidWriteIds): boolean {
  return children.some(({ name }) => {
    const found = parseAcidDirectory(name);
    if (!found) return false;
    if (writeIds.stateOfCompaction(found.visibilityTxnId) !== "committed") return true;
    // An open id below a base keeps readers from it, or from what the base is to replace.
    const isBelowBase = found.kind === "base" && writeIds.minOpen <= found.maxWriteId;
    return isBelowBase || writeIds.anyInvalid(found.minWriteId, found.maxWriteId);
  });
}
