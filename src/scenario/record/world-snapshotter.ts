// Describes all clusters at one moment, for the timeline to draw. It must not change the run, so it opens no
// transaction and reads files through the inspector.
import { History } from "../../invariants/history/history.js";
import type { CheckCount } from "../../invariants/verdicts/verdicts.js";
import type { Process } from "../../sim/process.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { ObservedRun } from "../summary/observed-run.js";
import { ClusterSnapshotter } from "./cluster-snapshotter.js";
import { Conditions } from "./conditions.js";
import { LinkSnapshotter } from "./link-snapshotter.js";
import type { CheckView, ClusterView, WaitView, WorldView } from "./recording.js";

const MAX_WAITS = 12;

function hasLiveChild({ children }: Process): boolean {
  return [...children].some(({ alive }) => alive);
}

export class WorldSnapshotter {
  /** It is not the checker's, which may catch up only at points and between steps. */
  private readonly history: History;
  private readonly clusters: ReadonlyMap<string, ClusterSnapshotter>;
  private readonly links: LinkSnapshotter;
  private readonly conditions: Conditions;
  private readonly backgroundNames = new Set<string>();
  /** The process that began each open transaction, by cluster and id. */
  private readonly openers = new Map<string, number | undefined>();
  /** Of the latest step. */
  private action = "";

  /** The run must not have begun. */
  constructor(private readonly run: ObservedRun) {
    const { world, invariants } = run;
    this.history = new History(world);
    this.clusters = new Map(
      [...world.clusters.keys()].map((name) => [name, new ClusterSnapshotter(this.history.of(name))]),
    );
    this.links = new LinkSnapshotter(invariants.links, this.clusters);
    this.conditions = new Conditions(run);
  }

  /** Registers a step's `as`. The step's process will have that name. */
  expectBackground(name: string): void {
    this.backgroundNames.add(name);
  }

  /** The background step that a process works for, if any. */
  backgroundOf(process: Process): string | undefined {
    const { name, daemon } = process.root;
    return !daemon && this.backgroundNames.has(name) ? name : undefined;
  }

  /** `event` is the trace event that is being emitted, if any. */
  take(event?: TraceEvent): WorldView {
    if (event?.type === "txn") {
      const key = `${event.cluster} ${event.txnId}`;
      if (event.state === "open") this.openers.set(key, event.process);
      else this.openers.delete(key);
    }
    this.catchUp(event);
    // The scheduler emits `killed` just before it ends the process, so the process still looks alive here.
    const dying = event?.type === "killed" ? event.process : undefined;
    const clusters = [...this.clusters.values()].map((snapshotter) => snapshotter.take());
    return {
      clusters: dying === undefined ? clusters : clusters.map((cluster) => this.withoutHeartbeatsOf(cluster, dying)),
      links: this.links.take(),
      conditions: this.conditions.take(event),
      checks: this.run.invariants.counts().map(checkViewOf),
      waits: this.waits(event).filter(({ id }) => id !== dying),
    };
  }

  private catchUp(event: TraceEvent | undefined): void {
    // The catalog tells of the tables that an edit has changed only after this event.
    if (event?.type === "metastore-changed") return;
    this.history.catchUp();
    if (event?.type === "step") this.action = event.action;
    // These steps change what write ids mean, with no event for each table.
    if (event || (this.action !== "upgrade" && this.action !== "quirks")) return;
    for (const cluster of this.history.all())
      for (const name of cluster.cluster.catalog.databases.names()) cluster.reread(name);
  }

  private withoutHeartbeatsOf(cluster: ClusterView, process: number): ClusterView {
    const txns = cluster.txns.map((txn) =>
      this.openers.get(`${cluster.name} ${txn.id}`) === process ? { ...txn, isBeating: false } : txn,
    );
    return { ...cluster, txns };
  }

  private waits(event: TraceEvent | undefined): WaitView[] {
    const waits: WaitView[] = [];
    for (const process of this.run.world.sim.live) {
      if (waits.length === MAX_WAITS) break;
      // The scheduler emits `held` and `waiting` just before it changes the process's state.
      const announced = event?.process === process.id ? event : undefined;
      const heldAt = announced?.type === "held" ? announced.point : process.heldAt?.name;
      let waitsFor = process.state === "waiting" && !hasLiveChild(process) ? process.waitsFor : undefined;
      if (announced?.type === "waiting") waitsFor = announced.waitsFor;
      if (heldAt === undefined && waitsFor === undefined) continue;
      waits.push({
        id: process.id,
        cluster: process.host,
        text: `${process.root.name} ${heldAt === undefined ? `waits for ${waitsFor}` : `is held at ${heldAt}`}`,
        background: this.backgroundOf(process),
      });
    }
    return waits;
  }
}

/** It leaves the counts out, since they change at nearly every point of a load. */
function checkViewOf({ invariant, held, violated, skipped }: CheckCount): CheckView {
  const verdict = violated > 0 ? "violated" : held > 0 ? "held" : "not checked";
  return { name: invariant, verdict, skipped: Object.keys(skipped).join(" ") };
}
