// Compares a database with its copy as they stand. It reads both afresh, and so does not rest on the recorded history.

import type { ClusterHistory } from "../history/cluster-history.js";
import type { Link } from "../links/link.js";
import type { Links } from "../links/links.js";
import { LoadRules } from "../links/load-rules.js";
import { databaseMismatch, functionMismatch, objectsOf } from "../snapshot/database-objects.js";
import { type Difference, inWords } from "../snapshot/difference.js";
import { type FullTableSnapshot, snapshotDatabase } from "../snapshot/snapshot.js";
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

function tableMismatches(
  expected: FullTableSnapshot | undefined,
  actual: FullTableSnapshot | undefined,
  rules: LoadRules,
  link?: Link,
): Mismatch[] {
  const original = expected && link?.source.table(expected.table);
  return mismatchesOf(expected, actual, rules).filter(
    ({ constraint }) => !(link && original && constraint && isConstraintGap(link, original, constraint)),
  );
}

function objectDifferences([source, sourceName]: Side, [replica, dbName]: Side, link?: Link): NamedDifference[] {
  const [expected, actual] = [objectsOf(source.cluster, sourceName), objectsOf(replica.cluster, dbName)];
  const functions = namesOf(expected.functions, actual.functions).flatMap((name): NamedDifference[] => {
    const [original, copy] = [expected.functions.get(name), actual.functions.get(name)];
    const isGap = link && original && !copy && isFunctionGap(link, original);
    const predicate = isGap ? undefined : functionMismatch(original, copy, replica.cluster);
    return predicate ? [{ name, ...inWords("function", predicate) }] : [];
  });
  const predicate = databaseMismatch(expected.database, actual.database);
  return [...functions, ...(predicate ? [{ name: dbName, ...inWords("database", predicate) }] : [])];
}

/**
 * Tables come first, by name, and then functions. `to` is judged as a copy of `from`, unless `from` was loaded from it.
 */
export function diffDatabases(links: Links, from: Side, to: Side): NamedDifference[] {
  const forward = links.between(from, to);
  const backward = forward ? undefined : links.between(to, from);
  const rules = (forward ?? backward)?.rules ?? new LoadRules(from[0], ...to);
  const [expected, actual] = [snapshotDatabase(from[0].cluster, from[1]), snapshotDatabase(to[0].cluster, to[1])];
  const tables = namesOf(expected, actual).flatMap((name): NamedDifference[] => {
    const [first, second] = [expected.get(name), actual.get(name)];
    const isTurned = backward && first && second;
    const mismatches = isTurned
      ? tableMismatches(second, first, rules, backward)
      : tableMismatches(first, second, rules, forward);
    return mismatches.length > 0 ? [{ name, ...describeMismatches(mismatches, first, second) }] : [];
  });
  return [...tables, ...(backward ? objectDifferences(to, from, backward) : objectDifferences(from, to, forward))];
}
