// Which databases follow which, as the trace's dumps and loads tell.
import { baseName } from "../emulator/hdfs/paths.js";
import type { World } from "../emulator/world.js";
import type { TraceEvent } from "../sim/trace.js";
import { Dump } from "./dump.js";
import type { ClusterHistory } from "./history/cluster-history.js";
import type { History } from "./history/history.js";
import { Link } from "./link.js";

export interface Load {
  readonly dump: Dump;
  readonly replica: ClusterHistory;
  /** One, unless the dump is of all databases. */
  readonly links: readonly Link[];
  /** Only a load that names its database stamps it with every event. */
  readonly isNamed: boolean;
}

export class Links {
  private readonly byReplica = new Map<string, Link>();
  private readonly dumpStarts = new Map<string, number>();
  private readonly dumps = new Map<string, Dump>();
  /** By their own names too, which they keep when an operator copies them elsewhere. */
  private readonly dumpsByName = new Map<string, Dump>();
  private readonly loadsByProcess = new Map<number | undefined, Load>();

  constructor(
    world: World,
    private readonly history: History,
  ) {
    for (const cluster of world.clusters.values()) {
      cluster.events.observers.push(({ message }) => {
        // A bootstrap that died before it made its database has no claim on one that a user makes.
        const isUsersOwn = message.type === "CREATE_DATABASE" && !this.loadsByProcess.has(history.process);
        if (message.type === "DROP_DATABASE" || isUsersOwn) this.end(cluster.name, message.dbObj.name);
      });
    }
  }

  all(): Link[] {
    return [...this.byReplica.values()];
  }

  into(clusterName: string, dbName: string): Link | undefined {
    return this.byReplica.get(`${clusterName} ${dbName}`);
  }

  isLive(link: Link): boolean {
    return this.into(link.replica.cluster.name, link.name) === link;
  }

  /** Takes in a trace event, and gives the load whose process it came from. */
  hear(event: TraceEvent): Load | undefined {
    const { cluster, process } = event;
    if (cluster === undefined) return undefined;
    const load = this.loadsByProcess.get(process);
    switch (event.type) {
      case "dump-started":
        this.history.of(cluster).catchUp();
        this.dumpStarts.set(event.dumpDir, this.history.of(cluster).clock);
        break;
      case "dump-finished": {
        const source = this.history.of(cluster);
        const dump = new Dump(source, event, this.dumpStarts.get(event.dumpDir) ?? 0);
        this.dumpStarts.delete(event.dumpDir);
        this.dumps.set(source.cluster.inspector.qualify(event.dumpDir), dump);
        this.dumpsByName.set(baseName(event.dumpDir), dump);
        break;
      }
      case "load-started":
        this.startLoad(this.history.of(cluster), event);
        break;
      case "event-replayed":
        // It comes before the event's work, so only the events before it are known to be done.
        if (load && (event.skipped || !load.isNamed)) {
          for (const link of load.links) link.wentPast(event.skipped ? event.eventId : event.eventId - 1);
        }
        break;
      case "txn":
        if (load && event.state === "open" && event.sourceTxnId !== undefined) {
          const txn = load.replica.txns.get(event.txnId);
          if (txn) for (const link of load.links) link.replayedTxns.add(txn);
        }
        break;
      case "load-finished":
        if (!load) break;
        for (const link of load.links) {
          if (!load.isNamed) link.wentPast(load.dump.summary.lastReplId);
          link.loadFinished(load.dump);
        }
        this.loadsByProcess.delete(process);
        break;
      case "statement-failed":
      case "killed":
        this.loadsByProcess.delete(process);
        break;
      case "promoted":
        this.end(cluster, event.database);
        break;
    }
    return load;
  }

  private startLoad(replica: ClusterHistory, event: TraceEvent & { type: "load-started" }): void {
    const dumpDir = replica.cluster.inspector.qualify(event.dumpDir);
    const dump = this.dumps.get(dumpDir) ?? this.dumpsByName.get(baseName(dumpDir));
    // A dump that was written by hand has no history to be held to.
    if (!dump) return;
    const isNamed = event.database !== undefined;
    const sourceNames = new Set(isNamed && dump.dbNames.length > 1 ? [] : dump.dbNames);
    // A dump of all databases also holds the last events of those that the source has dropped.
    for (const link of dump.summary.database === "*" && !isNamed ? this.all() : []) {
      if (link.replica === replica && link.sourceDatabase === dump.source.database(link.name))
        sourceNames.add(link.name);
    }
    const links = [...sourceNames].map((sourceName) => {
      const name = event.database ?? sourceName;
      let link = this.into(replica.cluster.name, name);
      if (link?.sourceDatabase !== dump.source.database(sourceName)) {
        link?.end();
        link = new Link(dump, sourceName, replica, name);
        this.byReplica.set(`${replica.cluster.name} ${name}`, link);
      }
      link.loadStarted(dump);
      return link;
    });
    this.loadsByProcess.set(event.process, { dump, replica, links, isNamed });
  }

  private end(clusterName: string, dbName: string): void {
    this.into(clusterName, dbName)?.end();
    this.byReplica.delete(`${clusterName} ${dbName}`);
  }
}
