// TRUNCATE and a non-ACID insert change their files first and log afterwards. In between, and for good
// if they fail there, the table shows something that no replica could know of.
import { isWithin } from "../../emulator/hdfs/paths.js";
import type { EventMessage } from "../../emulator/metastore/events.js";
import { isTransactional } from "../../emulator/metastore/kinds.js";

interface Unlogged {
  path: string;
  /** The process whose statement may yet log it. Absent once that has failed. */
  process: number | undefined;
}

/** One table's changes that no event tells of. */
export class Excuses {
  /** Whether a statement has ever failed with a change unlogged, even one that is moot by now. */
  hasLostChange = false;
  private changes: Unlogged[] = [];

  get any(): boolean {
    return this.changes.length > 0;
  }

  add(path: string, process: number | undefined): void {
    this.changes.push({ path, process });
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
      // It lists whatever lies in the directory. A transactional table's lists nothing.
      for (const { partitionObj } of message.partitions) this.replaced(partitionObj.sd.location);
    } else if (message.type === "INSERT") {
      const { location } = (message.partitionObj ?? message.tableObj).sd;
      const isLogged = (change: Unlogged): boolean => message.replace || change.process === process;
      this.changes = this.changes.filter((change) => !isWithin(change.path, location) || !isLogged(change));
    }
  }

  /** The directory was overwritten or dropped, and that was logged. */
  replaced(location: string): void {
    this.changes = this.changes.filter(({ path }) => !isWithin(path, location));
  }

  failed(process: number): void {
    for (const change of this.changes.filter((unlogged) => unlogged.process === process)) {
      change.process = undefined;
      this.hasLostChange = true;
    }
  }

  /** A statement that succeeds without logging, as with DML events off, is no excuse. */
  succeeded(process: number): void {
    this.changes = this.changes.filter((change) => change.process !== process);
  }

  private moved(from: string, to: string): void {
    for (const change of this.changes)
      if (isWithin(change.path, from)) change.path = to + change.path.slice(from.length);
  }
}
