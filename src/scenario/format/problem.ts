// What can be wrong with a scenario as it is written, as opposed to what goes wrong when it runs.
import { suggest } from "../../collections/suggest.js";

/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

/** The path of the innermost step that a path leads through. Undefined for a key of the scenario itself. */
export function stepPathOf(path: Path): Path | undefined {
  const stepsAt = path.findLastIndex((key, index) => key === "steps" && typeof path[index + 1] === "number");
  return stepsAt < 0 ? undefined : path.slice(0, stepsAt + 2);
}

export interface Problem {
  readonly path: Path;
  readonly message: string;
  /** The problem is the last key of the path itself, not that key's value. */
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

/** The most problems that are reported. Nobody reads more, and each can cost a search for the nearest name. */
export const MAX_PROBLEMS = 200;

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
