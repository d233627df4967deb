// What one statement of a script does on one cluster, and how that differs between two.

import { plural } from "../../collections/plural.js";
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import type { Result } from "../../emulator/values/result.js";
import { describeDifference } from "../../invariants/snapshot/difference.js";
import { minus } from "../../invariants/snapshot/fingerprint.js";
import { snapshotDatabase, type TableSnapshot } from "../../invariants/snapshot/snapshot.js";
import { showCell } from "../../scenario/narration/printable.js";
import { sentence } from "./error-text.js";
import { type Outcome, type Rehearsal, SCRIPT_CONNECTION } from "./rehearsal.js";

export interface Effect extends Outcome {
  /** The watched tables, before and after the statement ran. */
  readonly was: ReadonlyMap<string, TableSnapshot>;
  readonly is: ReadonlyMap<string, TableSnapshot>;
}

/** What came of a statement on each side of the upgrade, in words. */
export interface BeforeAndAfter {
  readonly before: string;
  readonly after: string;
}

const MAX_SHOWN_ROWS = 3;

/** By `db.name`, those of the named tables that exist. */
export function snapshotsOf(rehearsal: Rehearsal, on: string, names: readonly string[]): Map<string, TableSnapshot> {
  const cluster = rehearsal.cluster(on);
  return new Map(
    cluster.catalog.databases
      .names()
      .filter((database) => names.some((name) => name.startsWith(`${database}.`)))
      .flatMap((database) => [...snapshotDatabase(cluster, database).values()])
      .map((snapshot) => [qualifiedName(snapshot.table), snapshot] as const)
      .filter(([name]) => names.includes(name)),
  );
}

export function runStatement(rehearsal: Rehearsal, on: string, sql: string, watched: readonly string[]): Effect {
  const was = snapshotsOf(rehearsal, on, watched);
  const outcome = rehearsal.attempt({ sql, on, connection: SCRIPT_CONNECTION });
  return { ...outcome, was, is: snapshotsOf(rehearsal, on, watched) };
}

export function describeOutcome({ error, result }: Outcome): string {
  if (error) return error.kind === "unsupported" ? error.message : `fails: ${sentence(error)}`;
  return result && result.columns.length > 0 ? `gives ${showRows(result.rows)}` : "succeeds";
}

export function changesRows({ was, is }: Effect): boolean {
  return [...is].some(([name, { rowsFingerprint }]) => rowsFingerprint !== (was.get(name)?.rowsFingerprint ?? 0));
}

/** How the statement leaves a table with another kind or other columns on the two sides. */
export function definitionChange(before: Effect, after: Effect): BeforeAndAfter | undefined {
  for (const [name, first] of before.is) {
    const [second, firstWas, secondWas] = [after.is.get(name), before.was.get(name), after.was.get(name)];
    if (!second) continue;
    const tell = (text: (side: TableSnapshot) => string): BeforeAndAfter => ({
      before: text(first),
      after: text(second),
    });
    if (!firstWas && kindOf(first.table) !== kindOf(second.table))
      return tell(({ table }) => `creates ${name} as ${kindOf(table)}`);
    // Columns that differed already are the doing of an earlier statement.
    if (first.columns !== second.columns && firstWas?.columns === secondWas?.columns)
      return tell(({ columns }) => `gives ${name} the columns ${columns}`);
  }
  return undefined;
}

/** By `db.name`, each table in which the statement stores other rows on the two sides. */
export function rowChanges(before: Effect, after: Effect): Map<string, BeforeAndAfter> {
  const changes = new Map<string, BeforeAndAfter>();
  for (const [name, first] of before.is) {
    const second = after.is.get(name);
    if (!second) continue;
    const earlier = gapsBetween(before.was.get(name), after.was.get(name));
    if ([...gapsBetween(first, second)].every(([partition, gap]) => gap === 0 || gap === earlier.get(partition)))
      continue;
    const { missing = [], unexpected = [] } = describeDifference("rows", first, second).rows ?? {};
    const tell = (only: Result["rows"]): string =>
      `leaves ${name} with ${only.length > 0 ? showRows(only) : "no row"} that the other side lacks`;
    changes.set(name, { before: tell(missing), after: tell(unexpected) });
  }
  return changes;
}

/** By partition, the difference of the two sides' row sums. It stays the same while both take the same writes. */
function gapsBetween(first: TableSnapshot | undefined, second: TableSnapshot | undefined): Map<string, number> {
  const gaps = new Map(first?.parts().map(({ name, rowSum }) => [name, rowSum]));
  for (const { name, rowSum } of second?.parts() ?? []) gaps.set(name, minus(gaps.get(name) ?? 0, rowSum));
  return gaps;
}

function showRows(rows: Result["rows"]): string {
  const shown = rows.slice(0, MAX_SHOWN_ROWS).map((row) => `(${row.map(showCell).join(", ")})`);
  return [plural(rows.length, "row"), ...shown, ...(rows.length > shown.length ? ["..."] : [])].join(" ");
}
