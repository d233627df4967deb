// Runs every invariant on every link: at each point of a load, at its end, and after each step.
import type { World } from "../../emulator/cluster/world.js";
import type { TraceEvent } from "../../sim/trace.js";
import { type Discard, discardsOf, withDroppedTables } from "../compare/discards.js";
import { type Exposure, exposureOf } from "../compare/exposure.js";
import { History } from "../history/history.js";
import type { Link } from "../links/link.js";
import { type Failback, Links, type Load } from "../links/links.js";
import { type CheckCount, Verdicts } from "../verdicts/verdicts.js";
import type { Checker, Violation } from "../verdicts/violation.js";
import type { LinkCheck } from "./check.js";
import { committedOnly } from "./committed-only.js";
import { Contained } from "./contained.js";
import { Converges } from "./converges/converges.js";
import { durableWrites } from "./durable-writes.js";
import { monotonic } from "./monotonic.js";
import { noLeakedTxns } from "./no-leaked-txns.js";
import { plainWrites } from "./plain-writes.js";
import { PointInTime } from "./point-in-time.js";
import { readable } from "./readable.js";
import { silentMaintenance } from "./silent-maintenance.js";
import { stableReads } from "./stable-reads.js";
import { statisticsAnswers } from "./statistics-answers.js";
import { writeIds } from "./write-ids.js";

export class InvariantChecker implements Checker {
  readonly links: Links;
  private readonly failbacks: Failback[] = [];
  private readonly history: History;
  private readonly verdicts = new Verdicts();
  private readonly contained: Contained;
  private readonly checks = new WeakMap<Link, readonly LinkCheck[]>();
  private readonly clusterChecks: (() => void)[] = [];

  /** The world must be new. */
  constructor(world: World) {
    this.history = new History(world);
    this.links = new Links(world, this.history);
    this.contained = new Contained(this.links, this.verdicts.of("contained"));
    world.sim.listeners.push((event) => this.hear(event));
    for (const [name, cluster] of world.clusters) {
      this.clusterChecks.push(durableWrites(this.history.of(name), this.verdicts.of("write-ids"), this.links));
      cluster.readObservers.push(stableReads(this.history.of(name), this.verdicts.of("stable-reads"), this.links));
      cluster.statisticsObservers.push(
        statisticsAnswers(this.history.of(name), this.verdicts.of("stable-reads"), this.links),
      );
      cluster.plainWriteObservers.push(plainWrites(this.history.of(name), this.verdicts.of("plain-writes")));
      cluster.maintenanceObservers.push(silentMaintenance(this.history.of(name), this.verdicts, this.links));
    }
  }

  afterStep(): readonly Violation[] {
    this.history.catchUp();
    this.contained.look();
    for (const link of this.links.all()) for (const check of this.look(link)) check.afterStep?.();
    for (const link of this.links.takeDropped()) for (const check of this.checks.get(link) ?? []) check.afterDrop?.();
    for (const check of this.clusterChecks) check();
    return this.verdicts.endStep();
  }

  counts(): readonly CheckCount[] {
    return this.verdicts.counts;
  }

  /** What a failover would lose now, or has left behind, for each link that is not in step. Call it between steps. */
  exposures(): Exposure[] {
    this.history.catchUp();
    return [...this.links.all(), ...this.links.failedOver()].map(exposureOf).filter(({ losses }) => losses.length > 0);
  }

  /** What the fail-backs of the run have overwritten or dropped. Call it between steps. */
  discards(): Discard[] {
    this.history.catchUp();
    return [...this.failbacks, ...this.links.failbacksByDrop().map(withDroppedTables)].flatMap(discardsOf);
  }

  private hear(event: TraceEvent): void {
    const load = this.links.hear(event);
    if (!load || (event.type !== "point" && event.type !== "load-finished")) return;
    this.verdicts.point = event.type === "point" ? event.point : undefined;
    load.replica.catchUp();
    this.contained.look();
    const checks = load.links.flatMap((link) => (this.links.isLive(link) ? this.look(link) : []));
    if (event.type === "load-finished") this.afterLoad(load, checks);
    this.verdicts.point = undefined;
  }

  private afterLoad(load: Load, checks: readonly LinkCheck[]): void {
    this.contained.afterLoad(load);
    if (!load.dump) this.verdicts.of("converges").skipped("unknown-dump");
    for (const check of checks) check.afterLoad?.();
    this.failbacks.push(...this.links.takeFailbacks(load).map(withDroppedTables));
    this.links.afterLoad(load);
  }

  private look(link: Link): readonly LinkCheck[] {
    if (link.isFailingBack) {
      this.verdicts.of("point-in-time").skipped("turning-round");
      return [];
    }
    const checks = this.checks.get(link) ?? this.attach(link);
    const changes = link.takeChanges();
    for (const check of checks) check.look?.(changes);
    return checks;
  }

  private attach(link: Link): readonly LinkCheck[] {
    const { verdicts } = this;
    const pointInTime = new PointInTime(link, verdicts.of("point-in-time"));
    const checks = [
      readable(link, verdicts.of("readable")),
      committedOnly(link, verdicts.of("committed-only")),
      pointInTime,
      monotonic(link, verdicts.of("monotonic"), pointInTime),
      new Converges(link, verdicts.of("converges")),
      writeIds(link, verdicts.of("write-ids")),
      noLeakedTxns(link, verdicts.of("no-leaked-txns")),
    ];
    this.checks.set(link, checks);
    return checks;
  }
}
