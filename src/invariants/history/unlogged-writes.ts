// TRUNCATE and a non-ACID insert change their files first and log afterwards. In between, and for good
// if they fail there, a directory shows something that no replica could know of.
import { isWithin } from "../../emulator/hdfs/paths.js";
import type { EventMessage } from "../../emulator/metastore/events/messages.js";
import { isTransactional } from "../../emulator/metastore/objects/kinds.js";

export interface UnloggedWrite {
  /** The file that was placed, or the directory that was emptied. */
  readonly path: string;
  /** The process whose statement may yet log it. Absent once that has failed. */
  readonly process: number | undefined;
}

/** One table's changes that no event tells of. */
export class UnloggedWrites {
  /** Replaced at each change, so that a table's past states can keep theirs. */
  writes: readonly UnloggedWrite[] = [];

  get any(): boolean {
    return this.writes.length > 0;
  }

  add(path: string, process: number): void {
    this.writes = [...this.writes, { path, process }];
  }

  /** Takes in an event of the table, logged by `process`. */
  hear(message: EventMessage, process: number | undefined): void {
    if (message.type === "ALTER_TABLE" || message.type === "ALTER_PARTITION") {
      const [before, after] =
        message.type === "ALTER_TABLE"
          ? [message.tableObjBefore, message.tableObjAfter]
          : [message.partitionObjBefore, message.partitionObjAfter];
      if (message.isTruncateOp) this.replaced(after.sd.location);
      else this.moved(before.sd.location, after.sd.location);
    } else if (message.type === "ADD_PARTITION" && !isTransactional(message.tableObj)) {
      // The event lists whatever lies in the directory. For a transactional table it lists nothing.
      for (const { partitionObj } of message.partitions) this.replaced(partitionObj.sd.location);
    } else if (message.type === "INSERT") {
      const { location } = (message.partitionObj ?? message.tableObj).sd;
      this.remove((write) => isWithin(write.path, location) && (message.replace || write.process === process));
    }
  }

  /** The directory was overwritten or dropped, and that was logged. */
  replaced(location: string): void {
    this.remove(({ path }) => isWithin(path, location));
  }

  failed(process: number): void {
    this.writes = this.writes.map((write) => (write.process === process ? { ...write, process: undefined } : write));
  }

  /** A statement that succeeds without logging, as with DML events off, has lost its write, and the checks say so. */
  succeeded(process: number): void {
    this.remove((write) => write.process === process);
  }

  private remove(isSettled: (write: UnloggedWrite) => boolean): void {
    if (this.writes.some(isSettled)) this.writes = this.writes.filter((write) => !isSettled(write));
  }

  private moved(from: string, to: string): void {
    if (from === to) return;
    this.writes = this.writes.map((write) =>
      isWithin(write.path, from) ? { ...write, path: to + write.path.slice(from.length) } : write,
    );
  }
}
