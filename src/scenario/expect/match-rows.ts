// Whether a row is the one that was expected. An expected row may name only some columns, or compare them.

import { plural } from "../../collections/plural.js";
import type { Result } from "../../emulator/values/result.js";
import type { Comparison, ExpectedRow } from "../format/modifiers.js";
import { compareNumbers, isNumber } from "../format/numbers.js";
import { Mistake, type Path, unknown } from "../format/problem.js";

export type Row = readonly (string | null)[];

/** The rows that steps have kept with `save`, by the name that each was given. */
export type SavedRows = Map<string, { columns: readonly string[]; row: Row }>;

/** One test per column; undefined accepts anything. */
export type Pattern = readonly (string | null | Comparison | undefined)[];

const OPERATORS = {
  lt: { sign: "<", holds: (order: number): boolean => order < 0 },
  le: { sign: "<=", holds: (order: number): boolean => order <= 0 },
  gt: { sign: ">", holds: (order: number): boolean => order > 0 },
  ge: { sign: ">=", holds: (order: number): boolean => order >= 0 },
};

/** As Beeline heads them. */
export function columnNames({ columns }: Result): string[] {
  return columns.map(({ name, table }) => (table ? `${table}.${name}` : name));
}

/** Finds a column whatever its case, with or without the table's name before it. */
export function columnIndex(columns: readonly string[], name: string, path: Path = []): number {
  const wanted = name.toLowerCase();
  const lowered = columns.map((column) => column.toLowerCase());
  let found = [...lowered.keys()].filter((index) => lowered[index] === wanted);
  if (found.length === 0) found = [...lowered.keys()].filter((index) => lowered[index]?.endsWith(`.${wanted}`));
  if (found[0] === undefined) throw new Mistake(unknown("column", name, columns), path);
  if (found.length > 1) throw new Mistake(`The result has ${found.length} columns named "${name}".`, path);
  return found[0];
}

export function toPattern(row: ExpectedRow, columns: readonly string[], path: Path): Pattern {
  if (row instanceof Map) {
    const pattern: Pattern[number][] = columns.map(() => undefined);
    for (const [name, test] of row) pattern[columnIndex(columns, name, [...path, name])] = test;
    return pattern;
  }
  const cells = Array.isArray(row) ? row : [row];
  if (cells.length === columns.length) return cells;
  const actual = columns.length === 0 ? "no columns" : `${plural(columns.length, "column")}: ${columns.join(", ")}`;
  throw new Mistake(`This row has ${plural(cells.length, "value")}, but the result has ${actual}.`, path);
}

export function matches(pattern: Pattern, row: Row): boolean {
  return pattern.every((test, index) => {
    const value = row[index] ?? null;
    if (test === undefined) return true;
    if (isValue(test)) return test === value;
    if (value === null) return false;
    if (!isNumber(value)) throw new Mistake(`lt, le, gt and ge compare numbers, and the result has "${value}".`);
    return bounds(test).every(([operator, bound]) => operator.holds(compareNumbers(value, bound)));
  });
}

/** A pattern as a row of a diff: `*` for any value, `< 5` for a comparison. */
export function showPattern(pattern: Pattern): Row {
  return pattern.map((test) => {
    if (test === undefined) return "*";
    if (isValue(test)) return test;
    return bounds(test)
      .map(([operator, bound]) => `${operator.sign} ${bound}`)
      .join(" and ");
  });
}

export function isValue(test: Pattern[number]): test is string | null {
  return test === null || typeof test === "string";
}

function bounds(comparison: Comparison): [(typeof OPERATORS)["lt"], string][] {
  return Object.entries(comparison).map(([key, bound]) => [OPERATORS[key as keyof Comparison], bound]);
}
