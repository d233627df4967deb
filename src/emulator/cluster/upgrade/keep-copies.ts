import { isReplicationSource } from "../../metastore/objects/kinds.js";
import { recycle } from "../../metastore/operations/change-management.js";
import { requireDatabase } from "../../metastore/operations/databases.js";

/** Before the upgrade renames or moves files. The events that a replica has yet to load name them by their old paths. */
export const keepCopies: typeof recycle = (metastore, table, uri, how) => {
  const isSource = isReplicationSource(requireDatabase(metastore, table.dbName));
  if (isSource && metastore.departs("upgrade-skips-change-management", `kept no copy of ${uri} in the CM root`)) return;
  recycle(metastore, table, uri, how);
};
