// A frame whose start moves, in constant time per row. The rows up to a pivot keep the summary of each of their
// suffixes, and the rows after it one running summary. When the frame's start reaches the pivot, the pivot jumps to its end.
import type { Row, Value } from "../../values/types.js";

/** A function of a run of rows that can be put together from its parts. `null` stands for rows that do not count. */
export interface Summary<Part = unknown> {
  of(row: Row): Part | null;
  /** It must be associative. */
  merge(earlier: Part, later: Part): Part;
  /** Undefined if only adding the rows one by one gives the right value. */
  result(whole: Part | null): Value | undefined;
}

/** Starts a partition. A range includes its start and not its end. */
export function slide<Part>(
  summary: Summary<Part>,
): (rows: readonly Row[], start: number, end: number) => Value | undefined {
  const merge = (a: Part | null, b: Part | null): Part | null =>
    a === null || b === null ? (a ?? b) : summary.merge(a, b);
  /** The summary of the last `n` rows before the pivot is at `n`. */
  let suffixes: (Part | null)[] = [null];
  let afterPivot: Part | null = null;
  let [pivot, reached] = [0, 0];
  return (rows, start, end) => {
    if (suffixes[pivot - start] === undefined || end < reached) {
      suffixes = [null];
      for (let at = end - 1; at >= start; at--)
        suffixes.push(merge(summary.of(rows[at] as Row), suffixes.at(-1) ?? null));
      afterPivot = null;
      pivot = reached = end;
    }
    for (; reached < end; reached++) afterPivot = merge(afterPivot, summary.of(rows[reached] as Row));
    return summary.result(merge(suffixes[pivot - start] ?? null, afterPivot));
  };
}
