// A sweep's cases, counted and grouped for its report.
import { groupBy } from "../collections/group-by.js";
import { type CaseTally, tally } from "../sweep/tally.js";
import type { Finding } from "./finding.js";
import type { DriverCase } from "./sweep.js";

export interface DriverTally extends CaseTally {
  /** These are not among the `failed`. */
  hiveFaults: number;
}

export interface Cause {
  /** That of the first case. */
  readonly finding: Finding;
  readonly isHivesFault: boolean;
  readonly cases: readonly [DriverCase, ...DriverCase[]];
}

type FailedCase = DriverCase & { readonly verdict: { readonly finding: Finding } };

export function driverTally(cases: readonly DriverCase[]): DriverTally {
  const counts = tally(cases);
  const hiveFaults = cases.filter(({ isHivesFault }) => isHivesFault).length;
  return { ...counts, failed: counts.failed - hiveFaults, hiveFaults };
}

/** Groups failures by their cause, with the commonest first. */
export function groupByCause<T>(failures: readonly T[], causeOf: (failure: T) => string): [T, ...T[]][] {
  const groups = [...groupBy(failures, causeOf).values()] as [T, ...T[]][];
  return groups.sort((first, second) => second.length - first.length);
}

/** The program's causes and then Hive's, each with the commonest first. */
export function causesOf(cases: readonly DriverCase[]): Cause[] {
  const failures = cases.filter((swept): swept is FailedCase => "finding" in swept.verdict);
  return [false, true].flatMap((isHivesFault) =>
    groupByCause(
      failures.filter((swept) => swept.isHivesFault === isHivesFault),
      ({ verdict }) => verdict.finding.cause,
    ).map((alike) => ({ finding: alike[0].verdict.finding, isHivesFault, cases: alike })),
  );
}
