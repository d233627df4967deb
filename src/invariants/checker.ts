// Runs every invariant on every link: at each point of a load, at its end, and after each step.
import type { World } from "../emulator/world.js";
import type { TraceEvent } from "../sim/trace.js";
import type { LinkCheck, Report } from "./checks/check.js";
import { committedOnly } from "./checks/committed-only.js";
import { converges } from "./checks/converges.js";
import { monotonic } from "./checks/monotonic.js";
import { noLeakedTxns } from "./checks/no-leaked-txns.js";
import { PointInTime } from "./checks/point-in-time.js";
import { readable } from "./checks/readable.js";
import { stableReads } from "./checks/stable-reads.js";
import { writeIds } from "./checks/write-ids.js";
import { History } from "./history/history.js";
import type { Link } from "./link.js";
import { Links } from "./links.js";
import type { Checker, Violation } from "./violation.js";

export class InvariantChecker implements Checker {
  readonly links: Links;
  private readonly history: History;
  private readonly checks = new WeakMap<Link, readonly LinkCheck[]>();
  private violations: Violation[] = [];
  private point: string | undefined;
  private readonly report: Report = (violation) => this.violations.push({ ...violation, point: this.point });

  /** The world must be new. */
  constructor(world: World) {
    this.history = new History(world);
    this.links = new Links(world, this.history);
    world.sim.listeners.push((event) => this.hear(event));
    for (const [name, cluster] of world.clusters) {
      cluster.readObservers.push(stableReads(this.history.of(name), this.report, this.links));
    }
  }

  afterStep(): readonly Violation[] {
    this.history.catchUp();
    for (const link of this.links.all()) for (const check of this.look(link)) check.afterStep?.();
    const { violations } = this;
    this.violations = [];
    return violations;
  }

  private hear(event: TraceEvent): void {
    const load = this.links.hear(event);
    if (!load || (event.type !== "point" && event.type !== "load-finished")) return;
    this.point = event.type === "point" ? event.point : undefined;
    load.replica.catchUp();
    for (const link of load.links) {
      if (!this.links.isLive(link)) continue;
      const checks = this.look(link);
      if (event.type === "load-finished") for (const check of checks) check.afterLoad?.(load.dump);
    }
    this.point = undefined;
  }

  private look(link: Link): readonly LinkCheck[] {
    const checks = this.checks.get(link) ?? this.attach(link);
    const changes = link.takeChanges();
    for (const check of checks) check.look?.(changes);
    return checks;
  }

  private attach(link: Link): readonly LinkCheck[] {
    const { report } = this;
    const pointInTime = new PointInTime(link, report);
    const checks = [
      readable(link, report),
      committedOnly(link, report),
      pointInTime,
      monotonic(link, report, pointInTime),
      converges(link, report, this.links),
      writeIds(link, report),
      noLeakedTxns(link, report),
    ];
    this.checks.set(link, checks);
    return checks;
  }
}
