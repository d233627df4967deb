// The parameters in which a replica remembers how far it has come.

import {
  BOOTSTRAP_END_ID,
  CHECKPOINT,
  FIRST_INCREMENTAL_PENDING,
  isReplicationParameter,
  LAST_REPL_ID,
  LISTED_FILES,
  type Parameters,
  UNFINISHED_DUMP,
  withParameters,
} from "../../emulator/api/metastore.js";

const REPLICA_KEYS = [
  LISTED_FILES,
  LAST_REPL_ID,
  CHECKPOINT,
  BOOTSTRAP_END_ID,
  UNFINISHED_DUMP,
  FIRST_INCREMENTAL_PENDING,
];

/** The `repl.last.id` of a table or partition that an event has created, until its files have arrived. */
export const NEW_OBJECT_ID = 0;

interface HasParameters {
  readonly parameters: Parameters;
}

export function lastReplIdOf(object: HasParameters | undefined): number | undefined {
  const text = object?.parameters[LAST_REPL_ID];
  return text !== undefined && /^\d+$/.test(text) ? Number(text) : undefined;
}

/**
 * An event is replayed on a database, table or partition whose `repl.last.id` is lower or absent. This rule is what
 * makes a load safe to repeat.
 */
export function shouldReplay(object: HasParameters | undefined, eventId: number): boolean {
  return (lastReplIdOf(object) ?? -1) < eventId;
}

/** The names of the object's parameters that a load has set. */
export function replicaKeys({ parameters }: HasParameters): string[] {
  return REPLICA_KEYS.filter((key) => key in parameters);
}

/** A change of parameters that removes the keys. */
export function removalOf(keys: readonly string[]): Record<string, undefined> {
  return Object.fromEntries(keys.map((key) => [key, undefined]));
}

/** Strips the parameters that record one cluster's own replication, which must not pass to the next cluster. */
export function withoutReplicationState<T extends HasParameters>(object: T): T {
  const own = Object.keys(object.parameters).filter(isReplicationParameter);
  return own.length === 0 ? object : withParameters(object, removalOf(own));
}
