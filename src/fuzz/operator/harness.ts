// Runs the operator's steps, keeps them as a script, and ends the run at its first finding.

import type { Cluster } from "../../emulator/cluster/cluster.js";
import { eventRetentionMs } from "../../emulator/metastore/events/event-log.js";
import type { Result } from "../../emulator/values/result.js";
import type { Capabilities } from "../../emulator/versions/capabilities.js";
import type { Quirk } from "../../emulator/versions/quirks.js";
import type { StepError, StepOutcome } from "../../scenario/format/outcome.js";
import { assertWithinLimits } from "../../scenario/format/outcome.js";
import { escapeVariables } from "../../scenario/format/variables.js";
import { StepRunner } from "../../scenario/run/step-runner.js";
import type { Process } from "../../sim/process.js";
import type { Simulation } from "../../sim/simulation.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { ExecutionMode, StepFailpoint } from "../cases/actions.js";
import { DATABASE, headerOf, type RunSetup, SOURCE } from "../cases/setup.js";
import type { Home } from "../cases/start.js";
import { countEvent, emptyCoverage, type FuzzCoverage } from "../results/coverage.js";
import { FindingError, findingOfError, findingOfFailure } from "../results/finding.js";
import { type ExpectedError, FaultLog, refusalOf } from "./fault-log.js";
import type { Site } from "./statements/planned.js";

export type ScriptStep = Record<string, unknown>;

export interface WorkEnding {
  /** The step that received the result: the work's own, or its `continue`. Expectations can be added to it. */
  readonly step: ScriptStep;
  readonly result?: Result;
  readonly error?: StepError;
}

/** How the operator follows one step's work, which may end later in the background. */
export interface WorkHandler {
  readonly save?: string;
  /** The points at which the work can be held. */
  readonly points?: () => readonly StepFailpoint["at"][];
  /** Accounts for a failure that no fault, outage or abort has caused. */
  explain?(error: StepError): ExpectedError | undefined;
  /** Called when the work ends. With neither a result nor an error, the work was killed. */
  end?(ending: WorkEnding, succeeded: boolean): void;
}

/** A background step whose result no `continue` has collected yet. */
export interface BackgroundTask {
  readonly name: string;
  readonly on: string;
  readonly handler: WorkHandler;
  readonly startedAt: number;
  readonly process: Process | undefined;
  /** The process that the step's hold has caught, which may be a daemon. */
  caught?: Process;
}

export class Harness {
  readonly script: ScriptStep[] = [];
  /** Steps that change nothing. */
  readonly idleSteps = new Set<ScriptStep>();
  readonly coverage: FuzzCoverage = emptyCoverage();
  /** In the order in which they last acted. */
  readonly actedQuirks = new Set<Quirk>();
  /** The quirks that are off, and would have acted. */
  readonly dormantQuirks = new Set<Quirk>();
  readonly tasks = new Map<string, BackgroundTask>();
  readonly faultLog = new FaultLog();
  readonly runner: StepRunner;
  readonly sim: Simulation;
  readonly home: Home;
  /** What happened in the user's scenario, before the operator took over. */
  readonly past: TraceEvent[] = [];

  /** The cluster of a step that has no `on`. */
  private readonly firstCluster: string;
  private readonly executed: ScriptStep[] = [];
  private lastHeld: Process | undefined;

  constructor(readonly setup: RunSetup) {
    const header = headerOf(setup);
    this.runner = new StepRunner(header, { onTrace: (event) => this.onTrace(event) });
    this.sim = this.runner.world.sim;
    this.home = setup.home ?? { cluster: SOURCE, database: DATABASE };
    this.firstCluster = header.clusters[0]?.name ?? SOURCE;
  }

  /** Runs the user's scenario, if there is one. Its expectations may fail while quirks are switched off for a test. */
  runStart(): void {
    const { listeners } = this.sim;
    const record = (event: TraceEvent): void => void this.past.push(event);
    listeners.push(record);
    for (const step of this.setup.start?.steps ?? []) {
      this.executed.push({});
      this.runner.execute(step);
    }
    listeners.splice(listeners.indexOf(record), 1);
  }

