// What a failover would lose now: what the replicas lack, and the databases that have no replica. Also what the
// failovers of the run have already lost.
import type { Exposure, Loss } from "../../invariants/compare/exposure.js";
import type { EndingEntry } from "./ending-entry.js";
import type { ObservedRun } from "./observed-run.js";

const MAX_LISTED = 3;

export function failoverLosses(runner: ObservedRun): EndingEntry[] {
  return [...runner.invariants.exposures().map(failoverLoss), ...unreplicatedDatabases(runner)];
}

/** What the run's fail-backs have lost. */
export function failoverDiscards({ invariants }: ObservedRun): EndingEntry[] {
  return invariants.discards().map(({ cluster, database, table, predicate, rows }) => {
    const gone = (rows?.missing ?? []).map((row) => `(${row.map((cell) => cell ?? "NULL").join(", ")})`);
    const listed = gone.length > 0 ? ` Gone: ${firstFew(gone)}.` : "";
    const message = `The failover discarded what only ${cluster} had of ${database}.${table}, which ${predicate}.${listed}`;
    return { kind: "failover-discarded", message, cluster, database, table, rows };
  });
}

/** Nobody fails over from a cluster that replicates nothing, so only the sources are looked at. */
function unreplicatedDatabases({ world, invariants, policies }: ObservedRun): EndingEntry[] {
  const routes = [
    ...policies.map(({ route }) => route),
    ...invariants.links.all().map(({ source, sourceDatabase, replica, name }) => ({
      from: source.cluster.name,
      database: sourceDatabase.name,
      to: replica.cluster.name,
      into: name,
    })),
  ];
  const routed = new Set(routes.flatMap(({ from, database, to, into }) => [`${from} ${database}`, `${to} ${into}`]));
  return [...new Set(routes.map(({ from }) => from))].flatMap((cluster) => {
    const { catalog } = world.cluster(cluster);
    return catalog.databases.names().flatMap((database): EndingEntry[] => {
      if (routed.has(`${cluster} ${database}`)) return [];
      const names = catalog.tables.list(database).map(({ tableName }) => tableName);
      if (names.length === 0) return [];
      const message = `No policy covers ${database} on ${cluster}, so a failover now would lose its tables: ${firstFew(names)}.`;
      const losses = names.map((name) => ({ name, predicate: "is missing", isCovered: false }));
      return [{ kind: "not-replicated", message, cluster, database, losses }];
    });
  });
}

function failoverLoss({ source, replica, database, hasFailedOver, losses }: Exposure): EndingEntry {
  const list = (some: readonly Loss[]): string => firstFew(some.map(({ name, predicate }) => `${name} ${predicate}`));
  const behind = losses.filter(({ isCovered }) => isCovered);
  const uncovered = losses.filter(({ isCovered }) => !isCovered);
  const lists = behind.length > 0 ? [list(behind)] : [];
  if (uncovered.length > 0)
    lists.push(`${list(uncovered)} (no policy covers ${uncovered.length > 1 ? "these" : "it"} there)`);
  const opening = hasFailedOver
    ? `The failover left data behind on ${source}, which ${database} on ${replica} never got`
    : `A failover now would lose or change data in ${database} on ${replica}`;
  const kind = hasFailedOver ? "failover-left-behind" : "failover-loss";
  return { kind, message: `${opening}: ${lists.join("; ")}.`, cluster: replica, database, losses };
}

function firstFew(items: readonly string[]): string {
  const shown = items.slice(0, MAX_LISTED).join(", ");
  return items.length > MAX_LISTED ? `${shown}, and ${items.length - MAX_LISTED} more` : shown;
}
