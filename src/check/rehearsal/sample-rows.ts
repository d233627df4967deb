// The HiveQL that puts a few rows into a table of any columns.

import { isPartitioned } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import { columnsOf } from "../../emulator/storage/schema.js";
import { constructorText } from "../../emulator/values/constructor-text.js";
import { quoteName } from "../../emulator/values/quote-name.js";
import { typeName } from "../../emulator/values/type-name.js";
import type { HiveType } from "../../emulator/values/types.js";
import { quoteText } from "../../replicator/policy/statements.js";
import { sqlName } from "./install.js";

const ROWS_PER_WRITE = 2;
const MAX_SKIPPED_LINES = 100;

/** Values for partition keys, by name. Any other key gets a sample. */
type KeyValues = ReadonlyMap<string, string>;

/** One statement for all the tables. `round` counts from 1, and each round has other rows. */
export function sampleInsert(tables: readonly Table[], round: number, keyValues?: KeyValues): string {
  // The reader of a text table may skip lines of every file, and some rows must be left.
  const length = ROWS_PER_WRITE + Math.min(MAX_SKIPPED_LINES, Math.max(0, ...tables.map(skippedLines)));
  const numbers = Array.from({ length }, (_, index) => (round - 1) * ROWS_PER_WRITE + index + 1);
  const inserts = tables.map((table) => {
    const values = columnsOf(table.sd.cols).map(({ type }) =>
      CONVERTS_FROM_INT.includes(type.kind) ? "n" : constructorText(type, { primitive: primitiveOf, quote: quoteText }),
    );
    return `INSERT INTO TABLE ${sampleTarget(table, round, keyValues)} SELECT ${values.join(", ")}`;
  });
  return `FROM (SELECT explode(array(${numbers.join(", ")})) AS n) numbers ${inserts.join("\n  ")}`;
}

/** The first two rounds each add a partition, and later ones write to the second again. */
export function sampleTarget(table: Table, round: number, keyValues?: KeyValues): string {
  return sqlName(table) + partitionClause(table, Math.min(round, 2), keyValues);
}

function skippedLines({ sd, parameters }: Table): number {
  const count = (key: string): number => Number.parseInt(parameters[key] ?? sd.serdeParameters[key] ?? "", 10) || 0;
  return count("skip.header.line.count") + count("skip.footer.line.count");
}

const CONVERTS_FROM_INT = ["tinyint", "smallint", "int", "bigint", "float", "double", "decimal", "string"];

/** An expression of exactly this primitive type, from the number `n`. */
function primitiveOf(type: HiveType): string {
  const source = ["date", "timestamp", "binary"].includes(type.kind) ? quoteText(textOf(type, 1)) : "n";
  return `CAST(${source} AS ${typeName(type)})`;
}

function textOf({ kind }: HiveType, number: number): string {
  if (kind === "date") return `2020-01-0${number}`;
  if (kind === "timestamp") return `2020-01-0${number} 12:00:00`;
  return kind === "boolean" ? String(number === 1) : String(number);
}

function partitionClause(table: Table, number: number, keyValues?: KeyValues): string {
  const keys = columnsOf(table.partitionKeys).map(
    ({ name, type }) => `${quoteName(name)}=${quoteText(keyValues?.get(name) ?? textOf(type, number))}`,
  );
  return isPartitioned(table) ? ` PARTITION (${keys.join(", ")})` : "";
}
