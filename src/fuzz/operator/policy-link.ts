// A link that a policy feeds.

import { LAST_REPL_ID } from "../../emulator/metastore/objects/repl-parameters.js";
import { OVERLAP, type Policy } from "../../replicator/policy/policy.js";
import type { PointName } from "../../scenario/format/points.js";
import { formatDuration } from "../../sim/duration.js";
import type { ExecutionMode } from "../cases/actions.js";
import { DATABASE, REPLICA, SOURCE } from "../cases/setup.js";
import { quoted } from "./fault-log.js";
import type { ScriptStep } from "./harness.js";
import { OperatedLink } from "./operated-link.js";

/** So many waits of ten minutes outlast a dump that waits for older transactions in all its attempts. */
const MAX_WAITS = 30;

export class PolicyLink extends OperatedLink {
  /** Its runs make a planned failover. */
  failsOver = false;
  /** The keys that the policy has been given. */
  protected given: ScriptStep = {};
  protected isCatchingUp = false;
  private hasNewScope = false;

  get isBusy(): boolean {
    return this.policy?.activeProcess !== undefined;
  }

  override get isScheduled(): boolean {
    return this.policy?.settings.everyMs !== undefined;
  }

  /** The last run succeeded with today's patterns, and the source keeps the last event of it for a while yet. */
  get canTurnRound(): boolean {
    const { harness, route } = this;
    const lastId = Number(this.replica?.parameters[LAST_REPL_ID] ?? 0);
    const [last] = harness.cluster(route.from).events.read(lastId - 1, lastId, 1);
    const isFresh =
      last !== undefined && harness.sim.nowMs - last.timeSeconds * 1000 < harness.retentionMs(route.from) / 2;
    return this.isSettled && isFresh && !this.hasNewScope && !this.needsRebuild && !this.isBusy;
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
    return this.policy?.state === "active" && this.harness.run({ suspend: this.name });
  }

  catchUp(): boolean {
    this.isCatchingUp = true;
    this.edit();
    // A follower's scheduled run holds a rebuild up, and its bootstrap forbids renames on this replica.
    const isAnyBusy = (): boolean => this.isBusy || this.followers.some(({ isBusy }) => isBusy);
    for (let waits = 0; isAnyBusy() && waits < MAX_WAITS; waits++) this.harness.run({ advance: "10m" });
    if (this.needsRebuild) this.rebuild();
    return this.runNow({});
  }

  /** Tells whether the run succeeded. */
  runNow(mode: ExecutionMode): boolean {
    return !this.needsRebuild && this.prepare() && this.configure() && this.run(mode);
  }

  protected step(action: ExecutionMode): boolean {
    // A run that overlaps another is skipped, which needs no background step.
    if (this.configure()) this.run(this.isBusy ? {} : action);
    return true;
  }

  protected forget(): void {
    if (this.policy?.state === "needs-admin") {
      this.harness.run({ resume: this.name });
      if (this.isScheduled) this.suspend();
    }
  }

  protected get policy(): Policy | undefined {
    return this.harness.runner.policies.find(({ name }) => name === this.name);
  }

  private run(mode: ExecutionMode): boolean {
    const { harness, name } = this;
    if (this.policy?.state === "suspended") harness.run({ resume: name });
    const isDisturbed = harness.watchForDisturbance();
    return harness.run(
      { replicate: name },
      {
        points: () => this.points(),
        explain: (error) => quoted(error, OVERLAP) ?? this.explain(error, isDisturbed()),
        end: (_, succeeded) => {
          if (succeeded) this.hasNewScope = false;
        },
      },
      mode,
    );
  }

  /** Creates the policy, or gives it the keys that have changed. Tells whether that succeeded. */
  private configure(): boolean {
    const wanted = this.keys();
    const changed = Object.keys(wanted).filter(
      (key) => JSON.stringify(wanted[key]) !== JSON.stringify(this.given[key]),
    );
    if (changed.length === 0) return true;
    const entries = changed.map((key) => [key, wanted[key] ?? (key === "with" ? {} : null)]);
    const step = { policy: this.name, ...Object.fromEntries(entries) };
    if (!this.harness.run(step)) return false;
    this.given = wanted;
    return true;
  }

  protected keys(): ScriptStep {
    const { route, options, scope, isCatchingUp } = this;
    const settings = {
      ...(this.failsOver && { "hive.repl.failover.start": "true" }),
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
      every: options.scheduled && !isCatchingUp ? formatDuration(this.harness.retentionMs(route.from) / 2) : undefined,
      retries: options.retries,
      "max-events": isCatchingUp ? undefined : options.maxEvents,
      with: Object.keys(settings).length > 0 ? settings : undefined,
      "external-tables": scope.externalTables,
      "external-base-dir": scope.externalTables && options.externalBaseDir,
    };
  }
}
