import { kindOf } from "../../../metastore/objects/kinds.js";
import type { Partition, Table } from "../../../metastore/objects/objects.js";
import type { HiveServer } from "../../hive-server.js";

const NO_DETAILS = { serdeParameters: {}, sortCols: [], skewedColNames: [], skewedColValues: undefined };

/** Hive 4's metastore stores a full ACID table's SerDe properties, sort columns and skew, and never reads them back. */
export function withShownStorage<T extends Table | Partition>(
  { capabilities }: HiveServer,
  table: Table,
  holder: T,
): T {
  if (capabilities.showsAcidStorageDetails || kindOf(table) !== "full-acid") return holder;
  return { ...holder, sd: { ...holder.sd, ...NO_DETAILS } };
}