  get source(): Cluster {
    return this.cluster(this.home.cluster);
  }

  get site(): Site {
    return { cluster: this.source, database: this.home.database, serial: this.stepCount };
  }

  /** The value of `on` for a step on that cluster. */
  placed(cluster: string): string | undefined {
    return cluster === this.firstCluster ? undefined : cluster;
  }

  /** How long the cluster keeps both its events and its change management files. */
  retentionMs(name: string): number {
    const cluster = this.cluster(name);
    return Math.min(eventRetentionMs(cluster), cluster.conf.durationMs("hive.repl.cm.retain"));
  }

  /** Includes the steps of the user's scenario. */
  get stepCount(): number {
    return this.executed.length;
  }

  cluster(name: string): Cluster {
    return this.runner.world.cluster(name);
  }

  capabilities(name: string): Capabilities {
    return this.cluster(name).capabilities;
  }

  /** Accounts for a statement that one of the user's tables or settings refuses. */
  usersRefusalOf(error: StepError, isDdl?: boolean): ExpectedError | undefined {
    const { start } = this.setup;
    const known = start?.refusals.find((reason) => error.message.includes(reason));
    return known === undefined ? start && refusalOf(error, isDdl) : escapeVariables(known);
  }

  /** Call it before a step. The returned function tells whether other steps have run since, or time has passed. */
  watchForDisturbance(): () => boolean {
    const { stepCount } = this;
    const { elapsedMs } = this.runner;
    return () => this.stepCount > stepCount + 1 || this.runner.elapsedMs > elapsedMs;
  }

  /** Tells whether the statement succeeded. */
  sql(sql: string, on: string, handler?: WorkHandler, mode?: ExecutionMode): boolean {
    // Only a statement on a named connection passes `server.reply`.
    const isClient = mode?.hold?.at === "server.reply" || mode?.fault?.at === "server.reply";
    const connection = isClient ? `client${this.stepCount}` : undefined;
    return this.run(withKeys({ sql }, { on: this.placed(on), connection }), handler, mode);
  }

  /** Tells whether the step succeeded. A background step gives false, because it has not ended. */
  run(action: ScriptStep, handler: WorkHandler = {}, { as, hold, fault }: ExecutionMode = {}): boolean {
    const startedAt = this.faultLog.clock;
    if (as === undefined || this.tasks.has(as)) {
      const step = withKeys(action, { fault: failpointData(fault), save: handler.save });
      return this.conclude(step, this.execute(step), handler, startedAt);
    }
    const step = withKeys(action, { as, hold: failpointData(hold), fault: failpointData(fault) });
    this.assertSound(this.execute(step));
    const process = this.sim.live.find(({ name }) => name === as);
    this.tasks.set(as, {
      name: as,
      on: String(action.on ?? this.firstCluster),
      handler,
      startedAt,
      process,
      caught: this.lastHeld,
    });
    return false;
  }

  isHeld({ process, caught }: BackgroundTask): boolean {
    if (caught?.state === "held") return true;
    return process !== undefined && this.sim.live.some((live) => live.state === "held" && live.isWithin(process));
  }

  isOver({ process, caught }: BackgroundTask): boolean {
    return !process?.alive && caught?.state !== "held";
  }

  resume(task: BackgroundTask, { hold, fault }: ExecutionMode = {}): void {
    const step = withKeys({ continue: task.name }, { hold: failpointData(hold), fault: failpointData(fault) });
    if (!hold && task.handler.save) step.save = task.handler.save;
    if (this.isOver(task)) this.idleSteps.add(step);
    let outcome = this.execute(step);
    task.caught = this.lastHeld;
    const lostHold = outcome.failures.some(
      ({ kind, path }) => kind === "unreached" && path[1] !== outcome.path[1] && path[2] === "hold",
    );
    if (step.hold || lostHold) {
      this.assertSound(outcome);
      if (!lostHold) return;
      // The step only found that an earlier hold is never reached, and that hold has left the script. So the step is
      // run again, and the script keeps only the second try.
      this.script.pop();
      this.resume(task, { hold, fault });
      return;
    }
    // A `continue` that reports an unreached hold or fault collects no result. The script no longer has that hold or
    // fault, so there the step does collect. It is run again here to get the same result.
    if (outcome.failures.some(({ kind }) => kind === "unreached")) {
      this.assertSound(outcome);
      if (task.handler.save) step.save = task.handler.save;
      outcome = this.execute(withKeys({ continue: task.name }, { save: step.save }));
      this.script.pop();
    }
    this.tasks.delete(task.name);
    this.conclude(step, outcome, task.handler, task.startedAt);
  }

