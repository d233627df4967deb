import { groupBy } from "../collections/group-by.js";
import { sum } from "../collections/sum.js";
import { POINTS } from "../scenario/format/points.js";
import type { CaseVerdict } from "./case.js";

/** What a tally reads of a case. */
export interface TalliedCase {
  readonly hit: { readonly point: string };
  readonly verdict: { readonly status: CaseVerdict["status"]; readonly reason?: string };
}

export interface CaseTally {
  cases: number;
  passed: number;
  /** Includes the cases that met a bug in hivesim. */
  failed: number;
  unjudged: number;
  stopped: number;
}

export function tally(cases: readonly TalliedCase[]): CaseTally {
  const counts = { cases: cases.length, passed: 0, failed: 0, unjudged: 0, stopped: 0 };
  for (const { verdict } of cases) counts[verdict.status === "bug" ? "failed" : verdict.status]++;
  return counts;
}

/** A tally for each point that has cases, in the order of POINTS. */
export function tallyByPoint<Case extends TalliedCase, Tally extends CaseTally>(
  cases: readonly Case[],
  count: (cases: readonly Case[]) => Tally,
): (Tally & { point: string })[] {
  return Object.keys(POINTS)
    .map((point) => ({ point, ...count(cases.filter(({ hit }) => hit.point === point)) }))
    .filter((counts) => counts.cases > 0);
}

/** Adds up every count that the first tally has. */
export function addTallies<Tally extends CaseTally>(tallies: readonly Tally[]): Tally {
  const keys = Object.keys(tallies[0] ?? tally([])) as (keyof CaseTally)[];
  return Object.fromEntries(keys.map((key) => [key, sum(tallies, (counts) => counts[key])])) as unknown as Tally;
}

/** One tally for each point, in the order of POINTS. */
export function addTalliesByPoint<Row extends CaseTally & { point: string }>(rows: readonly Row[]): Row[] {
  const order = Object.keys(POINTS);
  return [...groupBy(rows, ({ point }) => point)]
    .map(
      ([point, alike]) => ({ point, ...addTallies(alike.map(({ point: _, ...counts }) => counts)) }) as unknown as Row,
    )
    .sort((a, b) => order.indexOf(a.point) - order.indexOf(b.point));
}

interface Reason {
  readonly reason: string;
  readonly cases: number;
}

/** Why cases have neither passed nor failed. */
export interface Reasons {
  readonly unjudged: readonly Reason[];
  readonly stopped: readonly Reason[];
}

export function reasonsOf(cases: readonly TalliedCase[]): Reasons {
  const withStatus = (wanted: keyof Reasons): Reason[] =>
    addReasons(
      cases.flatMap(({ verdict: { status, reason = "" } }) => (status === wanted ? { reason, cases: 1 } : [])),
    );
  return { unjudged: withStatus("unjudged"), stopped: withStatus("stopped") };
}

export function joinReasons(parts: readonly Reasons[]): Reasons {
  const joined = (status: keyof Reasons): Reason[] => addReasons(parts.flatMap((part) => part[status]));
  return { unjudged: joined("unjudged"), stopped: joined("stopped") };
}

/** Each reason once, in alphabetical order. */
function addReasons(reasons: readonly Reason[]): Reason[] {
  return [...groupBy(reasons, ({ reason }) => reason)]
    .map(([reason, alike]) => ({ reason, cases: sum(alike, ({ cases }) => cases) }))
    .sort((a, b) => (a.reason < b.reason ? -1 : 1));
}
