import type { Failure, StepOutcome } from "../format/outcome.js";
import { type Path, type Place, stepPathOf } from "../format/problem.js";
import type { Scenario } from "../read/read-scenario.js";
import type { YamlSource } from "../read/yaml-source.js";
import { type RunSummary, summarize } from "../summary/summary.js";
import { type RunnerOptions, StepRunner } from "./step-runner.js";

export type RunListeners = Pick<RunnerOptions, "onStep" | "onTrace" | "keepsSteps" | "keepsTrace">;

export interface PlacedFailure extends Failure, Place {
  /** The step that the failure belongs to, if any. */
  readonly stepPath?: Path;
  /** `${i}`, inside a repeat. */
  readonly iteration?: number;
}

export interface ScenarioRun {
  /** Empty if the scenario passed. */
  readonly failures: readonly PlacedFailure[];
  /** The steps that ran, with repeats written out. */
  readonly stepCount: number;
  readonly virtualMs: number;
  /** Each change of a cluster's version, in order. */
  readonly upgrades: readonly { readonly cluster: string; readonly to: string }[];
  /** Present only if `summarizes` was set. A run on live servers has none, nor one that a limit ended. */
  readonly summary?: RunSummary;
}

export interface ScenarioRunOptions extends RunnerOptions {
  readonly summarizes?: boolean;
  /** Is called before the first step. */
  readonly onStart?: (runner: StepRunner) => void;
}

/** Gathers a run's count of steps and its first failures, from the outcomes of its steps. */
export class RunTally {
  stepCount = 0;
  failures: PlacedFailure[] = [];

  constructor(private readonly source: YamlSource) {}

  add(outcome: StepOutcome): void {
    if (outcome.action !== "repeat") this.stepCount++;
    // A repeat reports its inner step's failures again. The inner step's report is kept, as it knows the iteration.
    if (this.failures.length > 0) return;
    this.failures = outcome.failures.map((failure) => place(failure, this.source, outcome.iteration));
  }
}

/** Runs a scenario up to its first step that fails. Only a bug in hivesim throws. */
export function runScenario(scenario: Scenario, options: ScenarioRunOptions = {}): ScenarioRun {
  const tally = new RunTally(scenario.source);
  const upgrades: { cluster: string; to: string }[] = [];
  const runner = new StepRunner(scenario, {
    ...options,
    onStep: (outcome) => {
      tally.add(outcome);
      options.onStep?.(outcome);
    },
  });
  runner.world.sim.listeners.push((event) => {
    if (event.type === "upgraded" && event.cluster) upgrades.push({ cluster: event.cluster, to: event.to });
  });
  const summary = options.summarizes ? summarize(runner) : undefined;
  try {
    options.onStart?.(runner);
    if (scenario.steps.every((step) => runner.execute(step).failures.length === 0)) {
      tally.failures = runner.finish().map((failure) => place(failure, scenario.source));
    }
    const { failures, stepCount } = tally;
    const run = { failures, stepCount, virtualMs: runner.elapsedMs, upgrades };
    if (!summary) return run;
    return runner.withinLimits<ScenarioRun>(
      () => ({ ...run, summary: summary() }),
      (failure) => (failures.length > 0 ? run : { ...run, failures: [place(failure, scenario.source)] }),
    );
  } finally {
    runner.close();
  }
}

export function place(failure: Failure, source: YamlSource, iteration?: number): PlacedFailure {
  const { path, statement, kind } = failure;
  let { line, column } = source.locate(path, kind !== "mistake");
  const script = statement && !statement.file ? source.nodeAt(path) : undefined;
  // Only in a | block are the script's lines those of the file.
  if (statement && script?.kind === "scalar" && script.style === "BLOCK_LITERAL") {
    const lastLine = source.placeAt(script.end - 1).line;
    line = Math.min(source.placeAt(script.start).line + statement.line, lastLine);
    column = source.line(line).search(/\S|$/) + 1;
  }
  const message = statement?.file ? `${statement.file}:${statement.line}: ${failure.message}` : failure.message;
  return { ...failure, message, line, column, stepPath: stepPathOf(path), iteration };
}