  kill(task: BackgroundTask): void {
    const step = { kill: task.name };
    this.run(step);
    this.tasks.delete(task.name);
    task.handler.end?.({ step }, false);
  }

  collectEnded(): void {
    for (const task of this.tasks.values()) if (this.isOver(task)) this.resume(task);
  }

  /** Continues background steps to their end. Held ones go first, as the others may be waiting for them. */
  finishTasks(matches: (task: BackgroundTask) => boolean = () => true): void {
    for (;;) {
      const left = [...this.tasks.values()].filter(matches);
      const next = left.find((task) => this.isHeld(task)) ?? left[0];
      if (!next) return;
      this.resume(next);
    }
  }

  close(): void {
    try {
      this.removeUnreached(this.runner.finish());
    } catch {
      // A background step has ended in a bug, which the run has reported already.
    } finally {
      this.runner.close();
    }
  }

  private onTrace(event: TraceEvent): void {
    countEvent(this.coverage, event);
    this.faultLog.onTrace(event);
    if (event.type === "held") this.lastHeld = this.sim.current;
    else if (event.type === "quirk") {
      const quirks = event.acted ? this.actedQuirks : this.dormantQuirks;
      quirks.delete(event.quirk);
      quirks.add(event.quirk);
    }
  }

  private execute(step: ScriptStep): StepOutcome {
    this.script.push(step);
    this.executed.push(step);
    this.lastHeld = undefined;
    const outcome = this.runner.execute(step);
    assertWithinLimits(outcome);
    this.removeUnreached(outcome.failures);
    return outcome;
  }

  /** Removes each hold or fault that was never reached from its step, since it would fail the saved scenario. */
  private removeUnreached(failures: StepOutcome["failures"]): void {
    for (const { kind, path } of failures) {
      if (kind === "unreached") delete this.executed[Number(path[1])]?.[String(path[2])];
    }
  }

  private conclude(step: ScriptStep, outcome: StepOutcome, handler: WorkHandler, startedAt: number): boolean {
    const { result, error } = outcome;
    if (error) {
      const isAccident = error.kind === "syntax" || error.kind === "deadlock";
      const reason = isAccident ? undefined : (this.faultLog.explain(error, startedAt) ?? handler.explain?.(error));
      if (reason === undefined) throw new FindingError(findingOfError(error.message));
      delete step.save;
      step.error = reason;
      // The runner does not report a fault as unreached if the step failed before its point.
      if ("continue" in step === false && !this.faultLog.hasFaulted(startedAt)) delete step.fault;
    }
    this.assertSound(outcome);
    handler.end?.({ step, result, error }, !error);
    return !error;
  }

  private assertSound({ failures }: StepOutcome): void {
    const failure = failures.find(({ kind }) => kind === "invariant" || kind === "mistake");
    if (failure) throw new FindingError(findingOfFailure(failure));
  }
}

/** Adds the keys of `more` that have a value, so that the script holds no empty keys. */
export function withKeys(step: ScriptStep, more: ScriptStep): ScriptStep {
  const all = { ...step };
  for (const key in more) if (more[key] !== undefined) all[key] = more[key];
  return all;
}

/** As a scenario writes it: the point's name alone, if there is nothing more to say. */
function failpointData(failpoint: StepFailpoint | undefined): unknown {
  if (!failpoint) return undefined;
  const { at } = failpoint;
  const full = withKeys(
    { at },
    { table: failpoint.table, nth: failpoint.nth, kind: failpoint.kind, times: failpoint.times },
  );
  return Object.keys(full).length === 1 ? at : full;
}
