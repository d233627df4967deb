// What no load of a link could have brought, however correct: the gaps in what Hive's events and dumps carry.
import { isWithin } from "../../emulator/hdfs/paths.js";
import type { Constraint, HiveFunction } from "../../emulator/metastore/objects/objects.js";
import type { TableHistory, TableState } from "../history/table-history.js";
import type { Link } from "../links/link.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";
import type { Exemption } from "../verdicts/exemptions.js";

function hasUnloggedWrite({ table, unlogged }: TableState, { partition }: PartitionSnapshot): boolean {
  const { location } = (partition ?? table).sd;
  return unlogged.some(({ path }) => isWithin(path, location));
}

/** Whether a metadata-only dump went past a change to this directory of the source's table. */
function lacksDataOf(link: Link, original: TableHistory, directoryName: string): boolean {
  const directory = original.directory(directoryName);
  const bootstrap = link.tableBootstraps.get(original);
  if (bootstrap?.scope.isMetadataOnly) return true;
  return link.metadataOnlySpans.some((span) => span.to > (bootstrap?.start.at ?? 0) && directory?.changedIn(span));
}

/** Why the replica may show other rows than this part of the source, or no such partition. */
export function dataGapIn(
  link: Link,
  original: TableState,
  name: string,
  part: PartitionSnapshot | undefined,
): Exemption | undefined {
  if (lacksDataOf(link, original.history, name)) return "metadata-only";
  // An external directory is copied as it is, with no need of an event.
  const isUnlogged = part && !link.rules.isMirrored(original.table) && hasUnloggedWrite(original, part);
  return isUnlogged ? "unlogged-write" : undefined;
}

/**
 * A dump finds a constraint's table by the name in the event, `_bootstrap` holds no constraints, and a foreign key
 * needs its parent's key on the replica. None of that excuses a constraint that someone dropped there,
 * or one that arrived and then went with no event.
 */
export function isConstraintGap(link: Link, original: TableHistory, constraint: Constraint): boolean {
  const copy = link.replicaDatabase.now(constraint.tableName)?.history;
  const dropper = copy?.definitions.droppedConstraints.get(constraint.name);
  // A foreign key goes with its parent, and no event tells of that.
  const hasVanished = !dropper && !constraint.references && copy?.definitions.constraintNames.has(constraint.name);
  if (dropper === "user" || hasVanished) return false;
  const wasMissedAfter = (table: TableHistory, eventId: number): boolean =>
    table.isDropped ||
    table.definitions.wasRenamedAfter(eventId) ||
    !link.dump.scope.covers(table.table) ||
    (link.tableBootstraps.get(table)?.end.eventId ?? -1) >= eventId;
  if (wasMissedAfter(original, original.definitions.constraintEventIds.get(constraint.name) ?? 0)) return true;
  const { references } = constraint;
  if (!references) return false;
  if (references.dbName !== constraint.dbName) return true;
  const parents = link.sourceDatabase.namedBetween(references.tableName, link.oldestShownId, Number.POSITIVE_INFINITY);
  return parents.some((parent) => wasMissedAfter(parent, 0) || parent.definitions.droppedConstraints.size > 0);
}

/**
 * A bootstrap leaves out a function that has no resources. Only its event carries one. The function is the source's as
 * of `eventId`.
 */
export function isFunctionGap(
  { bootstrap, sourceDatabase }: Link,
  { functionName, resourceUris }: HiveFunction,
  eventId = Number.POSITIVE_INFINITY,
): boolean {
  const createdAtId = sourceDatabase.functions.get(functionName)?.asOf(eventId)?.eventId ?? 0;
  return resourceUris.length === 0 && bootstrap !== undefined && createdAtId <= bootstrap.due.eventId;
}

/**
 * A load gives the copy of a plain table write ids of its own. Only a bootstrap after the source's conversion replaces
 * them.
 */
export function hasOwnWriteIds(link: Link, original: TableHistory): boolean {
  const { convertedAtId } = original.definitions;
  if (convertedAtId === undefined) return false;
  const bootstrap = link.tableBootstraps.get(original) ?? link.bootstrap;
  const isReplacing = bootstrap !== link.bootstrap && link.isInOverlapOf(bootstrap);
  return convertedAtId > (bootstrap?.start.eventId ?? 0) || isReplacing;
}
