// The recorded past of every cluster of a run. It listens, and never changes what it hears of.
import type { World } from "../../emulator/cluster/world.js";
import type { Statement } from "../../emulator/hiveql/ast/statement.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { Actor } from "./actor.js";
import { ClusterHistory } from "./cluster-history.js";
import { Locations } from "./locations.js";

interface RunningStatement {
  readonly sql: string;
  isLoad?: boolean;
  /** For a statement that may remove data files: how it does, and the cluster that runs it. */
  removal?: Removal;
}

export interface Removal {
  readonly by: "deleting" | "writing";
  readonly on: string;
}

function wayOfRemoving(statement: Statement): Removal["by"] | undefined {
  switch (statement.kind) {
    case "alter-table":
      return statement.change.kind === "drop-partitions" ? "deleting" : undefined;
    case "drop-database":
    case "drop-table":
    case "truncate":
      return "deleting";
    case "insert":
    case "multi-insert":
    case "insert-directory":
    case "load-data":
      return "writing";
    default:
      return undefined;
  }
}

export class History implements Actor {
  private readonly clusters = new Map<string, ClusterHistory>();
  private readonly statements = new Map<number, RunningStatement>();
  /** The processes that have ended since the last step, and still have a statement. */
  private readonly ended = new Set<number>();

  /** The world must be new, since the history cannot recover what happened before it listened. */
  constructor(private readonly world: World) {
    const locations = new Locations();
    world.fileObservers.push((fileSystem, path) => locations.changed(fileSystem, path));
    for (const [name, cluster] of world.clusters) {
      this.clusters.set(name, new ClusterHistory(cluster, locations, this));
      cluster.statementObservers.push((parsed) => {
        const by = wayOfRemoving(parsed);
        if (by && this.statement) this.statement.removal = { by, on: name };
      });
    }
    world.sim.listeners.push((event) => this.hear(event));
    world.sim.endListeners.push(({ id }) => {
      if (this.statements.has(id)) this.ended.add(id);
    });
  }

  get process(): number | undefined {
    return this.world.sim.currentId;
  }

  sqlOf(process: number | undefined): string | undefined {
    return this.statements.get(process ?? -1)?.sql;
  }

  get statement(): RunningStatement | undefined {
    return this.statements.get(this.process ?? -1);
  }

  get isLoading(): boolean {
    return this.statements.get(this.process ?? -1)?.isLoad === true;
  }

  all(): Iterable<ClusterHistory> {
    return this.clusters.values();
  }

  of(clusterName: string): ClusterHistory {
    return this.clusters.get(clusterName) as ClusterHistory;
  }

  /** Call it between steps. */
  catchUp(): void {
    for (const process of this.ended) this.endStatement(process, false);
    this.ended.clear();
    for (const cluster of this.clusters.values()) cluster.catchUp();
  }

  private hear(event: TraceEvent): void {
    const { process, cluster } = event;
    if (process !== undefined && event.type === "statement") {
      this.endStatement(process, false);
      this.statements.set(process, { sql: event.sql });
    } else if (event.type === "load-started") {
      const statement = this.statements.get(process ?? -1);
      if (statement) statement.isLoad = true;
    } else if (process !== undefined && (event.type === "statement-failed" || event.type === "killed")) {
      this.endStatement(process, true);
    } else if (cluster !== undefined) {
      this.clusters.get(cluster)?.hear(event);
    }
  }

  private endStatement(process: number, hasFailed: boolean): void {
    this.statements.delete(process);
    for (const cluster of this.clusters.values()) cluster.statementEnded(process, hasFailed);
  }
}
