// Compares each table and view of the source with its copy, after a round of writes has been replicated.
import { sum } from "../../collections/sum.js";
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../emulator/metastore/objects/objects.js";
import type { Result } from "../../emulator/values/result.js";
import type { Quirk } from "../../emulator/versions/quirks.js";
import { snapshotDatabase, type TableSnapshot } from "../../invariants/snapshot/snapshot.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { Doubt } from "./doubts.js";
import { sqlName, tablesOn } from "./install.js";
import { type Policies, REPLICA, SOURCE } from "./policies.js";
import type { Rehearsal } from "./rehearsal.js";
import type { Write } from "./sample-data.js";

export interface Comparison {
  readonly table: Table;
  /** Whether the replica has what the source has. */
  readonly replicated: boolean;
  /** The most that was compared. With `nothing`, `replicated` says only whether the policy's dumps cover the table. */
  readonly compared: Write["changed"] | "nothing";
  /** Whether the policy's dumps cover a table of this kind. */
  readonly isCovered: boolean;
  /** What is wrong with the copy, as a predicate: "lacks 2 rows". */
  readonly difference?: string;
  /** How many rows the copy has. */
  readonly copySize: number;
  /** Why the source's rows could not be written or read. */
  readonly error?: StepError;
  /** The error of its database's run. */
  readonly runError?: StepError;
  /** The quirk by which the table failed its database's policy. The other fields are from runs with that quirk off. */
  readonly blockedBy?: Quirk;
  readonly doubt?: Doubt;
  /** Of a view: something that it reads and that is not replicated, is in doubt, or was not compared by its rows. */
  readonly weakBase?: string;
}

export interface Round {
  readonly writes: ReadonlyMap<string, Write>;
  /** The source's sizes before the writes. */
  readonly sizes: ReadonlyMap<string, number>;
}

/** By `db.name`, how many rows a reader gets. A directory in a format that is not emulated counts as one. */
export function sizesOn(cluster: Cluster, databases: readonly string[]): Map<string, number> {
  const snapshots = databases.flatMap((database) => [...snapshotDatabase(cluster, database).values()]);
  return new Map(snapshots.map((snapshot) => [qualifiedName(snapshot.table), sizeOf(snapshot)]));
}

function sizeOf(snapshot: TableSnapshot): number {
  let size = 0;
  for (const { files, fingerprint, error } of snapshot.parts()) {
    if (error !== undefined || fingerprint === 0) continue;
    size += sum(files, ({ records }) => records.length) || 1;
  }
  return size;
}

/**
 * The source's insert-only tables of which a query gets fewer rows than `sizes` says. Hive reads those in a way of
 * their own, which a snapshot does not follow.
 */
export function shrunkForQueries(
  rehearsal: Rehearsal,
  policies: Policies,
  sizes: ReadonlyMap<string, number>,
): string[] {
  const tables = tablesOn(rehearsal.cluster(SOURCE)).filter((table) => kindOf(table) === "insert-only");
  return tables.flatMap((table) => {
    // Statistics cannot answer this count.
    const sql = `SELECT count(INPUT__FILE__NAME) FROM ${sqlName(table)}`;
    const { result, events } = rehearsal.attempt({ sql, on: SOURCE });
    policies.noteDepartures(events);
    const name = qualifiedName(table);
    return result && Number(result.rows[0]?.[0]) < (sizes.get(name) ?? 0) ? name : [];
  });
}

/** Compares definitions, and the rows of tables. `withViewRows` goes on to the rows of views. */
export function compareTables(rehearsal: Rehearsal, policies: Policies, round: Round): Map<string, Comparison> {
  const source = rehearsal.cluster(SOURCE);
  const comparisons = new Map<string, Comparison>();
  for (const database of rehearsal.each("comparing", policies.databases)) {
    const [sizes, copySizes] = [sizesOn(source, [database]), sizesOn(rehearsal.cluster(REPLICA), [database])];
    const differences = new Map<string, string>();
    for (const event of rehearsal.run({ diff: database, from: SOURCE, to: REPLICA }).events) {
      // A function or the database itself may have a table's name, and comes after the tables.
      if (event.type === "difference" && !differences.has(event.table)) differences.set(event.table, event.predicate);
    }
    for (const table of source.catalog.tables.list(database)) {
      const name = qualifiedName(table);
      const { changed = "definition", error } = round.writes.get(name) ?? {};
      // Rows that no reader gets back would compare as equal whatever the replica had.
      const isUnread = changed === "rows" && (sizes.get(name) ?? 0) <= (round.sizes.get(name) ?? 0);
      const difference = differences.get(table.tableName);
      const isCovered = policies.scopeOf(database)?.covers(table) ?? true;
      comparisons.set(name, {
        table,
        replicated: difference === undefined && isCovered,
        compared: isUnread ? "definition" : changed,
        isCovered,
        difference,
        copySize: copySizes.get(name) ?? 0,
        error,
        runError: policies.failures.get(database),
        blockedBy: policies.blockers.get(name),
      });
    }
  }
  return comparisons;
}

export function haveSameRows(first: Result | undefined, second: Result | undefined): boolean {
  const textOf = ({ rows, ordered }: Result): string => {
    const lines = rows.map((row) => JSON.stringify(row));
    return (ordered ? lines : lines.sort()).join();
  };
  return first !== undefined && second !== undefined && textOf(first) === textOf(second);
}
