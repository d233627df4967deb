// What a failover would lose at this moment, or what one has left behind on the old source.

import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { Link } from "../links/link.js";
import { functionMismatch, objectsOf } from "../snapshot/database-objects.js";
import { isConstraintGap, isFunctionGap } from "./gaps.js";
import { describeMismatches, type Mismatch, mismatchesOf } from "./mismatches.js";

export interface Loss {
  /** The name of a table, a view or a function. */
  readonly name: string;
  /** What is wrong with its copy: "lacks 2 rows". */
  readonly predicate: string;
  /** False if the link's dumps leave it out, so that no further load will bring it. */
  readonly isCovered: boolean;
}

export interface Exposure {
  readonly source: string;
  readonly sourceDatabase: string;
  readonly replica: string;
  readonly database: string;
  /** The replica has taken over. The losses are those of its tables as they were then. */
  readonly hasFailedOver: boolean;
  readonly losses: readonly Loss[];
}

/** Whether further loads like the link's last would mend these mismatches of the source's table. */
export function canBeLoaded(link: Link, original: Table, mismatches: readonly Mismatch[]): boolean {
  const history = link.source.table(original);
  const isGap = mismatches.every(
    ({ constraint }) => constraint && history && isConstraintGap(link, history, constraint),
  );
  const { scope } = link.dump;
  // Unless it is told otherwise, Hive 4 sends an external table without its files.
  const lacksFiles = scope.lacksExternalData && !scope.isMetadataOnly && link.rules.isMirrored(original);
  const staysLost = isGap || (lacksFiles && mismatches.some(({ kind }) => kind === "rows"));
  return scope.covers(original) && !staysLost;
}

function tableLoss(link: Link, name: string): Loss[] {
  const { sourceDatabase, replicaDatabase, endedAt } = link;
  const expected = sourceDatabase.now(name);
  const actual = endedAt === undefined ? replicaDatabase.now(name) : replicaDatabase.asOfClock(name, endedAt);
  const mismatches = expected ? mismatchesOf(expected, actual, link.rules) : [];
  if (!expected || mismatches.length === 0) return [];
  const { predicate } = describeMismatches(mismatches, expected, actual);
  return [{ name, predicate, isCovered: canBeLoaded(link, expected.table, mismatches) }];
}

function functionLosses(link: Link): Loss[] {
  const copies = objectsOf(link.replica.cluster, link.name).functions;
  return [...objectsOf(link.source.cluster, link.sourceDatabase.name).functions].flatMap(([name, original]) => {
    const mismatch = functionMismatch(original, copies.get(name), link.replica.cluster);
    return mismatch ? [{ name, predicate: `(a function) ${mismatch}`, isCovered: !isFunctionGap(link, original) }] : [];
  });
}

/** Both histories must have caught up. */
export function exposureOf(link: Link): Exposure {
  const names = link.sourceDatabase.names().sort();
  const hasFailedOver = link.endedAt !== undefined;
  return {
    source: link.source.cluster.name,
    sourceDatabase: link.sourceDatabase.name,
    replica: link.replica.cluster.name,
    database: link.name,
    hasFailedOver,
    // Functions are compared as they are now, and the new source may have changed its own since the failover.
    losses: [...names.flatMap((name) => tableLoss(link, name)), ...(hasFailedOver ? [] : functionLosses(link))],
  };
}
