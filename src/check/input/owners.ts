// Who owns each directory, from the output of `hdfs dfs -ls`.
import { splitUri } from "../../emulator/hdfs/paths.js";
import { InputError, type InputFile } from "./input-file.js";
import type { NameNodes } from "./name-nodes.js";

/** The user that Hive runs as. */
export const HIVE_USER = "hive";

/** Permissions, replication, owner, group (which may have spaces), size, date, time and path. */
const ENTRY = /^\s*([d-])[rwxsStT-]{9}\+?\s+(?:-|\d+)\s+(\S+)\s.*?\s\d{4}-\d\d-\d\d \d\d:\d\d (\S.*)$/;
const PARTITION_DIRECTORIES = /(?:\/[^/=]+=[^/]*)+$/;

export class Owners {
  private readonly byPath = new Map<string, string>();
  /** For a table's directory, an owner of one of its partitions who is not Hive. */
  private readonly ofPartitions = new Map<string, string>();

  constructor(listings: readonly InputFile[], nameNodes: NameNodes) {
    for (const { name, text } of listings) {
      // `dfs -ls` at Beeline's prompt gives the same lines in a frame.
      const lines = text.split(/\r?\n/).map((line) => line.replace(/^\|(.*)\|\s*$/, "$1").trimEnd());
      const entries = lines.map((line) => ENTRY.exec(line)).filter((entry) => entry !== null);
      if (entries.length === 0) throw new InputError(`${name}: no line of it is one that hdfs dfs -ls prints.`);
      for (const [, type, owner = "", uri = ""] of entries) {
        if (type === "d") this.add(pathOf(nameNodes.relocate(uri)), owner);
      }
    }
  }

  /** Undefined if no listing has the directory. */
  of(location: string): string | undefined {
    return this.byPath.get(pathOf(location));
  }

  otherOwnerOfPartitions(location: string): string | undefined {
    return this.ofPartitions.get(pathOf(location));
  }

  private add(path: string, owner: string): void {
    this.byPath.set(path, owner);
    const table = path.replace(PARTITION_DIRECTORIES, "");
    if (table !== path && owner !== HIVE_USER) this.ofPartitions.set(table, owner);
  }
}

/** Without its file system, or a slash at its end. */
export function pathOf(uri: string): string {
  return splitUri(uri)[1].replace(/\/$/, "");
}
