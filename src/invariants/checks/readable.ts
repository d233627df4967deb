// Drops, renames and truncates are atomic here, so no table needs the allowance that they have in Hive.
// Views have no files, and formats that are not emulated cannot be judged.
import { causeOf } from "../causes.js";
import { eachDirectory, type LinkInvariant } from "./check.js";

export const readable: LinkInvariant = (link, report) => ({
  look: eachDirectory(link, report, (table, { error }) => {
    if (error === undefined) return undefined;
    const original = link.sourceDatabase.bearers(table.table.tableName).at(-1);
    return () => ({
      invariant: "readable",
      message: `A query on ${link.replica.cluster.name} fails: ${error}`,
      cause: causeOf(link, { kind: "rows", missing: [], unexpected: [] }, original, table),
    });
  }),
});
