// One table's directories that hold files which a new reader does not see. Their rows can change when a transaction ends.
import { IdSet } from "../../collections/id-set.js";
import { changedIds, type ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import type { DirectoryHistory } from "./directory-history.js";

export class UnsettledDirectories {
  readonly names = new Set<string>();
  /** Those that cannot tell which write ids they wait for. */
  private readonly waitingForAny = new Set<string>();
  private readonly byWriteId = new Map<number, Set<string>>();
  private writeIds = IdSet.EMPTY;

  /** Call it after each read of a directory. */
  update(name: string, { isUnsettled, newlyAwaited }: DirectoryHistory): void {
    if (isUnsettled) this.names.add(name);
    else this.names.delete(name);
    if (isUnsettled && !newlyAwaited.isAll) this.waitingForAny.add(name);
    else this.waitingForAny.delete(name);
    for (const writeId of newlyAwaited.writeIds) {
      this.byWriteId.set(writeId, (this.byWriteId.get(writeId) ?? new Set()).add(name));
      this.writeIds = this.writeIds.with(writeId);
    }
  }

  /** The directories that must be read again under the new write ids. */
  affectedBy(before: ValidWriteIds, now: ValidWriteIds): string[] {
    const affected = [...this.waitingForAny];
    const crossed = this.writeIds.between(before.highWatermark + 1, now.highWatermark);
    for (const writeId of [...changedIds(before, now, 0, now.highWatermark), ...crossed]) {
      for (const name of this.byWriteId.get(writeId) ?? []) if (this.names.has(name)) affected.push(name);
      if (!now.isValid(writeId)) continue;
      this.byWriteId.delete(writeId);
      this.writeIds = this.writeIds.without(writeId);
    }
    return affected;
  }
}
