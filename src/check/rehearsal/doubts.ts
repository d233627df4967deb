// Reasons why a real table may differ from the one that was rehearsed. Such a table never gets the verdict `held`.

import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../emulator/metastore/objects/objects.js";
import { placeOf } from "../input/input-file.js";
import { pathOf } from "../input/owners.js";
import type { Refusal } from "./install.js";

export interface Doubt {
  readonly problem: string;
  readonly remedy: string;
  /** Its real rows lie outside the directories that a dump lists. */
  readonly hasRowsElsewhere?: boolean;
}

/** By `db.name`. `tables` are as their DDL made them, and `skipped` has the statements that failed. */
export function doubtsAbout(tables: readonly Table[], skipped: readonly Refusal[]): Map<string, Doubt> {
  const doubts = new Map<string, Doubt>();
  for (const { definition } of skipped.toReversed()) {
    // A DROP before the CREATE fails on an empty warehouse, and changes nothing.
    if (!definition.subject || /^drop\s/i.test(definition.text)) continue;
    doubts.set(qualifiedName(definition.subject), {
      problem: `It was rehearsed without its statement at ${placeOf(definition)}, which was skipped.`,
      remedy: "Give its SHOW CREATE TABLE output alone.",
    });
  }
  for (const table of tables) {
    const doubt = sparkDoubt(table) ?? indexDoubt(table);
    if (doubt) doubts.set(qualifiedName(table), doubt);
  }
  return doubts;
}

/** Spark reads and writes a data source table by itself, at the SerDe property `path`. */
function sparkDoubt(table: Table): Doubt | undefined {
  const { parameters, sd } = table;
  if ((parameters["spark.sql.sources.provider"] ?? "hive").toLowerCase() === "hive") return undefined;
  const { path } = sd.serdeParameters;
  if (path === undefined ? sd.location.endsWith("__PLACEHOLDER__") : pathOf(path) !== pathOf(sd.location)) {
    return {
      problem: "It is a Spark table whose rows lie outside its LOCATION, and replication copies only that.",
      remedy: "Copy its data by other means, such as DistCp for the directory in its SerDe property path.",
      hasRowsElsewhere: true,
    };
  }
  // The whole directory of an external table is copied, whoever wrote to it.
  if (kindOf(table) === "external") return undefined;
  return {
    problem: "It is a managed Spark table. Spark writes its files past Hive, and only Hive's writes were rehearsed.",
    remedy: "Make it external, and include external tables in the policy.",
  };
}

function indexDoubt({ tableName, sd }: Table): Doubt | undefined {
  if (!tableName.endsWith("__") || !sd.cols.some(({ name }) => name === "_bucketname")) return undefined;
  return {
    problem:
      "It looks like the table of an index, but was rehearsed as a plain table. hivesim does not emulate indexes.",
    remedy: "Drop the index before an upgrade, as Hive 3 has none.",
  };
}
