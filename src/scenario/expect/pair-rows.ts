// Pairs expected rows with actual ones.
import { isValue, matches, type Pattern, type Row } from "./match-rows.js";

/**
 * Gives each pattern the index of a row that it matches. No row is used twice, and as many patterns as possible
 * get one.
 */
export function pairUp(patterns: readonly Pattern[], rows: readonly Row[], ordered: boolean): (number | undefined)[] {
  if (ordered)
    return patterns.map((pattern, index) => (rows[index] && matches(pattern, rows[index]) ? index : undefined));
  const free = new Map<string, number[]>();
  for (let index = rows.length - 1; index >= 0; index--) append(free, JSON.stringify(rows[index]), index);
  // Patterns that give every value are paired first. Equal rows are interchangeable, so this choice is never wrong.
  const pairs = patterns.map((pattern) => (isExact(pattern) ? free.get(JSON.stringify(pattern))?.pop() : undefined));
  if (patterns.every(isExact)) return pairs;
  const left = [...free.values()].flat().sort((a, b) => a - b);
  pairLoose(patterns, new RowIndex(rows, left), pairs);
  return pairs;
}

/** The rows that any of the patterns matches. */
export function rowsMatching(patterns: readonly Pattern[], rows: readonly Row[]): Row[] {
  const index = new RowIndex(rows, [...rows.keys()]);
  const found = new Set<number>();
  const distinct = new Map(patterns.map((pattern) => [keyOf(pattern), pattern]));
  for (const pattern of distinct.values()) for (const row of index.fitting(pattern)) found.add(row);
  return rows.filter((_, row) => found.has(row));
}

/** Finds the rows that fit a pattern by the values that it names, so that long lists do not compare every pair. */
class RowIndex {
  /** Indexed by the set of columns that a pattern names, and then by the values in those columns. */
  private readonly groups = new Map<string, Map<string, number[]>>();

  constructor(
    private readonly rows: readonly Row[],
    readonly candidates: readonly number[],
  ) {}

  fitting(pattern: Pattern): readonly number[] {
    const columns = [...pattern.keys()].filter((column) => isValue(pattern[column]));
    const valuesOf = (row: Pattern = []): string => JSON.stringify(columns.map((column) => row[column]));
    let group = this.groups.get(columns.join());
    if (!group) {
      group = new Map();
      for (const row of this.candidates) append(group, valuesOf(this.rows[row]), row);
      this.groups.set(columns.join(), group);
    }
    const found = group.get(valuesOf(pattern)) ?? [];
    const compares = pattern.some((test) => test !== undefined && !isValue(test));
    return compares ? found.filter((row) => matches(pattern, this.rows[row] ?? [])) : found;
  }
}

/**
 * Pairs the patterns that several rows may fit, by bipartite matching with augmenting paths: a pattern whose rows
 * are all taken moves their owners to other rows.
 */
function pairLoose(patterns: readonly Pattern[], index: RowIndex, pairs: (number | undefined)[]): void {
  const keys = patterns.map(keyOf);
  const owners = new Map<number, number>();
  /** How many of the first rows that fit a pattern are taken. A row never falls free again. */
  const taken = new Map<string | undefined, number>();
  const hopeless = new Set<string | undefined>();
  const claim = (first: number): boolean => {
    // The queue of a breadth-first search: each pattern, with the pattern that wants its row.
    const line = new Map<number, number | undefined>([[first, undefined]]);
    const asked = new Set([keys[first]]);
    for (const claimant of line.keys()) {
      const fitting = index.fitting(patterns[claimant] ?? []);
      let count = taken.get(keys[claimant]) ?? 0;
      while (owners.has(fitting[count] ?? -1)) count++;
      taken.set(keys[claimant], count);
      let row = fitting[count];
      if (row !== undefined) {
        for (let next: number | undefined = claimant; next !== undefined && row !== undefined; next = line.get(next)) {
          owners.set(row, next);
          [pairs[next], row] = [row, pairs[next]];
        }
        return true;
      }
      for (const owner of fitting.map((owned) => owners.get(owned) as number)) {
        if (!asked.has(keys[owner])) line.set(owner, claimant);
        asked.add(keys[owner]);
      }
    }
    return false;
  };
  for (const [claimant, pattern] of patterns.entries()) {
    if (isExact(pattern) || owners.size === index.candidates.length || hopeless.has(keys[claimant])) continue;
    if (!claim(claimant)) hopeless.add(keys[claimant]);
  }
}

function isExact(pattern: Pattern): boolean {
  return pattern.every(isValue);
}

/** Equal patterns have equal keys. Plain JSON would not do, as it writes "any value" and NULL alike. */
function keyOf(pattern: Pattern): string {
  return JSON.stringify(pattern.map((test) => (test === undefined ? 0 : test)));
}

function append(lists: Map<string, number[]>, key: string, item: number): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}
