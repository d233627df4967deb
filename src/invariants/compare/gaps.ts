// What no load of a link could have brought, however correct: the gaps in what Hive's events and dumps carry.
import { countWhile } from "../../collections/count-while.js";
import { isWithin } from "../../emulator/hdfs/paths.js";
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Constraint, HiveFunction } from "../../emulator/metastore/objects/objects.js";
import type { TableHistory, TableState } from "../history/table-history.js";
import type { Link } from "../links/link.js";
import type { PartitionSnapshot } from "../snapshot/snapshot.js";
import type { Exemption } from "../verdicts/exemptions.js";

/** Whether the directory shows a change that no event tells of. */
export function hasUnloggedWrite({ table, unlogged }: TableState, { partition }: PartitionSnapshot): boolean {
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
  // A mirrored directory is copied as it is, with no need of an event.
  if (!part || link.rules.isMirrored(original.table)) return undefined;
  // A version that sends external tables as managed ones lists their files only in a bootstrap.
  const changedAt = original.history.directory(name)?.firstChangeAfter(link.bootstrap?.start.at ?? 0);
  if (kindOf(original.table) === "external" && changedAt !== undefined) return "not-replicated";
  return hasUnloggedWrite(original, part) ? "unlogged-write" : undefined;
}

/** As `dataGapIn`, for what the directory showed as of one of the source's events. */
export function dataGapAsOf(link: Link, original: TableState, name: string, eventId: number): Exemption | undefined {
  const part = original.history.directory(name)?.partAt(link.source.clock.asOfEvent(eventId));
  return dataGapIn(link, original, name, part);
}

/**
 * Whether no load could have brought a constraint that the source had as of the event `dueId`. Hive loses one in three
 * ways:
 *
 * - A table under `_bootstrap` comes without its constraints.
 * - A dump finds a constraint's table by the name in the event, so a later rename or drop hides it.
 * - A foreign key needs its parent's key on the replica.
 *
 * None of that excuses a constraint that a user dropped on the replica, or one that arrived and went with no event.
 */
export function isConstraintGap(
  link: Link,
  original: TableHistory,
  constraint: Constraint,
  dueId = Number.POSITIVE_INFINITY,
): boolean {
  const copy = link.replicaDatabase.now(constraint.tableName)?.history;
  const dropper = copy?.definitions.droppedConstraints.get(constraint.name);
  // A foreign key goes with its parent, and no event tells of that.
  const hasVanished = !dropper && !constraint.references && copy?.definitions.constraintNames.has(constraint.name);
  if (dropper === "user" || hasVanished) return false;
  const addedAtId = original.definitions.constraintAddedAtId(constraint.name, dueId);
  const wasLeftOut = (table: TableHistory, eventId: number): boolean =>
    !link.dump.scope.covers(table.table) || (link.tableBootstraps.get(table)?.end.eventId ?? -1) >= eventId;
  if (wasLeftOut(original, addedAtId)) return true;
  const holdingDump = link.dumps[countWhile(link.dumps, ({ due }) => due.eventId < addedAtId)];
  // The dump that holds the event was skipped, or is still to come.
  if (!holdingDump || (!holdingDump.scope.isBootstrap && holdingDump.fromId >= addedAtId)) return false;
  const isBeforeDumpEnd = ({ eventId }: { eventId: number }): boolean =>
    eventId > addedAtId && eventId <= holdingDump.end.eventId;
  if (!holdingDump.scope.isBootstrap && (original.isDropped || original.definitions.renames.some(isBeforeDumpEnd)))
    return true;
  const { references } = constraint;
  if (!references) return false;
  if (references.dbName !== constraint.dbName) return true;
  const parents = link.sourceDatabase.namedBetween(references.tableName, link.oldestShownId, Number.POSITIVE_INFINITY);
  return parents.some((parent) => {
    const { renames, droppedConstraints } = parent.definitions;
    return parent.isDropped || wasLeftOut(parent, 0) || renames.length > 0 || droppedConstraints.size > 0;
  });
}

/**
 * Whether no load could have brought a function that the source had as of `eventId`. A bootstrap leaves out a function
 * without resources, so only its event carries it.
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
 * Whether the copy's write ids need not be the source's. A load that converts a plain table gives it write ids of its
 * own. The copy keeps them when the source converts the table too, until a later bootstrap replaces it.
 */
export function hasOwnWriteIds(link: Link, original: TableHistory): boolean {
  const { convertedAtId } = original.definitions;
  if (convertedAtId === undefined) return false;
  const bootstrap = link.tableBootstraps.get(original) ?? link.bootstrap;
  const isReplacing = bootstrap !== link.bootstrap && link.isInOverlapOf(bootstrap);
  return convertedAtId > (bootstrap?.start.eventId ?? 0) || isReplacing;
}
