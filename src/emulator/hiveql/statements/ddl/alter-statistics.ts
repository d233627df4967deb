// ALTER TABLE ... UPDATE STATISTICS: figures that a user states, which nothing checks against the rows.

import type { ColumnStatistics, FieldSchema, Table } from "../../../metastore/objects/objects.js";
import { familyOf } from "../../../metastore/objects/statistics-families.js";
import { boundText } from "../../../storage/column-statistics.js";
import { typeOf } from "../../../storage/schema.js";
import { parseText } from "../../../values/conversion/text.js";
import { GENERIC_ERROR, HiveException, semanticError } from "../../../values/errors.js";
import { BIGINT } from "../../../values/type-name.js";
import type { ChangeOf, Properties } from "../../ast/ddl.js";

const STATED_BASICS = ["numRows", "rawDataSize"];
const RANGED = ["numNulls", "numDVs", "lowValue", "highValue"];

/** The statistics that each family of types has. */
const FIGURES = {
  long: RANGED,
  double: RANGED,
  decimal: RANGED,
  string: ["numNulls", "numDVs", "avgColLen", "maxColLen"],
  binary: ["numNulls", "avgColLen", "maxColLen"],
  boolean: ["numNulls", "numTrues", "numFalses"],
};

export function assertWholeFigures(properties: Properties): void {
  const bad = STATED_BASICS.find((key) => !/^[+-]?\d+$/.test(properties[key] ?? "0"));
  if (bad) throw semanticError(GENERIC_ERROR, `AlterTable ${bad} failed with value ${properties[bad]}`);
}

export function assertBasicStatistics(properties: Properties): void {
  assertWholeFigures(properties);
  const other = Object.keys(properties).find((key) => !STATED_BASICS.includes(key));
  if (other === undefined) return;
  const reason = "the only valid keys are numRows and rawDataSize";
  throw semanticError(GENERIC_ERROR, `AlterTable UpdateStats ${other} failed because ${reason}`);
}

/** A date's bound may be a date or a number of days, and a timestamp's is a number of seconds. */
function statedBound(field: FieldSchema, text: string): string | undefined {
  const isNumber = familyOf(field.type) === "long" && (field.type !== "date" || /^-?\d+$/.test(text));
  const type = isNumber ? BIGINT : typeOf(field);
  const value = parseText(text, type);
  return value === null ? undefined : boundText(value, type);
}

function statedFigure(field: FieldSchema, key: string, text: string): string | number | undefined {
  if (key === "lowValue" || key === "highValue") return statedBound(field, text);
  return (key === "avgColLen" ? /^\d{1,15}(\.\d+)?$/ : /^\d{1,15}$/).test(text) ? Number(text) : undefined;
}

export function statedColumn(table: Table, { name }: ChangeOf<"update-column-statistics">): FieldSchema {
  const field = table.sd.cols.find((column) => column.name === name);
  if (!field) throw semanticError(GENERIC_ERROR, "column type not found");
  return field;
}

/** The stated figures replace all that the column had, so a count that is left out becomes 0. */
export function statedStatistics(field: FieldSchema, properties: Properties): ColumnStatistics {
  const family = familyOf(field.type);
  if (!family) throw new HiveException("Unsupported type");
  const zeros = FIGURES[family].filter((key) => !key.endsWith("Value")).map((key) => [key, 0]);
  const stated = Object.entries(properties).map(([key, text]) => {
    if (!FIGURES[family].includes(key)) throw new HiveException(`Unknown stat ${key}`);
    const figure = statedFigure(field, key, text);
    if (figure === undefined) throw new HiveException(`NumberFormatException: For input string: "${text}"`);
    return [key, figure];
  });
  return { colName: field.name, colType: field.type, ...Object.fromEntries([...zeros, ...stated]) };
}
