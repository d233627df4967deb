// The kinds of backend column. Each tells how a field is stored, and which cells a user may put there by hand.
import { transientUtf8 } from "../../../collections/utf8.js";

export type Cell = string | number | Uint8Array | null;

export interface Column<Value> {
  readonly name: string;
  /** What follows the name in CREATE TABLE. */
  readonly type: string;
  /** The SQL that reads it, if that is more than its name. */
  readonly selected?: string;
  /** The SQL that writes it, if that is more than a parameter. */
  readonly written?: string;
  /** A user may copy such a cell from another row, but not write a new one. */
  readonly isOpaque?: boolean;
  /** What `accepts` asks for, as in "an integer". */
  readonly expected: string;
  accepts(cell: unknown): boolean;
  encode(value: Value): Cell;
  decode(cell: Cell): Value;
}

function storedAsItIs<Value extends Cell>(
  name: string,
  type: string,
  expected: string,
  accepts: (cell: unknown) => boolean,
): Column<Value> {
  return { name, type, expected, accepts, encode: (value) => value, decode: (cell) => cell as Value };
}

/** One that JavaScript holds exactly, with room to count on. */
function isSmallInteger(cell: unknown): boolean {
  return Number.isInteger(cell) && Math.abs(cell as number) < 1e15;
}

export function integer(name: string): Column<number> {
  return storedAsItIs(name, "INTEGER", "an integer of at most 15 digits", isSmallInteger);
}

/** The next id that a sequence gives. */
export function counter(name: string): Column<number> {
  const accepts = (cell: unknown): boolean => isSmallInteger(cell) && (cell as number) > 0;
  return storedAsItIs(name, "INTEGER", "a positive integer of at most 15 digits", accepts);
}

export function real(name: string): Column<number> {
  return storedAsItIs(name, "REAL", "a number", Number.isFinite);
}

export function text(name: string): Column<string> {
  return storedAsItIs(name, "TEXT", "text", (cell) => typeof cell === "string");
}

/** The name of a database or table, which Hive stores in lower case. */
export function objectName(name: string): Column<string> {
  const accepts = (cell: unknown): boolean => typeof cell === "string" && /^[a-z\d_]+$/.test(cell);
  return storedAsItIs(name, "TEXT", "a name in lower case", accepts);
}

/** Text that a user has chosen. sql.js drops a byte order mark at the start of a cell, so it is read behind a dot. */
export function freeText(name: string): Column<string> {
  return { ...text(name), selected: `'.' || ${name}`, decode: (cell) => String(cell).slice(1) };
}

/** A number that a field holds as text, because it may have 64 bits or be NaN. */
export function numeral(name: string, type: "INTEGER" | "REAL" | "TEXT"): Column<string> {
  const pattern = type === "REAL" ? /^(NaN|-?Infinity|-?\d+(\.\d+)?(e[+-]\d+)?)$/ : /^-?\d+(\.\d+)?$/;
  const accepts = (cell: unknown): boolean =>
    type === "INTEGER" ? Number.isInteger(cell) : pattern.test(String(cell));
  const selected = type === "INTEGER" ? `CAST(${name} AS TEXT)` : name;
  return { ...storedAsItIs<string>(name, type, "a number", accepts), selected, decode: String };
}

/** Each value is stored as its code. */
export function coded<const Value>(name: string, codes: readonly (readonly [Value, string | number])[]): Column<Value> {
  const byValue = new Map(codes);
  const byCode = new Map<unknown, Value>(codes.map(([value, code]) => [code, value]));
  return {
    name,
    type: typeof codes[0]?.[1] === "number" ? "INTEGER" : "TEXT",
    expected: `one of ${[...byCode.keys()].join(", ")}`,
    accepts: (cell) => byCode.has(cell),
    encode: (value) => byValue.get(value) as Cell,
    decode: (cell) => byCode.get(cell) as Value,
  };
}

export function oneOf<const Value extends string>(name: string, values: readonly Value[]): Column<Value> {
  return coded(
    name,
    values.map((value) => [value, value]),
  );
}

export function yesOrNo(name: string): Column<boolean> {
  return coded<boolean>(name, [
    [true, "Y"],
    [false, "N"],
  ]);
}

/** It is handed over as bytes, because sql.js encodes text slowly, and JSON is most of what a run stores. */
export function json<Value>(name: string): Column<Value> {
  const toBytes = transientUtf8();
  return {
    ...text(name),
    isOpaque: true,
    written: "CAST(? AS TEXT)",
    encode: (value) => toBytes(JSON.stringify(value)),
    decode: (cell) => JSON.parse(cell as string),
  };
}

/** NULL stands for `undefined`. */
export function optional<Value>(column: Column<Value>): Column<Value | undefined> {
  return {
    ...column,
    accepts: (cell) => cell === null || column.accepts(cell),
    encode: (value) => (value === undefined ? null : column.encode(value)),
    decode: (cell) => (cell === null ? undefined : column.decode(cell)),
  };
}

/** `sql` is what the column holds if a user's INSERT leaves it out. */
export function withDefault<Value>(column: Column<Value>, sql: string): Column<Value> {
  return { ...column, type: `${column.type} DEFAULT ${sql}` };
}

/** For LIMIT and OFFSET, which take only integers, while a setting may be any number. */
export function sqlCount(count: number): number {
  return Math.min(Math.floor(count), Number.MAX_SAFE_INTEGER);
}
