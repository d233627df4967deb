// What a step gave, in the form in which real Hive and the emulator are compared.
import type { Result } from "../src/emulator/values/result.js";
import { isPrimitive, typeName } from "../src/emulator/values/type-name.js";
import type { StepOutcome } from "../src/scenario/format/outcome.js";

type Row = readonly (string | null)[];

export interface Answer {
  /** As "name type". */
  readonly columns?: readonly string[];
  /** Sorted, unless the statement fixed their order. */
  readonly rows?: readonly Row[];
  /** The code that a client gets, or "unsupported" where the emulator refuses. */
  readonly error?: number | string;
  /** For the reader. A scenario's `error: TEXT` says which part of it both must give. */
  readonly message?: string;
}

/** Ids that depend on what the server did before. They are numbered as they first appear, so that equal ones stay equal. */
const ID_COLUMNS: readonly (readonly [string, RegExp])[] = [
  ["event", /^(last_repl_id|event_id|nl_id)$/],
  ["txn", /txn_?id$/],
];

/** Event ids elsewhere: as the names in an incremental dump, and as the range in a `_dumpmetadata`. */
const EVENT_IDS: Readonly<Record<string, RegExp>> = {
  ls: /^\d+$/g,
  cat: /(?<=^(?:BOOTSTRAP|INCREMENTAL|EVENT_\w+)\t(?:\d+\t)?)\d+/g,
};

/** Hive 4's compactor puts its transaction's id in the name of what it writes. */
const VISIBILITY_TXN_ID = /(?<=_\d{7}_v)\d{7}/g;

const VARYING: readonly (readonly [RegExp, string])[] = [
  [/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, "<uuid>"],
  // In a `_files` entry, or after a name in the change management root.
  [/(?<=[#_])([\da-f]{56}|[\da-f]{16})(?=#|$)/g, "<checksum>"],
  [/((?:DdlTime|modified_time|createTime|lastUpdateTime)'?[=:]'?)\d+/g, "$1<time>"],
  [/(?<=\.hive-staging_hive_)[\d_-]+/g, "<query>"],
  [/discover\.partitions=true, /g, ""],
  [/\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} \d\d \d\d:\d\d:\d\d UTC \d{4}/g, "<time>"],
];

/** HDP sets this property on external tables. Apache's releases, which are the ones recorded, do not. */
const HDP_ONLY_ROW = /^\s*'?discover\.partitions\b/;

/** A row whose label says that the value beside it is in seconds since 1970. */
const TIME_LABEL = /^(transient_lastDdlTime|last_modified_time)\s*$/;

/** Columns of SHOW TRANSACTIONS, under its row of headings. */
const MACHINE_COLUMNS = /^(startedtime|lastheartbeattime|host)$/;

const byNumbers = (a: Row, b: Row): number => a.join().localeCompare(b.join(), "en", { numeric: true });

/** Takes the outcomes of one run, in order. */
export class Normaliser {
  private readonly ids = new Map<string, string[]>();

  /** `fileSystems` gives a real cluster's name by the URI of its HDFS. */
  constructor(private readonly fileSystems: ReadonlyMap<string, string> = new Map()) {}

  answer({ action, result, error }: StepOutcome): Answer {
    if (error) return { error: error.returnCode ?? error.code ?? error.kind, message: this.text(error.message) };
    if (!result || result.columns.length === 0) return {};
    // Where a server chose the order, it must not decide which id is numbered first.
    const given = result.ordered ? result.rows : result.rows.toSorted(byNumbers);
    const rows = given
      .filter((row) => !row.some((value) => HDP_ONLY_ROW.test(value ?? "")))
      .map((row) => this.row(row, result, EVENT_IDS[action ?? ""]));
    if (!result.ordered) rows.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
    // Only HiveServer2 says what its columns are.
    return action === "sql" ? { columns: result.columns.map(describeColumn), rows } : { rows };
  }

  private row(row: Row, { columns }: Result, eventIds?: RegExp): Row {
    return row.map((value, index) => {
      if (value === null) return null;
      if (TIME_LABEL.test(row[index - 1] ?? "")) return "<time>";
      const name = columns[index]?.name.toLowerCase() ?? "";
      if (MACHINE_COLUMNS.test(name) && /^\d+$/.test(row[0] ?? "")) return `<${name}>`;
      const [kind] = ID_COLUMNS.find(([, pattern]) => pattern.test(name)) ?? [];
      if (kind && /^\d+$/.test(value)) return this.id(kind, value);
      const text = value.replace(VISIBILITY_TXN_ID, (id) => this.id("txn", String(Number(id))));
      return this.text(eventIds ? text.replace(eventIds, (id) => this.id("event", id)) : text);
    });
  }

  private id(kind: string, value: string): string {
    const seen = this.ids.get(kind) ?? [];
    this.ids.set(kind, seen);
    if (!seen.includes(value)) seen.push(value);
    return `<${kind} ${seen.indexOf(value) + 1}>`;
  }

  private text(value: string): string {
    let text = value;
    for (const [uri, name] of this.fileSystems) text = text.replaceAll(uri, `hdfs://${name}:8020`);
    for (const [pattern, replacement] of VARYING) text = text.replace(pattern, replacement);
    return text;
  }
}

/** Hive's protocol does not say what a complex type holds. */
function describeColumn({ name, table, type }: Result["columns"][number]): string {
  return `${table ? `${table}.` : ""}${name} ${isPrimitive(type) ? typeName(type) : type.kind}`;
}

export function isSame(a: Answer, b: Answer): boolean {
  const compared = ({ columns, rows, error }: Answer): string => JSON.stringify([columns, rows, error]);
  return compared(a) === compared(b);
}
