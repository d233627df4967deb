// What a statement may change, as far as its text tells. Whatever is not understood is refused.
import { HiveError, UnsupportedError } from "../emulator/errors.js";
import type { AlterTable, CreateTable, Properties } from "../emulator/hiveql/ast/ddl.js";
import type { TableName } from "../emulator/hiveql/ast/query.js";
import type { ReplLoad, Statement } from "../emulator/hiveql/ast/statement.js";
import { parseStatement } from "../emulator/hiveql/parser/parse.js";
import { Refusal } from "./errors.js";

/** Hive 4's load has no path, and names the database that was dumped. */
export type LiveLoad = ReplLoad & { readonly origin?: { readonly database: string } };

export type LiveStatement = Exclude<Statement, ReplLoad> | LiveLoad;

export interface Effects {
  /** The databases that it may create, change or drop, besides those of `tables`. */
  readonly databases?: readonly string[];
  /** The tables, views and functions that it may create, change or drop. */
  readonly tables?: readonly TableName[];
  /** Where it may write, move or delete files, now or later, besides the databases' own directories. */
  readonly paths?: readonly string[];
}

/** Hive 4's form, which is not emulated. */
const LOAD_INTO = /^REPL\s+LOAD\s+(`?)(\w+)\1(?:\s+INTO\s+(`?\w+`?))?(\s+WITH\s*\(.*)?$/is;
/** However these go on, they only read. */
const READING = /^[(\s]*(SELECT|SHOW|DESC|DESCRIBE)\b/i;
const READING_DFS = [
  "-ls",
  "-cat",
  "-text",
  "-tail",
  "-du",
  "-df",
  "-count",
  "-stat",
  "-test",
  "-checksum",
  "-getfacl",
];

export const HANDLER_KEY = "storage_handler";
const HANDLER = "has a storage handler, which keeps its data outside Hive";
const UNRESOLVED = "has a variable whose value is not known";

const DANGEROUS_SETTINGS: readonly [RegExp, string][] = [
  [/^system:/, "sets a property of the whole server"],
  [/\.open\.txn\.timeout$|\.abort\.write\.txn\./, "may make a dump abort other users' transactions"],
  [/purge\.default$/, "makes Hive delete the files of external tables"],
  [/copy\.tasks\.on\.target$/, "makes a dump write to the target"],
  [
    /warehouse\.(external\.)?dir$|metastore\.(thrift\.)?uris$|catalog\.default$|\bfs\.default/i,
    "moves where databases are kept",
  ],
  [/repl\.include\.(authorization|atlas)\.|single\.copy\.task\.paths$/, "replicates what is outside Hive"],
  [/\$\{/, UNRESOLVED],
];

/** Undefined if hivesim cannot parse it. */
export function tryParse(sql: string): LiveStatement | undefined {
  const [, , database, into = "", clause = ""] = LOAD_INTO.exec(sql) ?? [];
  try {
    if (database === undefined) return parseStatement(sql);
    return { ...(parseStatement(`REPL LOAD ${into} FROM '/'${clause}`) as ReplLoad), origin: { database } };
  } catch (error) {
    if (error instanceof HiveError || error instanceof UnsupportedError) return undefined;
    throw error;
  }
}

/** Throws a Refusal for what no live run sends. */
export function effectsOf(sql: string, statement: Statement | undefined): Effects {
  if (!statement && READING.test(sql)) return {};
  const effects = statement && effectsOfParsed(statement);
  // Hive writes a variable out before it parses, so one can stand for anything, even inside quotes.
  if (sql.includes("${") && (!effects || Object.keys(effects).length > 0)) throw new Refusal(UNRESOLVED);
  if (!effects) throw new Refusal("is beyond hivesim's parser, so there is no telling what it changes");
  return effects;
}

function effectsOfParsed(statement: Statement): Effects {
  if (/^(show|describe)-/.test(statement.kind)) return {};
  if ("with" in statement && statement.kind.startsWith("repl-")) checkSettings(statement.with as Properties);
  switch (statement.kind) {
    case "query":
    case "use":
    case "reset":
    case "start-transaction":
    case "commit":
    case "rollback":
    case "repl-status":
      return {};
    case "set":
      if (statement.key && !statement.key.startsWith("hivevar:") && statement.value !== undefined)
        checkSettings({ [statement.key]: statement.value });
      return {};
    case "dfs":
      if (READING_DFS.includes(statement.args[0] ?? "")) return {};
      throw new Refusal("may write through dfs");
    case "abort-transactions":
      throw new Refusal("may abort other users' transactions");
    // Hive does part of some statements' work as it compiles them.
    case "explain":
      return effectsOfParsed(statement.statement);
    case "create-database":
      return { databases: [statement.name], paths: given(statement.location) };
    case "drop-database":
      return { databases: [statement.name] };
    case "alter-database":
      return { databases: [statement.name], paths: "location" in statement.change ? [statement.change.location] : [] };
    case "create-table":
      return effectsOfCreate(statement);
    case "alter-table":
      return effectsOfAlter(statement);
    case "create-view":
      return { tables: [statement.view] };
    case "create-function":
    case "drop-function":
      return { tables: [statement.function] };
    case "insert":
    case "update":
    case "delete":
    case "merge":
    case "analyze":
    case "truncate":
    case "msck":
    case "drop-table":
      return { tables: [statement.table] };
    case "insert-directory":
      if (statement.local) throw new Refusal("writes to the server's own disk");
      return { paths: [statement.path] };
    // Without LOCAL, the files are moved.
    case "load-data":
      return { tables: [statement.table], paths: statement.local ? [] : [statement.path] };
    case "export":
      return { tables: [statement.table], paths: [statement.path] };
    // An external table can be left on the export's own files.
    case "import":
      return { tables: [statement.table ?? { name: "_" }], paths: [statement.path, ...given(statement.location)] };
    case "repl-dump":
      return { databases: [statement.policy.database] };
    case "repl-load":
      if (statement.database === undefined) throw new Refusal("does not name the database that it loads into");
      return { databases: [statement.database] };
    default:
      throw new Refusal("is of a kind that is not known to be safe");
  }
}

function effectsOfCreate({ table, storage, constraints, location, properties }: CreateTable): Effects {
  if (storage.handler || HANDLER_KEY in properties) throw new Refusal(HANDLER);
  const parents = constraints.flatMap(({ references }) => given(references?.table));
  return { tables: [table, ...parents], paths: given(location) };
}

function effectsOfAlter({ table, change }: AlterTable): Effects {
  switch (change.kind) {
    case "rename":
      return { tables: [table, change.to] };
    case "set-properties":
      if (HANDLER_KEY in change.properties) throw new Refusal(HANDLER);
      return { tables: [table] };
    case "exchange-partition":
      return { tables: [table, change.with] };
    case "add-constraint":
      return { tables: [table, ...given(change.constraint.references?.table)] };
    case "set-location":
      return { tables: [table], paths: [change.location] };
    case "add-partitions":
      return { tables: [table], paths: change.partitions.flatMap(({ location }) => given(location)) };
    default:
      return { tables: [table] };
  }
}

export function checkSettings(settings: Properties = {}): void {
  for (const [pattern, deed] of DANGEROUS_SETTINGS) {
    if (Object.keys(settings).some((key) => pattern.test(key))) throw new Refusal(deed);
  }
}

/** In lower case. `current` is the database of a table that names none. */
export function changedDatabases({ databases = [], tables = [] }: Effects, current: string): string[] {
  const names = [...databases, ...tables.map(({ database }) => database ?? current)];
  // Hive takes `a.b` in one pair of backquotes for a database and a table.
  const unclear = [...names, ...tables.map(({ name }) => name)].find((name) => !/^\w+$/.test(name));
  if (unclear !== undefined) throw new Refusal(`changes "${unclear}", which is not one plain name`);
  return names.map((name) => name.toLowerCase());
}

/** Every database that the statement names, to read or to change, in lower case. */
export function namedDatabases(statement: Statement): string[] {
  const names = /-database$/.test(statement.kind) && "name" in statement ? [statement.name] : [];
  const pending: unknown[] = [statement];
  for (const node of pending) {
    if (typeof node !== "object" || node === null) continue;
    for (const [key, value] of Object.entries(node)) {
      if (key === "database" && typeof value === "string") names.push(value);
      else if (!/properties$/i.test(key)) pending.push(value);
    }
  }
  return names.map((name) => name.toLowerCase());
}

function given<T>(value: T | undefined): T[] {
  return value === undefined ? [] : [value];
}
