import { replaceEach } from "../../../collections/text-builder.js";
import { checkLimit } from "../../values/limits.js";
import type { Conf } from "../../versions/conf.js";
import type { Table } from "./objects.js";

/** Where NULL and the empty string go. */
export const DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";

/** The name that a writer with these settings uses in its place. */
export function defaultPartitionName(conf: Conf): string {
  return conf.text("hive.exec.default.partition.name") || DEFAULT_PARTITION;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: Hive escapes control characters too
const ESCAPED = /[\u0000-\u001f"#%'*/:=?\\\u007f{[\]^]/g;

function escapePathName(text: string): string {
  checkLimit("partitionValue", text.length, "a partition value of more than # characters");
  return text.replace(ESCAPED, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`);
}

export function unescapePathName(text: string): string {
  return replaceEach(text, /%([0-9a-f]{2})/gi, ([, hex = ""]) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** `day=mon/hour=3`: the partition's name, and its default path below the table. */
export function partitionName(table: Table, values: readonly string[]): string {
  return values
    .map((value, index) => {
      const key = escapePathName(table.partitionKeys[index]?.name ?? "");
      return `${key}=${value === "" ? DEFAULT_PARTITION : escapePathName(value)}`;
    })
    .join("/");
}
