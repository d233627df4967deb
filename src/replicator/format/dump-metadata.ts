// `_dumpmetadata`, which a dump has and so has each of its events. It is one tab-separated line, and maybe a second
// with the scope.

import type { Hdfs } from "../../emulator/api/hdfs.js";
import { cmRootOf, type Metastore } from "../../emulator/api/metastore.js";
import { damaged, readDumpFile, reading, writeLines } from "./dump-files.js";
import { ReplScope } from "./repl-scope.js";

export const DUMP_METADATA = "_dumpmetadata";
/** In an incremental dump: the tables that it bootstraps. */
export const BOOTSTRAP_DIRECTORY = "_bootstrap";
/** With a table pattern: the tables in scope. */
export const TABLE_LIST_DIRECTORY = "_tables";

/** The fields of the first line. Each protocol has its own list. */
export type MetadataField = "type" | "from" | "to" | "cmRoot" | "executionId" | "payload" | "isScopeNew";

export interface DumpMetadata {
  /** A kind of dump, such as BOOTSTRAP or INCREMENTAL, or EVENT_ and the event's dump type. */
  readonly type: string;
  readonly from: number;
  readonly to: number;
  /** An event's message, as JSON. */
  readonly payload?: string;
  /** It stands on a second line, without the patterns that it lacks. */
  readonly scope?: ReplScope;
  /** The scope is not that of the previous dump, so a load drops the tables outside it. */
  readonly isScopeNew?: boolean;
}

interface NewDumpMetadata extends Omit<DumpMetadata, "from"> {
  /** Absent in the first dump of a fail-back, which has no events. */
  readonly from: number | undefined;
  /** The execution of a scheduled query that made the dump. */
  readonly executionId?: string;
}

export function writeDumpMetadata(
  source: Metastore,
  fields: readonly MetadataField[],
  directory: string,
  metadata: NewDumpMetadata,
): void {
  const { scope, executionId = "0", isScopeNew = false } = metadata;
  const values = { payload: undefined, ...metadata, cmRoot: cmRootOf(source), executionId, isScopeNew };
  const lines = [fields.map((field) => values[field] ?? "NULL")];
  if (scope) lines.push([scope.database, scope.include, scope.exclude].filter((field) => field !== undefined));
  writeLines(
    source.hdfs,
    `${directory}/${DUMP_METADATA}`,
    lines.map((line) => line.join("\t")),
  );
}

export function readDumpMetadata(hdfs: Hdfs, fields: readonly MetadataField[], directory: string): DumpMetadata {
  const uri = `${directory}/${DUMP_METADATA}`;
  const [first = "", second] = readDumpFile(hdfs, uri).split("\n");
  const values = first.split("\t");
  const read = (field: MetadataField): string | undefined => values[fields.indexOf(field)];
  const [from = "", to = "", payload] = [read("from"), read("to"), read("payload")];
  if (![from, to].every((id) => /^\d{1,15}$/.test(id))) throw damaged(uri, "it has no event range");
  if (payload === undefined) throw damaged(uri, "its first line is cut off");
  const [database, include, exclude] = second ? second.split("\t") : [];
  const scope = database === undefined ? undefined : reading(uri, () => new ReplScope(database, include, exclude));
  return {
    type: read("type") ?? "",
    from: Number(from),
    to: Number(to),
    payload: payload === "NULL" ? undefined : payload,
    scope,
    // A protocol without this field writes the scope only if it is new.
    isScopeNew: scope !== undefined && read("isScopeNew") !== "false",
  };
}

/** The end of a dump's range, or 0 if the dump is gone or damaged. */
export function peekEndId(hdfs: Hdfs, directory: string): number {
  const uri = `${directory}/${DUMP_METADATA}`;
  return (hdfs.knows(uri) && hdfs.exists(uri) && Number(hdfs.read(uri).split("\t")[2])) || 0;
}
