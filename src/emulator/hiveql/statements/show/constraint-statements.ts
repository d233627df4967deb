// The ALTER TABLE statements with which Hive 4's SHOW CREATE TABLE ends, in the layout of its DDLPlanUtils.

import { byName } from "../../../../collections/sorted-list.js";
import type { Constraint, ConstraintKind, Table, TableRef } from "../../../metastore/objects/objects.js";
import { quoteName } from "../../../values/quote-name.js";

const ORDER: readonly ConstraintKind[] = ["primary-key", "foreign-key", "unique", "default", "check", "not-null"];

function quotedName({ dbName, tableName }: TableRef): string {
  return `${quoteName(dbName)}.${quoteName(tableName)}`;
}

function alterationOf(table: Table, { kind, name, columns, references, expression }: Constraint): string {
  const list = (names: readonly string[], separator: string): string => `(${names.map(quoteName).join(separator)})`;
  const added = `${quotedName(table)} ADD CONSTRAINT ${quoteName(name)}`;
  const [column = ""] = columns;
  const type = table.sd.cols.find((field) => field.name === column)?.type;
  const changed = `CHANGE COLUMN ${quoteName(column)} ${quoteName(column)} ${type} CONSTRAINT`;
  switch (kind) {
    case "primary-key":
      return `${added} PRIMARY KEY ${list(columns, ",")}`;
    case "foreign-key": {
      const parent = references as NonNullable<typeof references>;
      return `${added} FOREIGN KEY ${list(columns, ", ")} REFERENCES ${quotedName(parent)}${list(parent.columns, ", ")}`;
    }
    case "unique":
      return `${added} UNIQUE ${list(columns, ",")}`;
    case "check":
      return `${added} CHECK (${expression})`;
    case "not-null":
      return `${quotedName(table)} ${changed} ${quoteName(name)} NOT NULL`;
    case "default":
      // As in Hive 4.0.1, the table's name stands for its database too, and the constraint has no name.
      return `${quotedName({ ...table, dbName: table.tableName })} ${changed}  DEFAULT ${expression}`;
  }
}

/** Hive shows only what its planner may use: an enabled DEFAULT or CHECK, and any other constraint that has RELY. */
export function constraintStatements(table: Table, constraints: readonly Constraint[]): string[] {
  return constraints
    .filter(({ expression, enable, rely }) => (expression === undefined ? rely : enable))
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) || byName(a, b))
    .map((constraint) => {
      const { enable, validate, rely } = constraint;
      const state = `${enable ? "ENABLE" : "DISABLE"} ${validate ? "" : "NO"}VALIDATE ${rely ? "" : "NO"}RELY`;
      return `ALTER TABLE ${alterationOf(table, constraint)} ${state};`;
    });
}
