// Whether an export fits a table that is already there.

import type { StatementContext } from "../../../emulator/api/hiveql.js";
import {
  haveSameColumns,
  isNonNative,
  isPartitioned,
  LAST_REPL_ID,
  type StorageDescriptor,
  type Table,
} from "../../../emulator/api/metastore.js";
import { semanticError } from "../../../emulator/api/values.js";

/** What IMPORT's own clauses ask for. */
export interface ImportClauses {
  readonly external: boolean;
  readonly location: string | undefined;
}

/** Compares in Hive's order. Like Hive, it ignores the number of buckets and whether the tables are transactional. */
function mismatchOf(table: Table, exported: Table, { external, location }: ImportClauses): string | undefined {
  const differs = (part: (sd: StorageDescriptor) => unknown): boolean =>
    JSON.stringify(part(table.sd)) !== JSON.stringify(part(exported.sd));
  if (external && !(isPartitioned(table) && table.tableType === "EXTERNAL_TABLE"))
    return "External table cannot overwrite existing table. Drop existing table first.";
  if (location !== undefined && !isPartitioned(table) && location !== table.sd.location)
    return "Location does not match";
  if (!haveSameColumns(table.sd.cols, exported.sd.cols)) return "Column Schema does not match";
  if (!haveSameColumns(table.partitionKeys, exported.partitionKeys)) return "Partition Schema does not match";
  if (differs((sd) => [sd.inputFormat, sd.outputFormat])) return "Table inputformat/outputformats do not match";
  if (differs((sd) => sd.serializationLib)) return "Table Serde class does not match";
  if (differs((sd) => sd.serdeParameters["serialization.format"] ?? sd.serdeParameters["field.delim"] ?? "1"))
    return "Table Serde format does not match";
  if (differs((sd) => sd.bucketCols)) return "Table bucketing spec does not match";
  if (differs((sd) => sd.sortCols.map(({ col, order }) => [col, order]))) return "Table sorting spec does not match";
  return undefined;
}

export function assertImportable(
  { conf }: StatementContext,
  table: Table,
  exported: Table,
  asked: ImportClauses,
): void {
  if (table.parameters[LAST_REPL_ID] !== undefined && conf.flag("hive.exim.strict.repl.tables")) {
    const text = "Non-repl import disallowed against table that is a destination of replication.";
    throw semanticError(10303, `${text} Table ${table.tableName} has repl.last.id parameter set.`);
  }
  if (isNonNative(table)) throw semanticError(10121, "Export/Import cannot be done for a non-native table.");
  const mismatch = mismatchOf(table, exported, asked);
  if (mismatch)
    throw semanticError(10120, `The existing table is not compatible with the Export/Import spec.   ${mismatch}`);
}
