// A load changes no table, and no table's files, outside the databases that it loads. A DROP or TRUNCATE deletes no
// file of another cluster's table, and a write takes no rows from one on another cluster's file system. The check needs
// no link: the histories tell which process touched a table.
import { isNamePattern, matchesNamePattern } from "../../collections/wildcards.js";
import { fileSystemOf } from "../../emulator/cluster/world.js";
import { qualifiedName, type TableRef } from "../../emulator/metastore/objects/objects.js";
import type { ClusterHistory } from "../history/cluster-history.js";
import type { Removal } from "../history/history.js";
import type { FileChange } from "../history/locations.js";
import type { TableHistory, TableState } from "../history/table-history.js";
import type { Links, Load } from "../links/links.js";
import { describeDifference, kindOfDifference } from "../snapshot/difference.js";
import type { Evidence, Judge } from "../verdicts/verdicts.js";
import { quote } from "../verdicts/wording.js";

/** A load, or a statement that may remove files. */
type Intruder = Load | (Removal & { readonly sql: string });

/** A table that an intruder has touched, and had to leave alone. */
interface Bystander {
  readonly cluster: ClusterHistory;
  readonly intruder: Intruder;
  readonly before: TableState | undefined;
  /** The first file in its directories that was written or removed. */
  file?: string;
}

function isLoadedBy({ replica, dbName, dump }: Load, cluster: ClusterHistory, table: TableRef): boolean {
  if (cluster !== replica) return false;
  if (dbName !== undefined) return table.dbName === dbName;
  if (!dump) return true;
  const dumped = dump.scope.statement.pattern.database;
  return matchesNamePattern(table.dbName, dumped) && (!isNamePattern(dumped) || dump.source.hasHad(table.dbName));
}

function intruderOn(
  { currentLoad, history }: Links,
  cluster: ClusterHistory,
  table: TableRef,
  change: FileChange | undefined,
): Intruder | undefined {
  if (currentLoad) return isLoadedBy(currentLoad, cluster, table) ? undefined : currentLoad;
  const { statement } = history;
  if (!statement?.removal || statement.removal.on === cluster.cluster.name) return undefined;
  const { by, on } = statement.removal;
  // A cluster may overwrite its own files, although another cluster's table reads them.
  if (by === "writing" && (!change || change.fileSystem === fileSystemOf(on))) return undefined;
  return { sql: statement.sql, by, on };
}

/** Making a directory changes no file. */
function fileOf({ cluster }: ClusterHistory, { fileSystem, path }: FileChange): string | undefined {
  const uri = `${fileSystem}/${path.join("/")}`;
  const status = cluster.inspector.stat(uri);
  return status?.isDirectory && status.children.length === 0 ? undefined : uri;
}

function blameOn(intruder: Intruder, file: string | undefined): { subject: string; cause: string | undefined } {
  if ("sql" in intruder) {
    const sharing =
      intruder.by === "deleting" ? `, which was also the data of a table or partition on ${intruder.on}` : "";
    return { subject: `${quote(intruder.sql)} on ${intruder.on}`, cause: file && `It removed ${file}${sharing}.` };
  }
  const into = intruder.dbName ?? intruder.links.map(({ name }) => name).join(", ");
  const advice = "External data goes to the source's path unless hive.repl.replica.external.table.base.dir is set.";
  return { subject: `A load into ${into}`, cause: file && `The load wrote or removed ${file}. ${advice}` };
}

function harmTo(table: TableHistory, bystander: Bystander): Bystander | undefined {
  const { intruder, before, file } = bystander;
  if (!("sql" in intruder && intruder.by === "writing"))
    return table.state === before && file === undefined ? undefined : bystander;
  // A write that only adds files does no harm.
  const [lost] = describeDifference("rows", before, table.state).missing;
  return lost && { ...bystander, file: lost.uri };
}

function evidenceOf(table: TableHistory, { cluster, intruder, before, file }: Bystander): Evidence {
  const kind = kindOfDifference(before, table.state);
  const difference = kind && describeDifference(kind, before, table.state);
  const effect = difference ? `It now ${difference.predicate}.` : file ? "" : "Its definition changed.";
  const { subject, cause } = blameOn(intruder, file);
  return {
    table: qualifiedName(table.table),
    message: `${subject} changed it on ${cluster.cluster.name}. ${effect}`.trim(),
    cause,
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
        const intruder = intruderOn(links, cluster, table.table, change);
        if (!intruder) return;
        const bystander = this.bystanders.get(table) ?? { cluster, intruder, before: table.state };
        this.bystanders.set(table, bystander);
        bystander.file ??= change && fileOf(cluster, change);
      });
    }
  }

  /** At each point of a load, at its end, and after each step. */
  look(): void {
    for (const [table, bystander] of this.bystanders) {
      const { cluster, intruder } = bystander;
      cluster.catchUp();
      this.bystanders.delete(table);
      const harm = harmTo(table, bystander);
      if (!harm) continue;
      if (!("sql" in intruder)) this.harmfulLoads.add(intruder);
      this.judge.violated(`${cluster.cluster.name} ${qualifiedName(table.table)}`, () => evidenceOf(table, harm));
    }
  }

  afterLoad(load: Load): void {
    if (!load.dump && load.dbName === undefined) this.judge.skipped("unknown-dump");
    else if (!this.harmfulLoads.has(load)) this.judge.held();
  }
}
