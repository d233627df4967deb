// Owns a world of clusters, and runs steps in it one at a time. Every face of hivesim drives this.

import { abridge } from "../../collections/abridge.js";
import { World } from "../../emulator/cluster/world.js";
import type { Result } from "../../emulator/values/result.js";
import { InvariantChecker } from "../../invariants/checks/checker.js";
import type { Checker, Violation } from "../../invariants/verdicts/violation.js";
import type { Policy } from "../../replicator/policy/policy.js";
import { replHandler } from "../../replicator/protocol/handler.js";
import { LimitError } from "../../sim/budget.js";
import { START_MS } from "../../sim/simulation.js";
import type { TraceListener } from "../../sim/trace.js";
import { BreaksLedger } from "../expect/breaks.js";
import { judgeStep, mistake } from "../expect/judge-step.js";
import { type DataMap, isDataMap } from "../format/data.js";
import type { Modifiers } from "../format/modifiers.js";
import { type Failure, type StatementPlace, type StepError, type StepOutcome, toStepError } from "../format/outcome.js";
import { Mistake, type Path, type Problem } from "../format/problem.js";
import type { RunnerSetup } from "../format/setup.js";
import { expand } from "../format/variables.js";
import { StepChecker } from "../read/check-steps.js";
import { parseStep } from "../read/parse-step.js";
import { BackgroundStep } from "../state/background-step.js";
import type { ReadFile } from "../state/bindings.js";
import { ScenarioState } from "../state/scenario-state.js";
import { StepContext } from "../state/step-context.js";
import { StepFailpoint } from "../state/step-failpoint.js";
import type { Action } from "../steps/action.js";
import { policiesOf } from "../steps/policy.js";
import { type Gathered, Meter } from "./meter.js";
import "./trace.js";

export interface RunnerOptions extends Gathered {
  /** Without this reader, a `sql-file` step is refused. */
  readonly readFile?: ReadFile;
  readonly onTrace?: TraceListener;
  /** Is called as each step ends, including the steps inside a repeat. */
  readonly onStep?: (outcome: StepOutcome) => void;
  /** Is called when a step's `rows` do not match. If it returns true, the step passes. `--update` uses this. */
  readonly acceptRows?: (path: Path, result: Result) => boolean;
  /** Judges the run in place of the invariants. */
  readonly checker?: (world: World) => Checker;
}

type ValidStep = Modifiers & DataMap;
type Effects = Pick<StepOutcome, "result" | "error" | "violations">;

function abridged(failure: Failure): Failure {
  return { ...failure, message: abridge(failure.message) };
}

function mistakes(problems: readonly Problem[], path: Path): Failure[] {
  return problems.map((problem) => mistake(problem, path));
}

export class StepRunner {
  readonly world: World;
  readonly invariants: InvariantChecker;
  private readonly state: ScenarioState;
  private readonly ledger: BreaksLedger;
  private readonly checker: Checker;
  private readonly meter: Meter;
  private nextIndex = 0;

  /** `loadEngine` must have finished. */
  constructor(
    setup: RunnerSetup,
    private readonly options: RunnerOptions = {},
  ) {
    this.world = new World(setup.clusters, replHandler);
    if (options.onTrace) this.world.sim.listeners.push(options.onTrace);
    this.invariants = new InvariantChecker(this.world);
    this.state = new ScenarioState(this.world, this.invariants.links, setup.vars ?? new Map(), options.readFile);
    this.meter = new Meter(this.state, options);
    this.ledger = new BreaksLedger(setup);
    this.checker = options.checker?.(this.world) ?? this.invariants;
  }

  get policies(): readonly Policy[] {
    return policiesOf(this.state);
  }

  get elapsedMs(): number {
    return this.world.sim.nowMs - START_MS;
  }

  /**
   * Validates and runs a step, given as plain data. A step that is refused or fails says so in its
   * outcome, and the runner can go on, unless the run has ended at a limit. Only a bug in hivesim throws.
   */
  execute(step: unknown): StepOutcome {
    const path = ["steps", this.nextIndex++];
    const { exceeded } = this.world.sim.budget;
    if (exceeded) return this.refuse([this.stopAt(exceeded, path)], path);
    const problems = isDataMap(step) && "steps" in step ? this.check(step) : [];
    if (problems.length > 0) return this.refuse(mistakes(problems, path), path);
    return this.run(step, path, this.state.clusterNames[0] ?? "");
  }

  /** What can be known to be wrong with a step without running it. */
  check(step: unknown): readonly Problem[] {
    const checker = new StepChecker(this.state.scope);
    checker.check(step, []);
    return checker.problems;
  }

  background(name: string): BackgroundStep | undefined {
    const named = this.state.names.get(name);
    return named instanceof BackgroundStep ? named : undefined;
  }

  /** What `status` would say of a background step, a stream or a policy. */
  stateOf(name: string): string | undefined {
    return this.state.names.get(name)?.state?.();
  }

  /** What is wrong if the run ends here: holds and faults never reached, uncollected failures, unmet `breaks`. */
  finish(): Failure[] {
    return this.withinLimits(
      () => [...this.state.looseEnds(), ...this.ledger.finish()].map(abridged),
      (failure) => [failure],
    );
  }

