// Runs the operator's steps, keeps them as a script, and ends the run at the first thing that is wrong.

import type { Cluster } from "../../emulator/cluster/cluster.js";
import type { Result } from "../../emulator/values/result.js";
import type { Capabilities } from "../../emulator/versions/capabilities.js";
import type { StepError, StepOutcome } from "../../scenario/format/outcome.js";
import { StepRunner } from "../../scenario/run/step-runner.js";
import type { Process } from "../../sim/process.js";
import type { Simulation } from "../../sim/simulation.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { Aim, Manner } from "../cases/actions.js";
import { clustersOf, type Setup, SOURCE } from "../cases/setup.js";
import { type Coverage, countEvent, emptyCoverage } from "../results/coverage.js";
import { Found, findingOfError, findingOfFailure } from "../results/finding.js";
import { Mishaps, type Reason } from "./mishaps.js";

export type Step = Record<string, unknown>;

export interface Ending {
  /** The step that took the result, to which expectations can be added. */
  readonly step: Step;
  readonly result?: Result;
  readonly error?: StepError;
}

/** The operator's interest in one piece of work. */
export interface Job {
  readonly save?: string;
  /** Where it can be held. */
  readonly points?: () => readonly Aim["at"][];
  /** Accounts for a failure that is no fault's, outage's or abort's doing. */
  explain?(error: StepError): Reason | undefined;
  /** Without a result or an error, it was killed. */
  end?(ending: Ending, succeeded: boolean): void;
}

/** A background step that has not been collected. */
export interface Task {
  readonly name: string;
  readonly on: string;
  readonly job: Job;
  readonly startedAt: number;
  readonly process: Process | undefined;
  /** What its hold has caught, which may be a daemon. */
  caught?: Process;
}

export class Stage {
  readonly script: Step[] = [];
  /** Steps that change nothing. */
  readonly idleSteps = new Set<Step>();
  readonly coverage: Coverage = emptyCoverage();
  readonly tasks = new Map<string, Task>();
  readonly mishaps = new Mishaps();
  readonly runner: StepRunner;
  readonly sim: Simulation;

  private readonly executed: Step[] = [];
  private lastHeld: Process | undefined;

  constructor(readonly setup: Setup) {
    this.runner = new StepRunner({ clusters: clustersOf(setup) }, { onTrace: (event) => this.hear(event) });
    this.sim = this.runner.world.sim;
  }

  get stepCount(): number {
    return this.executed.length;
  }

  cluster(name: string): Cluster {
    return this.runner.world.cluster(name);
  }

  capabilities(name: string): Capabilities {
    return this.cluster(name).capabilities;
  }

  /** Call it before a step. What it gives tells whether other steps have run since, or time has passed. */
  watchForDisturbance(): () => boolean {
    const { stepCount } = this;
    const { elapsedMs } = this.runner;
    return () => this.stepCount > stepCount + 1 || this.runner.elapsedMs > elapsedMs;
  }

  /** Tells whether it succeeded. */
  sql(sql: string, on: string, job?: Job, manner?: Manner): boolean {
    // Only a named connection passes that point.
    const isClient = manner?.hold?.at === "server.reply" || manner?.fault?.at === "server.reply";
    const connection = isClient ? `client${this.stepCount}` : undefined;
    return this.run(withKeys({ sql }, { on: on === SOURCE ? undefined : on, connection }), job, manner);
  }

  /** Tells whether it has succeeded, which a background step has not yet. */
  run(action: Step, job: Job = {}, { as, hold, fault }: Manner = {}): boolean {
    const startedAt = this.mishaps.clock;
    if (as === undefined || this.tasks.has(as)) {
      const step = withKeys(action, { fault: aimed(fault), save: job.save });
      return this.conclude(step, this.execute(step), job, startedAt);
    }
    const step = withKeys(action, { as, hold: aimed(hold), fault: aimed(fault) });
    this.assertSound(this.execute(step));
    const process = this.sim.live.find(({ name }) => name === as);
    this.tasks.set(as, { name: as, on: String(action.on ?? SOURCE), job, startedAt, process, caught: this.lastHeld });
    return false;
  }

  isHeld({ process, caught }: Task): boolean {
    if (caught?.state === "held") return true;
    return process !== undefined && this.sim.live.some((live) => live.state === "held" && live.isWithin(process));
  }

