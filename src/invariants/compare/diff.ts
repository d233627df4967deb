// Compares a database with its copy as they stand. It reads both afresh, and so does not rest on the recorded history.

import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { DatabaseHistory } from "../history/database-history.js";
import type { Link } from "../links/link.js";
import type { Links } from "../links/links.js";
import { LoadRules } from "../links/load-rules.js";
import { databaseMismatch, functionMismatch, objectsOf } from "../snapshot/database-objects.js";
import { type Difference, inWords } from "../snapshot/difference.js";
import { snapshotDatabase } from "../snapshot/snapshot.js";
import { isConstraintGap, isFunctionGap } from "./gaps.js";
import { describeMismatches, type Mismatch, mismatchesOf } from "./mismatches.js";

export type Side = [cluster: ClusterHistory, dbName: string];

export interface NamedDifference extends Difference {
  /** The name of a table, a view, a function or the database itself. */
  readonly name: string;
}

function namesOf(...sides: ReadonlyMap<string, unknown>[]): string[] {
  return [...new Set(sides.flatMap((side) => [...side.keys()]))].sort();
}

/** The links on the way from one database to the other, through their nearest common source. None if they have none. */
function linksBetween(links: Links, from: Side, to: Side): Link[] {
  const lineageOf = ([history, dbName]: Side): Link[] => links.lineageOf(history.cluster.name, dbName);
  const sourcesOf = (side: Side): DatabaseHistory[] => [
    side[0].database(side[1]),
    ...lineageOf(side).map((link) => link.sourceDatabase),
  ];
  const common = sourcesOf(from).find((database) => sourcesOf(to).includes(database));
  return common ? [from, to].flatMap((side) => lineageOf(side).slice(0, sourcesOf(side).indexOf(common))) : [];
}

/** Whether some link on the way could not carry a constraint that only one side has. */
function lacksByDesign(
  route: readonly Link[],
  { tableName }: Table,
  { constraint, extraConstraint }: Mismatch,
): boolean {
  const name = (constraint ?? extraConstraint)?.name;
  return route.some((link) => {
    const original = link.sourceDatabase.now(tableName);
    const lost = original?.constraints.find((each) => each.name === name);
    return original && lost && isConstraintGap(link, original.history, lost);
  });
}

/** Whether a route of several links may account for a mismatch. Each has its own base directory and conversions. */
function isExplainedBy(route: readonly Link[], first: Table, second: Table, { kind }: Mismatch): boolean {
  if (kind === "location") return true;
  return (
    kind === "kind" && route.some(({ rules }) => rules.allowsKind(first, second) || rules.allowsKind(second, first))
  );
}

function objectDifferences(
  route: readonly Link[],
  [source, sourceName]: Side,
  [replica, dbName]: Side,
): NamedDifference[] {
  const [expected, actual] = [objectsOf(source.cluster, sourceName), objectsOf(replica.cluster, dbName)];
  const functions = namesOf(expected.functions, actual.functions).flatMap((name): NamedDifference[] => {
    const [original, copy] = [expected.functions.get(name), actual.functions.get(name)];
    const only = original && copy ? undefined : (original ?? copy);
    const hasIt = ({ sourceDatabase }: Link): boolean =>
      sourceDatabase.functions.get(name)?.asOf(Number.POSITIVE_INFINITY)?.value !== undefined;
    const isGap = only && route.some((link) => hasIt(link) && isFunctionGap(link, only));
    const predicate = isGap ? undefined : functionMismatch(original, copy, replica.cluster);
    return predicate ? [{ name, ...inWords("function", predicate) }] : [];
  });
  const predicate = databaseMismatch(expected.database, actual.database);
  return [...functions, ...(predicate ? [{ name: dbName, ...inWords("database", predicate) }] : [])];
}

/** Tables come first, by name, and then functions and the database itself. `to` is judged as a copy of `from`. */
export function diffDatabases(links: Links, from: Side, to: Side): NamedDifference[] {
  const route = linksBetween(links, from, to);
  const direct = route.length === 1 && route[0]?.replicaDatabase === to[0].database(to[1]) ? route[0] : undefined;
  const rules = direct?.rules ?? new LoadRules(from[0], ...to);
  const [expected, actual] = [snapshotDatabase(from[0].cluster, from[1]), snapshotDatabase(to[0].cluster, to[1])];
  const tables = namesOf(expected, actual).flatMap((name): NamedDifference[] => {
    const [first, second] = [expected.get(name), actual.get(name)];
    const mismatches = mismatchesOf(first, second, rules).filter((mismatch) => {
      if (!first || !second || route.length === 0) return true;
      if (mismatch.kind === "constraints") return !lacksByDesign(route, first.table, mismatch);
      return direct || !isExplainedBy(route, first.table, second.table, mismatch);
    });
    return mismatches.length > 0 ? [{ name, ...describeMismatches(mismatches, first, second) }] : [];
  });
  const differences = [...tables, ...objectDifferences(route, from, to)];
  // That a database is on one side only adds nothing once its contents are listed.
  const isOneSided = [from, to].some(([{ cluster }, dbName]) => !cluster.catalog.databases.get(dbName));
  return isOneSided && differences.length > 1 ? differences.slice(0, -1) : differences;
}
