import { HiveException } from "../../values/errors.js";
import { CONSTRAINT_EVENTS } from "../events/messages.js";
import { type Constraint, qualifiedName, type Table, type TableRef } from "../objects/objects.js";
import { columnNames } from "../stores/constraints.js";
import type { Metastore } from "./metastore.js";
import { requireTable } from "./tables.js";

type ConstraintEvent = [kind: string, type: (typeof CONSTRAINT_EVENTS)[keyof typeof CONSTRAINT_EVENTS]];

const invalid = (text: string): string => `InvalidObjectException(message:${text})`;
const meta = (text: string): string => `MetaException(message:${text})`;

/** A key's columns with the types that they have in `table`, in an order that does not depend on the statement's. */
function signature(names: readonly string[], table: Table, columns = names): string {
  const fields = [...table.sd.cols, ...table.partitionKeys];
  const typeAt = (index: number): string | undefined => fields.find(({ name }) => name === columns[index])?.type;
  return names
    .map((name, index) => `${name}:${typeAt(index)};`)
    .sort()
    .join("");
}

/** The exception with which the metastore would refuse a constraint on a table that has `existing` ones, if it would. */
export function constraintProblem(
  metastore: Metastore,
  table: Table,
  existing: readonly Constraint[],
  constraint: Constraint,
): string | undefined {
  const { kind, name, columns, references } = constraint;
  const unknown = columns.find((column) => !columnNames(table).includes(column));
  if (unknown !== undefined) return invalid(`${references ? "Child" : "Parent"} column not found: ${unknown}`);
  if (existing.some((other) => other.name === name)) return invalid(`Constraint name already exists: ${name}`);
  if (kind === "primary-key" && existing.some((other) => other.kind === kind)) {
    return meta(` Primary key already exists for: hive.${qualifiedName(table)}`);
  }
  if (!references) return undefined;
  const isSelf = qualifiedName(references) === qualifiedName(table);
  const parent = isSelf ? table : metastore.catalog.tables.get(references);
  if (!parent) return invalid(`Parent table not found: ${references.tableName}`);
  const keys = (isSelf ? existing : metastore.catalog.constraints.list(parent))
    .filter((key) => key.kind === "primary-key" || key.kind === "unique")
    .map((key) => signature(key.columns, parent));
  if (keys.length === 0)
    return meta("Trying to define foreign key but there are no primary keys or unique keys for referenced table");
  const wanted = signature(references.columns, table, columns);
  if (isSelf && signature(columns, table) === wanted && keys.includes(wanted))
    return meta(`Cannot be both foreign key and primary/unique key on same table: ${wanted}`);
  if (columns.length === references.columns.length && keys.includes(wanted)) return undefined;
  return meta(
    `Foreign key references ${wanted} but no corresponding primary key or unique key exists. Possible keys: [${keys.join(", ")}]`,
  );
}

/** Hive logs foreign keys before unique keys, even one that refers to a unique key of the same statement. */
function eventsInOrder(metastore: Metastore, table: Table, added: readonly Constraint[]): ConstraintEvent[] {
  const events = Object.entries(CONSTRAINT_EVENTS);
  const primaryKeys = added.filter(({ kind }) => kind === "primary-key");
  const isEarly = (key: Constraint): boolean =>
    key.references !== undefined && constraintProblem(metastore, table, primaryKeys, key) !== undefined;
  const early = added.some(({ kind }) => kind === "unique") ? added.find(isEarly) : undefined;
  const effect = `logged the foreign key ${early?.name} before the unique key that it refers to`;
  if (!early || metastore.departs("foreign-key-before-its-key", effect)) return events;
  return events.toSorted(([a], [b]) => Number(a === "foreign-key") - Number(b === "foreign-key"));
}

/** Whether the metastore gave that problem as a MetaException, which a load does not pass over. */
export function isMetaException(problem: string): boolean {
  return problem.startsWith("MetaException");
}

/** Before Hive 4, DEFAULT and CHECK have no event and no place in a dump. */
export function isReplicatedKind({ capabilities }: Metastore, { kind }: Constraint): boolean {
  return capabilities.replicatesExpressions || (kind !== "default" && kind !== "check");
}

/** Hive's metastore has a table's own keys at hand only while it creates the table. */
export function assertParentsFound(metastore: Metastore, table: TableRef, added: readonly Constraint[]): void {
  const own = added.find(({ references }) => references && qualifiedName(references) === qualifiedName(table));
  if (
    own &&
    metastore.departs("foreign-key-before-its-key", `failed at the foreign key ${own.name} onto its own table`)
  )
    throw new HiveException(meta("java.lang.NullPointerException"));
}

/** Adds all of them or none, with one event per kind. */
export function addConstraints(metastore: Metastore, ref: TableRef, added: readonly Constraint[]): void {
  const table = requireTable(metastore, ref);
  const accepted = metastore.catalog.constraints.list(table);
  // Keys come first, as a foreign key may refer to its own table.
  for (const constraint of added.toSorted((a, b) => Number(!!a.references) - Number(!!b.references))) {
    const problem = constraintProblem(metastore, table, accepted, constraint);
    if (problem) throw new HiveException(problem);
    accepted.push(constraint);
  }
  for (const constraint of added) metastore.catalog.constraints.insert(table, constraint);
  for (const [kind, type] of eventsInOrder(metastore, table, added)) {
    const constraints = added.filter(
      (constraint) => constraint.kind === kind && isReplicatedKind(metastore, constraint),
    );
    // Hive files a foreign key under its parent table.
    if (constraints[0]) metastore.events.log({ type, constraints }, constraints[0].references ?? table);
  }
}

export function dropConstraint(metastore: Metastore, ref: TableRef, constraintName: string): void {
  const { dbName, tableName } = ref;
  if (!metastore.catalog.constraints.delete(requireTable(metastore, ref), constraintName)) {
    const text = `The constraint: ${constraintName} does not exist for the associated table: ${dbName}.${tableName}`;
    throw new HiveException(invalid(text));
  }
  metastore.events.log({ type: "DROP_CONSTRAINT", dbName, tableName, constraintName }, ref);
}
