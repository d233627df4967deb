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
import { type Exposure, exposureOf } from "./exposure.js";
import { History } from "./history/history.js";
import type { Link } from "./link.js";
import { Links } from "./links.js";
import { type CheckCount, Verdicts } from "./verdicts.js";
import type { Checker, Violation } from "./violation.js";

export class InvariantChecker implements Checker {
  readonly links: Links;
  private readonly history: History;
  private readonly checks = new WeakMap<Link, readonly LinkCheck[]>();
  private readonly verdicts = new Verdicts();
  private reports = 0;
  private readonly report: Report = (violation) =>
    this.verdicts.of(violation.invariant).violated(String(this.reports++), () => violation);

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
    return this.verdicts.endStep();
  }

  counts(): readonly CheckCount[] {
    return this.verdicts.counts;
  }

  /** What a failover would lose now, for each replica that is not in step. Call it between steps. */
  exposures(): Exposure[] {
    this.history.catchUp();
    return this.links
      .all()
      .map(exposureOf)
      .filter(({ losses }) => losses.length > 0);
  }

  private hear(event: TraceEvent): void {
    const load = this.links.hear(event);
    if (!load || (event.type !== "point" && event.type !== "load-finished")) return;
    this.verdicts.point = event.type === "point" ? event.point : undefined;
    load.replica.catchUp();
    for (const link of load.links) {
      if (!this.links.isLive(link)) continue;
      const checks = this.look(link);
      if (event.type === "load-finished") for (const check of checks) check.afterLoad?.(load.dump);
    }
    this.verdicts.point = undefined;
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
      converges(link, report, this.links, this.verdicts.of("converges")),
      writeIds(link, report),
      noLeakedTxns(link, report),
    ];
    this.checks.set(link, checks);
    return checks;
  }
}
