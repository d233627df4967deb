// A load changes no table, and no table's files, outside the databases that it loads. It needs no link:
// the histories tell which process touched a table, on whichever cluster that table is.
import { isNamePattern, matchesNamePattern } from "../../collections/wildcards.js";
import { qualifiedName, type TableRef } from "../../emulator/metastore/objects/objects.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { FileChange } from "../history/locations.js";
import type { TableHistory, TableState } from "../history/table-history.js";
import type { Links, Load } from "../links/links.js";
import { describeDifference, kindOfDifference } from "../snapshot/difference.js";
import type { Evidence, Judge } from "../verdicts/verdicts.js";

/** A table outside a load's databases that the load has touched. */
interface Bystander {
  readonly cluster: ClusterHistory;
  readonly load: Load;
  readonly before: TableState | undefined;
  /** The first file in its directories that the load wrote or removed. */
  file?: string;
}

function isLoadedBy({ replica, dbName, dump }: Load, cluster: ClusterHistory, table: TableRef): boolean {
  if (cluster !== replica) return false;
  if (dbName !== undefined) return table.dbName === dbName;
  if (!dump) return true;
  const dumped = dump.scope.statement.pattern.database;
  return matchesNamePattern(table.dbName, dumped) && (!isNamePattern(dumped) || dump.source.hasHad(table.dbName));
}

/** Making a directory changes no file. */
function fileOf({ cluster }: ClusterHistory, { fileSystem, path }: FileChange): string | undefined {
  const uri = `${fileSystem}/${path.join("/")}`;
  const status = cluster.inspector.stat(uri);
  return status?.isDirectory && status.children.length === 0 ? undefined : uri;
}

function evidenceOf(table: TableHistory, { cluster, load, before, file }: Bystander): Evidence {
  const kind = kindOfDifference(before, table.state);
  const difference = kind && describeDifference(kind, before, table.state);
  const effect = difference ? `It now ${difference.predicate}.` : file ? "" : "Its definition changed.";
  const into = load.dbName ?? load.links.map(({ name }) => name).join(", ");
  const advice = "External data goes to the source's path unless hive.repl.replica.external.table.base.dir is set.";
  return {
    table: qualifiedName(table.table),
    message: `A load into ${into} changed it on ${cluster.cluster.name}. ${effect}`.trim(),
    cause: file && `The load wrote or removed ${file}. ${advice}`,
    rows: difference?.rows,
  };
}

export class Contained {
  private readonly bystanders = new Map<TableHistory, Bystander>();
  private readonly harmfulLoads = new WeakSet<Load>();

  constructor(
    links: Links,
    private readonly judge: Judge,
  ) {
    for (const cluster of links.history.all()) {
      cluster.touchObservers.push((table, change) => {
        const load = links.currentLoad;
        if (!load || isLoadedBy(load, cluster, table.table)) return;
        const bystander = this.bystanders.get(table) ?? { cluster, load, before: table.state };
        this.bystanders.set(table, bystander);
        bystander.file ??= change && fileOf(cluster, change);
      });
    }
  }

  /** At each point of a load, at its end, and after each step. */
  look(): void {
    for (const [table, bystander] of this.bystanders) {
      const { cluster, load, before, file } = bystander;
      cluster.catchUp();
      this.bystanders.delete(table);
      if (table.state === before && file === undefined) continue;
      this.harmfulLoads.add(load);
      this.judge.violated(`${cluster.cluster.name} ${qualifiedName(table.table)}`, () => evidenceOf(table, bystander));
    }
  }

  afterLoad(load: Load): void {
    if (!load.dump && load.dbName === undefined) this.judge.skipped("unknown-dump");
    else if (!this.harmfulLoads.has(load)) this.judge.held();
  }
}