  /** Does work on the clusters that is no step. If the run is past a limit, or goes past one, `stopped` is called. */
  withinLimits<T>(work: () => T, stopped: (failure: Failure) => T): T {
    try {
      this.world.sim.budget.assertRoomFor(0);
      return work();
    } catch (error) {
      return stopped(this.stopAt(error, []));
    }
  }

  close(): void {
    this.world.close();
  }

  private run(data: unknown, path: Path, defaultCluster: string): StepOutcome {
    const problems: Problem[] = [];
    const expanded = expand(data, this.state.lookUp, problems);
    const parsed = problems.length === 0 ? parseStep(expanded, this.state.clusterNames, problems) : undefined;
    if (!parsed?.step) return this.refuse(mistakes(problems, path), path);
    const { action, step } = parsed;
    const { sim } = this.world;
    const clusterName = step.on ?? step.cluster ?? defaultCluster;
    const context: StepContext = new StepContext(this.state, step, path, this.world.cluster(clusterName), (steps) =>
      steps.every((inner, index) => {
        const outcome = this.run(inner, [...path, "steps", index], clusterName);
        context.failures.push(...outcome.failures);
        return outcome.failures.length === 0;
      }),
    );
    const { failures } = context;
    const cluster = Object.hasOwn(action.schema.shape, "on") ? clusterName : undefined;
    const argument = (expanded as DataMap)[action.name];
    let effects: Effects = { violations: [] };
    try {
      sim.emit({ type: "step", action: action.name, argument, note: step.note, ask: step.ask, as: step.as }, cluster);
      effects = this.actAndCheck(action, step, context, cluster);
    } catch (error) {
      const failure = this.stopAt(error, [...path, action.name], context.statement);
      // A repeat has the failure of its inner step already.
      if (!failures.some(({ kind }) => kind === "limit")) failures.splice(0, failures.length, failure);
    }
    const { iteration } = this.state;
    return this.report({ path, action: action.name, cluster, ...effects, failures, iteration, atMs: this.elapsedMs });
  }

  private actAndCheck(action: Action, step: ValidStep, context: StepContext, cluster: string | undefined): Effects {
    const { path, failures } = context;
    const { sim } = this.world;
    const unmetBreaks = step.breaks && this.ledger.announce(step.breaks, path);
    const { result, error } = this.act(action, step, context);
    // This also ends a step in which the run passed a limit, and something caught the error.
    this.meter.stepEnded(step.save, result);
    if (result && result.columns.length > 0) sim.emit({ type: "result", result }, cluster);
    const violations = this.checkInvariants();
    failures.push(...this.ledger.record(violations, path));
    if (unmetBreaks && failures.length === 0) failures.push(...unmetBreaks());
    return { result, error, violations };
  }

  /** Runs the action with the step's fault armed, and adds the unmet expectations to the context's failures. */
  private act(action: Action, step: ValidStep, context: StepContext): { result?: Result; error?: StepError } {
    const { path, failures } = context;
    const isForeground = step.as === undefined && !action.resumes && action.name !== "fault";
    const fault = step.fault && isForeground ? new StepFailpoint(this.world.sim, "fault", step.fault, path) : undefined;
    let result: Result | undefined;
    let error: StepError | undefined;
    try {
      // A `conf` that is not emulated fails every step but the one that can mend it.
      if (action.name !== "configure") for (const cluster of this.world.clusters.values()) cluster.assertEmulatedConf();
      result = action.run(step, context);
    } catch (thrown) {
      if (thrown instanceof LimitError) {
        // The run may go on after a limit. Neither the fault nor this step's failed work must hit a later step.
        fault?.close();
        this.state.retireEnded(this.meter.backgroundEnded);
      }
      if (thrown instanceof Mistake) failures.push(mistake(thrown, path));
      else error = toStepError(thrown);
    }
    // What the step has unblocked goes on now, not in the middle of the next step.
    this.world.sim.settle();
    this.state.retireEnded(this.meter.backgroundEnded);

    const done = {
      path,
      action: action.name,
      result,
      error,
      statement: context.statement,
      hasFailed: failures.length > 0,
    };
    failures.push(...judgeStep(step, done, this.state.saved, this.options.acceptRows));
    const unreached = fault?.close() ?? [];
    // An unexpected error explains why the fault was not reached, so only that error is reported.
    if (failures.every(({ kind }) => kind === "expectation")) failures.unshift(...unreached);
    return { result, error };
  }

  private checkInvariants(): readonly Violation[] {
    const violations = this.checker.afterStep();
    for (const violation of violations) this.world.sim.emit({ type: "violation", violation });
    return violations;
  }

  /** Turns a LimitError into a failure. Any other error is a bug in hivesim, and is thrown on. */
  private stopAt(error: unknown, path: Path, statement?: StatementPlace): Failure {
    const { sim } = this.world;
    const limit = sim.budget.exceeded ?? error;
    if (!(limit instanceof LimitError)) throw error;
    if (sim.budget.exceeded) sim.abandon(limit);
    return { kind: "limit", message: limit.message, path, statement };
  }

  private refuse(failures: readonly Failure[], path: Path): StepOutcome {
    return this.report({ path, violations: [], failures, iteration: this.state.iteration, atMs: this.elapsedMs });
  }

  private report(full: StepOutcome): StepOutcome {
    const outcome = full.failures.length === 0 ? full : { ...full, failures: full.failures.map(abridged) };
    this.options.onStep?.(outcome);
    return outcome;
  }
}
