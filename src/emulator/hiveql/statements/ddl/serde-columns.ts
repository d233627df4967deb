// Some SerDes decide a table's columns themselves, whatever its DDL lists.

import type { Table } from "../../../metastore/objects/objects.js";
import type { HiveServer } from "../../hive-server.js";
import { withAvroColumns } from "./avro.js";

/** The comment of a column that a SerDe reports. */
export const FROM_SERDE = "from deserializer";

const CSV_SERDE = "org.apache.hadoop.hive.serde2.OpenCSVSerde";

export function withSerdeColumns(server: HiveServer, table: Table): Table {
  if (table.sd.serializationLib !== CSV_SERDE) return withAvroColumns(server, table);
  const cols = table.sd.cols.map(({ name }) => ({ name, type: "string", comment: FROM_SERDE }));
  return { ...table, sd: { ...table.sd, cols } };
}
