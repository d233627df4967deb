import type { Cluster } from "../cluster.js";
import { HiveException } from "../errors.js";
import { CONSTRAINT_EVENTS } from "./events.js";
import { type Constraint, qualifiedName, type Table, type TableRef } from "./objects.js";
import { columnNames } from "./store/constraints.js";
import { requireTable } from "./tables.js";

function sameColumns(first: readonly string[], second: readonly string[]): boolean {
  return first.length === second.length && first.every((name) => second.includes(name));
}

/** Why the metastore would refuse a constraint on a table that has `existing` ones, if it would. */
export function constraintProblem(
  cluster: Cluster,
  table: Table,
  existing: readonly Constraint[],
  constraint: Constraint,
): string | undefined {
  const { kind, name, columns, references } = constraint;
  const unknown = columns.find((column) => !columnNames(table).includes(column));
  if (unknown !== undefined) return `Parent column not found: ${unknown}`;
  if (existing.some((other) => other.name === name)) return `Constraint name already exists: ${name}`;
  if (kind === "primary-key" && existing.some((other) => other.kind === kind)) {
    return `Primary key already exists for: hive.${qualifiedName(table)}`;
  }
  if (!references) return undefined;
  const isSelf = qualifiedName(references) === qualifiedName(table);
  const parent = isSelf ? table : cluster.catalog.tables.get(references);
  if (!parent) return `Parent table not found: ${qualifiedName(references)}`;
  const keys = (isSelf ? existing : cluster.catalog.constraints.list(parent)).filter(
    (key) => key.kind === "primary-key" || key.kind === "unique",
  );
  const matches =
    columns.length === references.columns.length && keys.some((key) => sameColumns(key.columns, references.columns));
  return matches
    ? undefined
    : `Foreign key references ${references.columns} but no corresponding primary key or unique key exists`;
}

/** Adds all of them or none, with one event per kind. DEFAULT and CHECK have no event, so they never replicate. */
export function addConstraints(cluster: Cluster, ref: TableRef, added: readonly Constraint[]): void {
  const table = requireTable(cluster, ref);
  const accepted = cluster.catalog.constraints.list(table);
  // Keys come first, as a foreign key may refer to its own table.
  for (const constraint of added.toSorted((a, b) => Number(!!a.references) - Number(!!b.references))) {
    const problem = constraintProblem(cluster, table, accepted, constraint);
    if (problem) throw new HiveException(`InvalidObjectException(message:${problem})`);
    accepted.push(constraint);
  }
  for (const constraint of added) cluster.catalog.constraints.insert(table, constraint);
  for (const [kind, type] of Object.entries(CONSTRAINT_EVENTS)) {
    const constraints = added.filter((constraint) => constraint.kind === kind);
    // Hive files a foreign key under its parent table.
    if (constraints[0]) cluster.events.log({ type, constraints }, constraints[0].references ?? table);
  }
}

export function dropConstraint(cluster: Cluster, ref: TableRef, constraintName: string): void {
  const { dbName, tableName } = ref;
  if (!cluster.catalog.constraints.delete(requireTable(cluster, ref), constraintName)) {
    const text = `The constraint: ${constraintName} does not exist for the associated table: ${dbName}.${tableName}`;
    throw new HiveException(`InvalidObjectException(message:${text})`);
  }
  cluster.events.log({ type: "DROP_CONSTRAINT", dbName, tableName, constraintName }, ref);
}
