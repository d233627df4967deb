// What a failover would lose at this moment.
import { describeDifference, kindOfDifference } from "./difference.js";
import type { Link } from "./link.js";

export interface Loss {
  /** Of a table, a view or a function. */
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
  readonly losses: readonly Loss[];
}

/** Both histories must have caught up. */
export function exposureOf(link: Link): Exposure {
  const { sourceDatabase, replicaDatabase, dump } = link;
  const losses = sourceDatabase
    .names()
    .sort()
    .flatMap((name): Loss[] => {
      const [expected, actual] = [sourceDatabase.now(name), replicaDatabase.now(name)];
      const kind = kindOfDifference(expected, actual);
      if (!expected || !kind) return [];
      const { predicate } = describeDifference(kind, expected, actual);
      return [{ name, predicate, isCovered: dump.coversName(name) && dump.coversKindOf(expected.table) }];
    });
  const [source, replica] = [link.source.cluster.name, link.replica.cluster.name];
  return { source, sourceDatabase: sourceDatabase.name, replica, database: link.name, losses };
}
