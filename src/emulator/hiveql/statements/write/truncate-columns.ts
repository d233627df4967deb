import { kindOf } from "../../../metastore/objects/kinds.js";
import type { Partition, Table } from "../../../metastore/objects/objects.js";
import { formatOf } from "../../../storage/formats.js";
import { GENERIC_ERROR, semanticError } from "../../../values/errors.js";
import type { StatementContext, StatementPlan } from "../../compiler.js";
import { locksOn } from "../resolve.js";
import { rewriteFiles } from "./rewrite.js";

export function planTruncateColumns(
  context: StatementContext,
  table: Table,
  partition: Partition | undefined,
  columns: readonly string[],
): StatementPlan {
  if (kindOf(table) === "insert-only")
    throw semanticError(GENERIC_ERROR, "Truncating MM table columns not presently supported");
  const { sd } = partition ?? table;
  if (formatOf(sd) !== "rcfile") throw semanticError(10237, "Only RCFileFormat supports column truncation.");
  const positions = columns.map((name) => {
    const position = sd.cols.findIndex((column) => column.name === name);
    if (position < 0) throw semanticError(10002, `Invalid column reference ${name}`);
    if (sd.bucketCols.includes(name))
      throw semanticError(10239, `A column on which a partition/table is bucketed cannot be truncated. ${name}`);
    if (sd.storedAsSubDirectories && sd.skewedColNames.includes(name))
      throw semanticError(10240, `A column on which a partition/table is list bucketed cannot be truncated. ${name}`);
    return position;
  });
  return {
    locks: locksOn(table, "EXCLUSIVE", partition?.values),
    run: () =>
      rewriteFiles(context, table, partition, (row) => row.map((value, i) => (positions.includes(i) ? null : value))),
  };
}
