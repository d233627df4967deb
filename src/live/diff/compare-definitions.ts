// How the definitions of two tables differ, leaving out whatever a correct load may have caused. The emulator's `diff`
// can consult the history of both clusters. A client cannot, so where only the history would tell, this reports nothing.
import { isWithin, splitUri } from "../../emulator/hdfs/paths.js";
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import { differingTableProperties } from "../../invariants/compare/mismatches.js";
import type { DifferenceKind } from "../../invariants/snapshot/difference.js";
import type { TableDefinition } from "./table-definition.js";

export interface ComparedTable extends TableDefinition {
  /** The comments on its columns, as one text. */
  readonly comments: string;
  /** Whether a load has written the table's database. */
  readonly isReplica: boolean;
  readonly databaseDirectories: readonly string[];
}

/** Statistics and marks of replication that DESCRIBE FORMATTED shows, beyond those that the emulator stores. */
const OWN_PROPERTY = /^(numPartitions|numFilesErasureCoded|DO_NOT_UPDATE_STATS|STATS_GENERATED|(hive\.)?repl\..*)$/;

/** Some builds add these when they create a table, so they count only if both sides have them. */
const ADDED_BY_HIVE = ["bucketing_version", "discover.partitions", "TRANSLATED_TO_EXTERNAL"];

/**
 * The first kind of difference, in the order of the emulator's `diff`. Either table may be the copy of the other, but
 * only `b` can be misplaced.
 */
export function compareDefinitions(a: ComparedTable, b: ComparedTable): DifferenceKind | undefined {
  if (kindOf(a) !== kindOf(b) && !mayBeConverted(a, b) && !mayBeConverted(b, a)) return "kind";
  if (kindOf(a) !== "view" && a.format !== b.format) return "format";
  if (isMisplaced(a, b)) return "location";
  if (a.comments !== b.comments || haveOtherProperties(a, b)) return "properties";
  if (a.viewText !== b.viewText) return "view-text";
  return lacksConstraint(a, b) || lacksConstraint(b, a) ? "constraints" : undefined;
}

/** Depending on the build and its settings, a load turns a plain or an external table into any other kind of table. */
function mayBeConverted(original: ComparedTable, copy: ComparedTable): boolean {
  return copy.isReplica && ["managed", "external"].includes(kindOf(original)) && kindOf(copy) !== "view";
}

/**
 * A load puts a table into its database's directory, or at the source's path below a base directory. A client knows
 * neither which of the two applied nor the base directory, and between two replicas not even which is the copy.
 */
function isMisplaced(original: ComparedTable, copy: ComparedTable): boolean {
  if (original.isReplica || !copy.isReplica || kindOf(copy) === "view") return false;
  const pathOf = (uri: string): string => splitUri(uri)[1];
  const path = pathOf(copy.location);
  const isInDatabase = copy.databaseDirectories.some((directory) => isWithin(path, pathOf(directory)));
  return !isInDatabase && !path.endsWith(pathOf(original.location));
}

function haveOtherProperties(a: ComparedTable, b: ComparedTable): boolean {
  const isOnOneSide = (key: string): boolean => a.parameters[key] === undefined || b.parameters[key] === undefined;
  return differingTableProperties(a, b).some(
    (key) => !OWN_PROPERTY.test(key) && !(ADDED_BY_HIVE.includes(key) && isOnOneSide(key)),
  );
}

/** A replica may lack a constraint: a correct load loses it if, for one, the table was renamed before the dump. */
function lacksConstraint(table: ComparedTable, other: ComparedTable): boolean {
  return !table.isReplica && other.constraints.some((constraint) => !table.constraints.includes(constraint));
}