  isOver({ process, caught }: Task): boolean {
    return !process?.alive && caught?.state !== "held";
  }

  resume(task: Task, { hold, fault }: Manner = {}): void {
    const step = withKeys({ continue: task.name }, { hold: aimed(hold), fault: aimed(fault) });
    if (!hold && task.job.save) step.save = task.job.save;
    if (this.isOver(task)) this.idleSteps.add(step);
    let outcome = this.execute(step);
    task.caught = this.lastHeld;
    const lostHold = outcome.failures.some(
      ({ kind, path }) => kind === "unreached" && path[1] !== outcome.path[1] && path[2] === "hold",
    );
    if (step.hold || lostHold) {
      this.assertSound(outcome);
      if (!lostHold) return;
      // The step only waited for an earlier hold, which is now struck from the script. Its second try stands for both.
      this.script.pop();
      this.resume(task, { hold, fault });
      return;
    }
    // A step whose hold or fault was never reached collects nothing. Without them, as it is in the script, it does.
    if (outcome.failures.some(({ kind }) => kind === "unreached")) {
      this.assertSound(outcome);
      if (task.job.save) step.save = task.job.save;
      outcome = this.execute(withKeys({ continue: task.name }, { save: step.save }));
      this.script.pop();
    }
    this.tasks.delete(task.name);
    this.conclude(step, outcome, task.job, task.startedAt);
  }

  kill(task: Task): void {
    const step = { kill: task.name };
    this.run(step);
    this.tasks.delete(task.name);
    task.job.end?.({ step }, false);
  }

  collectEnded(): void {
    for (const task of this.tasks.values()) if (this.isOver(task)) this.resume(task);
  }

  /** Those that are held go first, as the others may be waiting for them. */
  finishTasks(matches: (task: Task) => boolean = () => true): void {
    for (;;) {
      const left = [...this.tasks.values()].filter(matches);
      const next = left.find((task) => this.isHeld(task)) ?? left[0];
      if (!next) return;
      this.resume(next);
    }
  }

  close(): void {
    try {
      this.strikeUnreached(this.runner.finish());
    } catch {
      // A background step has ended in a bug, which the run has reported already.
    } finally {
      this.runner.close();
    }
  }

  private hear(event: TraceEvent): void {
    countEvent(this.coverage, event);
    this.mishaps.hear(event);
    if (event.type === "held") this.lastHeld = this.sim.current;
  }

  private execute(step: Step): StepOutcome {
    this.script.push(step);
    this.executed.push(step);
    this.lastHeld = undefined;
    const outcome = this.runner.execute(step);
    this.strikeUnreached(outcome.failures);
    return outcome;
  }

  private strikeUnreached(failures: StepOutcome["failures"]): void {
    for (const { kind, path } of failures) {
      if (kind === "unreached") delete this.executed[Number(path[1])]?.[String(path[2])];
    }
  }

  private conclude(step: Step, outcome: StepOutcome, job: Job, startedAt: number): boolean {
    const { result, error } = outcome;
    if (error) {
      const isAccident = error.kind !== "hive" && error.kind !== "crash";
      const reason = isAccident ? undefined : (this.mishaps.explain(error, startedAt) ?? job.explain?.(error));
      if (reason === undefined) throw new Found(findingOfError(error.message));
      delete step.save;
      step.error = reason;
      // The runner keeps quiet about a fault that a failure got ahead of.
      if ("continue" in step === false && !this.mishaps.hasFaulted(startedAt)) delete step.fault;
    }
    this.assertSound(outcome);
    job.end?.({ step, result, error }, !error);
    return !error;
  }

  private assertSound({ failures }: StepOutcome): void {
    const failure = failures.find(({ kind }) => kind === "invariant" || kind === "mistake");
    if (failure) throw new Found(findingOfFailure(failure));
  }
}

export function withKeys(step: Step, more: Step): Step {
  const all = Object.assign({}, step);
  for (const key in more) if (more[key] !== undefined) all[key] = more[key];
  return all;
}

function aimed(aim: Aim | undefined): unknown {
  if (!aim) return undefined;
  const { at } = aim;
  const full = withKeys({ at }, { table: aim.table, nth: aim.nth, kind: aim.kind, times: aim.times });
  return Object.keys(full).length === 1 ? at : full;
}
