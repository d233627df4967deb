// Replaces the files of a plain table or partition by files of the same rows.
import type { Operation } from "../../../../sim/operation.js";
import { type Partition, type Table, withTableColumns } from "../../../metastore/objects/objects.js";
import { point } from "../../../runtime/points.js";
import { readRows } from "../../../storage/reader.js";
import { plainFiles } from "../../../storage/writer.js";
import { asTask } from "../../../values/failures.js";
import type { Row } from "../../../values/types.js";
import type { StatementContext } from "../../compiler.js";
import { assertUndisturbed } from "../resolve.js";
import { type PartitionOutput, publish } from "./publish.js";

export function* rewriteFiles(
  context: StatementContext,
  table: Table,
  partition: Partition | undefined,
  change = (row: Row): Row => row,
): Operation {
  yield point("query.read", { table: table.tableName });
  assertUndisturbed(context, table);
  // Hive copies blocks, so the files keep the columns that the partition's own definition hides.
  const whole = partition && withTableColumns(table, partition);
  const rows = readRows(context.server, table, whole).flatMap(({ records }) => records.map(({ row }) => change(row)));
  const output: PartitionOutput = {
    values: partition?.values,
    operations: [],
    files: (sd) => (rows.length > 0 ? plainFiles(table, sd, "", rows, context.server.sim.budget) : []),
  };
  yield* asTask("move", publish(context, table, [output], { overwrite: true }));
}
