// DESCRIBE of a table, a view, a partition or a column, as HiveServer2 gives it.

import { isTransactional } from "../../../metastore/objects/kinds.js";
import type { FieldSchema, Partition, Table } from "../../../metastore/objects/objects.js";
import { asSeenBy, STATS_ACCURATE } from "../../../metastore/objects/statistics-accuracy.js";
import { typeOf } from "../../../storage/schema.js";
import { ddlError } from "../../../values/errors.js";
import type { Result } from "../../../values/result.js";
import { typeName } from "../../../values/type-name.js";
import type { Compiler } from "../../compiler.js";
import type { HiveServer } from "../../hive-server.js";
import { FROM_SERDE } from "../ddl/serde-columns.js";
import { resolvePartition } from "../partition-specs.js";
import { locksOn, readableDatabase, resolveTable } from "../resolve.js";
import { extendedLines } from "./describe-extended.js";
import { formattedLines, type Line } from "./describe-formatted.js";
import { COLUMN_STATISTICS, columnStatisticsCells, withPartitionTotals } from "./describe-statistics.js";
import { escapeJava, listText } from "./java-text.js";
import { listing } from "./listing.js";
import { withShownStorage } from "./shown-storage.js";

const COLUMNS = ["col_name", "data_type", "comment"];
const HEADER = ["# col_name", "data_type", "comment"];

function fieldLine({ name, type, comment = "" }: FieldSchema): Line {
  return [name, type, comment].map(escapeJava);
}

/** Hive writes lines of cells and reads them back as a table, so a short line ends in NULLs. */
function tableOf(columns: readonly string[], lines: readonly Line[]): Result {
  return listing(
    columns,
    lines.map((line) => columns.map((_, index) => line[index] ?? null)),
  );
}

/** Only FORMATTED knows a partition key. A plain DESCRIBE asks the SerDe, which does not. */
function describeColumn(
  server: HiveServer,
  table: Table,
  partition: Partition | undefined,
  name: string,
  isFormatted: boolean,
): Result {
  const field = [...table.sd.cols, ...(isFormatted ? table.partitionKeys : [])].find((each) => each.name === name);
  if (!field) {
    const known = table.sd.cols.map((column, index) => `${index}:${column.name}`);
    throw ddlError(
      `Error in getting fields from serde.Invalid Field ${name}: cannot find field ${name} from ${listText(known)}`,
      10002,
    );
  }
  const accuracy = server.capabilities.fullStatistics ? table.parameters[STATS_ACCURATE] : undefined;
  const footer = accuracy === undefined ? [] : [[STATS_ACCURATE, escapeJava(accuracy)]];
  if (isFormatted) {
    const cells = columnStatisticsCells(server, table, partition, field);
    const { showsPropertyRows } = server.capabilities;
    const labels = showsPropertyRows ? COLUMN_STATISTICS.with(-1, "bit_vector") : COLUMN_STATISTICS;
    const statistics = labels.map((each, index) => [each, cells[index] as string]);
    const lines = [["col_name", name], ["data_type", field.type], ...statistics, ["comment", FROM_SERDE]];
    return tableOf(
      showsPropertyRows ? ["column_property", "value"] : lines.map(([label = ""]) => label.toLowerCase()),
      [...lines, ...footer],
    );
  }
  const type = typeOf(field);
  const members = type.kind === "struct" ? type.fields : [{ name, type }];
  return tableOf(COLUMNS, [
    ...members.map((member) => fieldLine({ name: member.name, type: typeName(member.type), comment: FROM_SERDE })),
    ...footer,
  ]);
}

export const compileDescribeTable: Compiler<"describe-table"> = (context, { table: name, mode, column, ...rest }) => {
  const { server } = context;
  if (name.database !== undefined) readableDatabase(context, name.database);
  const table = resolveTable(context, name);
  const partition = rest.partition && resolvePartition(context, table, rest.partition);
  const locks = locksOn(table, "SHARED_READ");
  if (column !== undefined) {
    const result = describeColumn(server, table, partition, column, mode === "formatted");
    return { locks, run: () => result };
  }
  const columns = (partition ?? table).sd.cols.map(fieldLine);
  const keys = table.partitionKeys.map(fieldLine);
  const heading = server.capabilities.showsHeaderRows ? [HEADER] : [];
  const lines = mode === "formatted" ? [...heading, ...columns] : [...columns, ...keys];
  if (keys.length > 0) lines.push([""], ["# Partition Information"], HEADER, ...keys);
  const details = { plain: () => [], formatted: formattedLines, extended: extendedLines.bind(null, server) }[mode];
  const run = (): Result => {
    const writeIds = isTransactional(table) ? context.txn?.validWriteIds(table) : undefined;
    const shown = withShownStorage(
      server,
      table,
      partition ? table : withPartitionTotals(server, asSeenBy(table, writeIds)),
    );
    const shownPartition = partition && withShownStorage(server, table, asSeenBy(partition, writeIds));
    return tableOf(COLUMNS, [...lines, ...details(shown, shownPartition, server.catalog.constraints.list(table))]);
  };
  return { locks, run };
};
