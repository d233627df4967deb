// Describes all clusters at one moment, for the timeline to draw. It must not change the run, so it opens no
// transaction and reads files through the inspector.
import type { World } from "../../emulator/cluster/world.js";
import { describeDifference, kindOfDifference } from "../../invariants/snapshot/difference.js";
import type { TableSnapshot } from "../../invariants/snapshot/snapshot.js";
import type { Process } from "../../sim/process.js";
import type { TraceEvent } from "../../sim/trace.js";
import { ClusterSnapshotter } from "./cluster-snapshotter.js";
import type { ClusterView, DifferenceView, LinkView, WaitView, WorldView } from "./recording.js";

const MAX_DIFFERING_ROWS = 20;
const MAX_WAITS = 12;

type LinkRoute = Omit<LinkView, "name" | "differences">;

interface Comparison {
  /** Changes when either table does. */
  readonly cacheKey: string;
  readonly difference: DifferenceView | undefined;
}

function rootOf(process: Process): Process {
  return process.parent ? rootOf(process.parent) : process;
}

export class WorldSnapshotter {
  private readonly clusters: ReadonlyMap<string, ClusterSnapshotter>;
  private readonly links = new Map<string, { route: LinkRoute; comparisons: Map<string, Comparison> }>();
  private readonly backgroundNames = new Set<string>();
  /** The process that began each open transaction, by cluster and id. */
  private readonly openers = new Map<string, number | undefined>();

  constructor(private readonly world: World) {
    this.clusters = new Map([...world.clusters].map(([name, cluster]) => [name, new ClusterSnapshotter(cluster)]));
  }

  /** From now on, each view compares the route's two databases. Links are listed in the order of their last load. */
  link(route: LinkRoute): void {
    this.unlink(route.to, route.into);
    this.links.set(`${route.to}.${route.into}`, { route, comparisons: new Map() });
  }

  unlink(cluster: string, database: string): void {
    this.links.delete(`${cluster}.${database}`);
  }

  /** Registers a step's `as`. The step's process will have that name. */
  expectBackground(name: string): void {
    this.backgroundNames.add(name);
  }

  /** The background step that a process works for, if any. */
  backgroundOf(process: Process): string | undefined {
    const { name, daemon } = rootOf(process);
    return !daemon && this.backgroundNames.has(name) ? name : undefined;
  }

  /** `event` is the trace event that is being emitted, if any. */
  take(event?: TraceEvent): WorldView {
    if (event?.type === "txn") {
      const key = `${event.cluster} ${event.txnId}`;
      if (event.state === "open") this.openers.set(key, event.process);
      else this.openers.delete(key);
    }
    // The scheduler emits `killed` just before it ends the process, so the process still looks alive here.
    const dying = event?.type === "killed" ? event.process : undefined;
    const clusters = [...this.clusters.values()].map((snapshotter) => snapshotter.take());
    return {
      clusters: dying === undefined ? clusters : clusters.map((cluster) => this.withoutHeartbeatsOf(cluster, dying)),
      links: [...this.links].map(([name, { route, comparisons }]) => ({
        name,
        ...route,
        differences: this.compare(route, comparisons),
      })),
      waits: this.waits(event).filter(({ id }) => id !== dying),
    };
  }

  private withoutHeartbeatsOf(cluster: ClusterView, process: number): ClusterView {
    const txns = cluster.txns.map((txn) =>
      this.openers.get(`${cluster.name} ${txn.id}`) === process ? { ...txn, isBeating: false } : txn,
    );
    return { ...cluster, txns };
  }

  private compare({ from, database, to, into }: LinkRoute, comparisons: Map<string, Comparison>): DifferenceView[] {
    const [source, replica] = [this.clusters.get(from)?.tablesOf(database), this.clusters.get(to)?.tablesOf(into)];
    return [...new Set([...(source?.keys() ?? []), ...(replica?.keys() ?? [])])].flatMap((name) => {
      const [expected, actual] = [source?.get(name), replica?.get(name)];
      let comparison = comparisons.get(name);
      const cacheKey = `${cacheKeyOf(expected)} ${cacheKeyOf(actual)}`;
      if (comparison?.cacheKey !== cacheKey) {
        comparison = { cacheKey, difference: differenceOf(name, expected, actual) };
        comparisons.set(name, comparison);
      }
      return comparison.difference ?? [];
    });
  }

  private waits(event: TraceEvent | undefined): WaitView[] {
    const { live } = this.world.sim;
    const parents = new Set(live.map(({ parent }) => parent));
    const waits = live.flatMap((process) => {
      // The scheduler emits `held` and `waiting` just before it changes the process's state.
      const announced = event?.process === process.id ? event : undefined;
      const heldAt = announced?.type === "held" ? announced.point : process.heldAt?.name;
      let waitsFor = process.state === "waiting" && !parents.has(process) ? process.waitsFor : undefined;
      if (announced?.type === "waiting") waitsFor = announced.waitsFor;
      if (heldAt === undefined && waitsFor === undefined) return [];
      const root = rootOf(process);
      return {
        id: process.id,
        cluster: process.host,
        text: `${root.name} ${heldAt === undefined ? `waits for ${waitsFor}` : `is held at ${heldAt}`}`,
        background: this.backgroundOf(process),
      };
    });
    return waits.slice(0, MAX_WAITS);
  }
}

function cacheKeyOf(table: TableSnapshot | undefined): string {
  return table ? `${table.rowsFingerprint} ${table.partitionsFingerprint} ${table.columns}` : "";
}

function differenceOf(name: string, expected?: TableSnapshot, actual?: TableSnapshot): DifferenceView | undefined {
  const kind = kindOfDifference(expected, actual);
  if (!kind) return undefined;
  const { predicate, rows } = describeDifference(kind, expected, actual);
  return {
    name,
    predicate,
    missing: rows?.missing.slice(0, MAX_DIFFERING_ROWS) ?? [],
    unexpected: rows?.unexpected.slice(0, MAX_DIFFERING_ROWS) ?? [],
  };
}
