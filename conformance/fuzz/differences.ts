// Finds where the two answers to a script differ, and names each difference by its kind.
import { type Answer, isSame } from "../answer.js";
import type { Move } from "./moves.js";
import { type Answers, linesOf, REGISTERED, type Registered, surplus, withRows } from "./registered.js";
import type { ScriptStep } from "./script.js";

export interface Difference {
  /** The same for differences that vary only in their names and numbers. */
  readonly kind: string;
  /** The index of the step in the script. */
  readonly index: number;
}

export interface Verdict {
  /** The differences that no departure explains. */
  readonly differences: readonly Difference[];
  /** A departure is listed once for each step at which it showed. */
  readonly departures: readonly Registered[];
  readonly compared: readonly ScriptStep[];
}

function contrast({ aspect }: ScriptStep, { hive, hivesim }: Answers): string | undefined {
  // A listing of a directory that is missing has no code of Hive's.
  if (aspect === "directories" && hive.error !== undefined && hivesim.error !== undefined) return undefined;
  if (hive.error !== hivesim.error) return `Hive gives ${hive.error ?? "no error"}, hivesim ${hivesim.error ?? "none"}`;
  // A dump's row has an event id, which any difference in events would shift.
  if (aspect === "outcome" || isSame(hive, hivesim)) return undefined;
  if (aspect === "rows") return "they differ";
  const only = (of: Answer, other: Answer): string => {
    const shapes = surplus(linesOf(of), linesOf(other)).map((line) => line.replace(/\d+/g, "N").replace(/=.*/, "=V"));
    return [...new Set(shapes)].join(" and ") || "nothing";
  };
  return `Hive has ${only(hive, hivesim)} more, hivesim ${only(hivesim, hive)}`;
}

export function withoutWriteIds(answers: Answers): Answers {
  return withRows(answers, (rows) =>
    rows.map((row) => row.map((value) => value?.replace(/_\d{7}/g, "_W") ?? null)).sort(),
  );
}

/** What still differs once these departures are allowed for. */
function unexplained(step: ScriptStep, answers: Answers, departures: readonly Registered[]): string | undefined {
  return contrast(
    step,
    departures.reduce((left, id) => REGISTERED[id](left), answers),
  );
}

/** It stops where the rows or an outcome differ, since all that follows would only repeat that. */
export function judge(moves: readonly Move[], script: readonly ScriptStep[], all: readonly Answers[]): Verdict {
  const differences: Difference[] = [];
  const departures: Registered[] = [];
  const compared: ScriptStep[] = [];
  const staleListings = new Set<string>();
  let failedMove: number | undefined;
  for (const [index, answers] of all.entries()) {
    const step = script[index];
    if (!step?.aspect || step.move === failedMove) continue;
    compared.push(step);
    const { aspect, foreseen = [] } = step;
    const what = unexplained(step, answers, foreseen);
    const others = (id: Registered): Registered[] => foreseen.filter((other) => other !== id);
    const shown = foreseen.filter((id) => unexplained(step, answers, others(id)) !== what);
    departures.push(...shown);
    // A load that has failed leaves nothing to look at, until the next cycle bootstraps again.
    if (aspect === "outcome" && shown.length > 0) failedMove = step.move;
    // A directory that differs once goes on differing.
    if (!what || (aspect === "directories" && staleListings.has(what))) continue;
    staleListings.add(what);
    differences.push({ kind: `${aspect} after ${moves[step.move]?.type}: ${what}`, index });
    if (aspect === "outcome" || aspect === "rows") break;
  }
  return { differences, departures, compared };
}
