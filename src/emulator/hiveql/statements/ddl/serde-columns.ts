// Some SerDes decide a table's columns themselves, whatever its DDL lists.
import type { Cluster } from "../../../cluster/cluster.js";
import type { Table } from "../../../metastore/objects/objects.js";
import { withAvroColumns } from "./avro.js";

/** The comment of a column that a SerDe reports. */
export const FROM_SERDE = "from deserializer";

const CSV_SERDE = "org.apache.hadoop.hive.serde2.OpenCSVSerde";

export function withSerdeColumns(cluster: Cluster, table: Table): Table {
  if (table.sd.serializationLib !== CSV_SERDE) return withAvroColumns(cluster, table);
  const cols = table.sd.cols.map(({ name }) => ({ name, type: "string", comment: FROM_SERDE }));
  return { ...table, sd: { ...table.sd, cols } };
}
