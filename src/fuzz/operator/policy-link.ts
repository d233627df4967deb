// A link that a policy feeds.

import { OVERLAP, type Policy } from "../../replicator/policy/policy.js";
import type { PointName } from "../../scenario/format/points.js";
import { formatDuration } from "../../sim/duration.js";
import type { Manner } from "../cases/actions.js";
import { DATABASE, REPLICA, retentionMsOf, SOURCE } from "../cases/setup.js";
import { Link } from "./link.js";
import { quoted } from "./mishaps.js";
import type { Step } from "./stage.js";

/** Longer than a dump can wait for older transactions in all its attempts. */
const MAX_WAITS = 30;

export class PolicyLink extends Link {
  /** The keys that the policy has been given. */
  private given: Step = {};
  private isWindingUp = false;
  private hasNewScope = false;

  get isBusy(): boolean {
    return this.policy?.activeProcess !== undefined;
  }

  points(): readonly PointName[] {
    const { isBootstrapped } = this;
    const { tables, exclude } = this.scope;
    const mayBootstrap = this.hasNewScope || !this.isSettled || tables !== undefined || exclude !== undefined;
    const of = (isBootstrap: boolean): PointName[] => [
      ...this.dumpPoints(isBootstrap, mayBootstrap),
      ...this.loadPoints(isBootstrap, mayBootstrap),
    ];
    return isBootstrapped ? of(false) : [...of(true), ...this.dumpPoints(true, true), ...of(false)];
  }

  override edit(): void {
    this.hasNewScope = true;
    if (this.policy) this.configure();
  }

  override suspend(): boolean {
    return this.policy?.state === "active" && this.stage.run({ suspend: this.name });
  }

  catchUp(): boolean {
    this.isWindingUp = true;
    this.edit();
    for (let waits = 0; this.isBusy && waits < MAX_WAITS; waits++) this.stage.run({ advance: "10m" });
    // A follower's scheduled run, which may be waiting for a transaction, holds a rebuild up.
    for (let waits = 0; this.needsRebuild && !this.rebuild() && waits < MAX_WAITS; waits++) {
      if (!this.followers.some(({ isBusy }) => isBusy)) break;
      this.stage.run({ advance: "10m" });
    }
    return !this.needsRebuild && this.prepare() && this.configure() && this.run({});
  }

  protected step(action: Manner): boolean {
    // A run that overlaps another is skipped, which needs no background step.
    if (this.configure()) this.run(this.isBusy ? {} : action);
    return true;
  }

  protected forget(): void {
    if (this.policy?.state === "needs-admin") {
      this.stage.run({ resume: this.name });
      if (this.options.scheduled) this.suspend();
    }
  }

  private get policy(): Policy | undefined {
    return this.stage.runner.policies.find(({ name }) => name === this.name);
  }

  private run(manner: Manner): boolean {
    const { stage, name } = this;
    if (this.policy?.state === "suspended") stage.run({ resume: name });
    const isDisturbed = stage.watchForDisturbance();
    return stage.run(
      { replicate: name },
      {
        points: () => this.points(),
        explain: (error) => quoted(error, OVERLAP) ?? this.explain(error, isDisturbed()),
        end: (_, succeeded) => {
          if (succeeded) this.hasNewScope = false;
        },
      },
      manner,
    );
  }

  /** Creates the policy, or gives it the keys that have changed. Tells whether it has them all. */
  private configure(): boolean {
    const wanted = this.keys();
    const changed = Object.keys(wanted).filter(
      (key) => JSON.stringify(wanted[key]) !== JSON.stringify(this.given[key]),
    );
    if (changed.length === 0) return true;
    const step = { policy: this.name, ...Object.fromEntries(changed.map((key) => [key, wanted[key] ?? null])) };
    if (!this.stage.run(step)) return false;
    this.given = wanted;
    return true;
  }

  private keys(): Step {
    const { route, options, scope, isWindingUp } = this;
    const settings = {
      ...(options.moveOptimization && { "hive.repl.enable.move.optimization": "true" }),
      ...(options.breaks === "switch-left-on" &&
        scope.externalTables && { "hive.repl.bootstrap.external.tables": "true" }),
    };
    return {
      database: route.database,
      from: route.from === SOURCE ? undefined : route.from,
      to: route.to === REPLICA ? undefined : route.to,
      into: route.into === DATABASE && route.database === DATABASE ? undefined : route.into,
      tables: scope.tables,
      exclude: scope.exclude,
      every: options.scheduled && !isWindingUp ? formatDuration(retentionMsOf(options) / 2) : undefined,
      retries: options.retries,
      "max-events": isWindingUp ? undefined : options.maxEvents,
      with: Object.keys(settings).length > 0 ? settings : undefined,
      "external-tables": scope.externalTables,
      "external-base-dir": scope.externalTables && options.externalBaseDir,
    };
  }
}
