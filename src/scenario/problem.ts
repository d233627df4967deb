// What can be wrong with a scenario as it is written, as opposed to what goes wrong when it runs.

/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

export interface Problem {
  readonly path: Path;
  readonly message: string;
  /** It is about the last key of the path, not that key's value. */
  readonly atKey?: boolean;
}

/** Both count from 1. */
export interface Place {
  readonly line: number;
  readonly column: number;
}

export interface PlacedProblem extends Place {
  readonly message: string;
}

/** A mistake in a step that shows only when it runs. `error` never accepts one. */
export class Mistake extends Error {
  override readonly name = "Mistake";

  constructor(
    message: string,
    /** Within the step. */
    readonly path: Path = [],
  ) {
    super(message);
  }
}

const MAX_LISTED = 12;

/** Says that a name is unknown, and offers the nearest known one, or else all if they are few. */
export function unknown(what: string, name: string, known: Iterable<string>): string {
  const names = [...known];
  const nearest = suggest(name, names);
  const listing = names.length > 0 && names.length <= MAX_LISTED ? ` Use ${either(names)}.` : "";
  return `Unknown ${what} "${name}".${nearest === undefined ? listing : ` Did you mean "${nearest}"?`}`;
}

export function either(words: readonly string[]): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function suggest(name: string, known: readonly string[]): string | undefined {
  let nearest: string | undefined;
  let limit = Math.max(1, Math.min(3, Math.round(name.length / 3)));
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) > limit) continue;
    const edits = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (edits > limit) continue;
    nearest = candidate;
    limit = edits - 1;
  }
  return nearest;
}

/** Insertions, deletions, replacements and swaps of neighbours each count as one edit. */
function editDistance(from: string, to: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let i = 1; i <= from.length; i++) {
    const current = [i];
    for (let j = 1; j <= to.length; j++) {
      const swapped = j > 1 && from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1];
      current[j] = Math.min(
        (previous[j] ?? 0) + 1,
        (current[j - 1] ?? 0) + 1,
        (previous[j - 1] ?? 0) + (from[i - 1] === to[j - 1] ? 0 : 1),
        swapped ? (twoBack[j - 2] ?? 0) + 1 : Number.POSITIVE_INFINITY,
      );
    }
    [twoBack, previous] = [previous, current];
  }
  return previous[to.length] ?? 0;
}
