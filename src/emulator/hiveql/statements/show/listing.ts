import { type Result, textResult } from "../../../values/result.js";
import type { StatementPlan } from "../../compiler.js";

/** A result of strings whose order is Hive's. */
export function listing(columns: readonly string[], rows: Result["rows"]): Result {
  return { ...textResult(columns, rows), ordered: true };
}

export function linesOf(column: string, lines: readonly string[]): Result {
  return listing(
    [column],
    lines.map((line) => [line]),
  );
}

/** The plan of a statement that only looks at the catalog. */
export function showing(result: Result): StatementPlan {
  return { run: () => result };
}

function matchesAlternative(name: string, pattern: string): boolean {
  // How far into the name the pattern so far can reach. A regular expression could take exponential time.
  let ends = [0];
  for (const char of pattern) {
    const [first] = ends;
    if (first === undefined) return false;
    ends =
      char === "*"
        ? Array.from({ length: name.length - first + 1 }, (_, offset) => first + offset)
        : ends.filter((end) => end < name.length && (char === "." || char === name[end])).map((end) => end + 1);
  }
  return ends.includes(name.length);
}

/** The metastore's patterns: `*` is any text, `.` any one character, and `|` separates alternatives. */
export function matching(names: readonly string[], pattern: string | undefined): string[] {
  const alternatives = (pattern ?? "*").trim().toLowerCase().replaceAll(".*", "*").split("|");
  return names.filter((name) => alternatives.some((alternative) => matchesAlternative(name, alternative))).sort();
}
