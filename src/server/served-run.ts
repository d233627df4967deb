// A run whose steps come from outside, in real time. Whatever happens to the clusters is a step, be it
// a client's statement or a tick of the wall clock, and that is why a recording replays exactly.

import type { Cluster } from "../emulator/cluster/cluster.js";
import { stackOf } from "../emulator/values/errors.js";
import { SIZES, sizeOf } from "../emulator/values/sizes.js";
import { jsonLength } from "../emulator/values/text-size.js";
import type { InvariantName } from "../invariants/verdicts/invariant-names.js";
import { stillUnmet } from "../scenario/expect/breaks.js";
import { type DataMap, isDataMap } from "../scenario/format/data.js";
import type { Failure, StepOutcome } from "../scenario/format/outcome.js";
import type { Problem } from "../scenario/format/problem.js";
import type { RunnerSetup } from "../scenario/format/setup.js";
import { StepRunner } from "../scenario/run/step-runner.js";
import type { BackgroundStep } from "../scenario/state/background-step.js";
import type { ReadFile } from "../scenario/state/bindings.js";
import { type RunSummary, summarize } from "../scenario/summary/summary.js";
import type { Simulation } from "../sim/simulation.js";
import type { TraceEvent } from "../sim/trace.js";
import { StepRecorder } from "./step-recorder.js";

/** The clock moves in steps of Hive's first wait for a lock, so that a recording is not mostly `advance`. */
const TICK_MS = 100;

const MAX_LOG_EVENTS = 1000;
/** The events of one step that are kept for the logs of its processes. */
const MAX_STEP_EVENTS = 100_000;

export const NO_FILES = "A running server reads none of the host's files. Use sql instead.";

export interface ServedRunOptions {
  readonly records?: boolean;
  /** Makes `stop` give a summary. */
  readonly summarizes?: boolean;
  /** The clock jumps as soon as a client waits for a statement, and need not follow the wall clock. */
  readonly skipsWaits?: boolean;
  /** Called as each step ends, a client's statement included. It must run no step. */
  readonly onStep?: (outcome: StepOutcome) => void;
  /** Only the steps of `setUp` may read files. */
  readonly readFile?: ReadFile;
  /** Called once for each distinct message. */
  readonly onProblem: (kind: "failure" | "warning" | "bug", message: string) => void;
}

/** A step that runs in the background, and is collected as soon as it ends. */
export interface BackgroundWork {
  readonly name: string;
  readonly background: BackgroundStep;
  /** The step's first trace events, for its operation log. */
  readonly log: TraceEvent[];
  /** The outcomes of its start and its end. Never rejects. */
  readonly ended: Promise<readonly StepOutcome[]>;
}

interface PendingWork {
  readonly work: BackgroundWork;
  /** The invariants violated since the step's first wait. Its `breaks` covers the time until it ends. */
  readonly violated: Set<InvariantName>;
  readonly collect: () => void;
}

export class ServedRun {
  readonly recorder: StepRecorder | undefined;
  isStopped = false;
  private readonly runner: StepRunner;
  private readonly summary: (() => RunSummary) | undefined;
  private readonly pending = new Map<string, PendingWork>();
  private readonly watchers = new Set<() => void>();
  private readonly reported = new Set<string>();
  private events: TraceEvent[] = [];
  private readFile: ReadFile | undefined;
  private timer: NodeJS.Timeout | undefined;
  private connectionCount = 0;

  constructor(
    setup: RunnerSetup,
    private readonly options: ServedRunOptions,
  ) {
    this.recorder = options.records ? new StepRecorder() : undefined;
    this.runner = new StepRunner(setup, {
      onTrace: (event) => this.onTrace(event),
      onStep: options.onStep,
      readFile: (path) => {
        if (!this.readFile) throw new Error(NO_FILES);
        return this.readFile(path);
      },
    });
    this.summary = options.summarizes ? summarize(this.runner) : undefined;
  }

  get sim(): Simulation {
    return this.runner.world.sim;
  }

  get clusters(): Cluster[] {
    return [...this.runner.world.clusters.values()];
  }

  /** Runs steps as a scenario does, up to the first that fails, and gives its failures. Only a bug throws. */
  setUp(steps: readonly unknown[]): readonly Failure[] {
    this.readFile = this.options.readFile;
    try {
      for (const step of steps) {
        const outcome = this.runner.execute(step);
        if (outcome.failures.length > 0) return outcome.failures;
        this.recorder?.add(step as DataMap, outcome);
        this.afterStep();
      }
      return [];
    } finally {
      this.readFile = undefined;
    }
  }

  followWallClock(): void {
    let reachedMs = performance.now();
    this.timer = setInterval(() => {
      const dueMs = Math.floor((performance.now() - reachedMs) / TICK_MS) * TICK_MS;
      reachedMs += dueMs;
      if (dueMs === 0) return;
      this.run({ advance: `${dueMs}ms` }, dueMs);
      this.afterStep();
    }, TICK_MS);
  }

  get elapsedMs(): number {
    return this.runner.elapsedMs;
  }

  newConnectionName(): string {
    return `client-${++this.connectionCount}`;
  }

  /** Calls `watcher` in a microtask after every step. Returns a function that stops the calls. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  /** Resolves after the first step that makes the condition true. */
  until(isSo: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const unwatch = this.watch(() => {
        if (!isSo()) return;
        unwatch();
        resolve();
      });
    });
  }

  check(step: unknown): readonly Problem[] {
    return this.runner.check(step);
  }

  background(name: unknown): BackgroundStep | undefined {
    return typeof name === "string" ? this.runner.background(name) : undefined;
  }

  /** Returns undefined if the step hit a bug in hivesim, which `onProblem` then gets. */
  execute(step: DataMap): StepOutcome | undefined {
    const outcome = this.run(step);
    this.afterStep();
    return outcome;
  }

  /** Starts a step in the background, so that the clock need not jump if it waits. */
  start(step: DataMap, expectations: DataMap = {}): BackgroundWork | StepOutcome | undefined {
    const name = this.freeName();
    const before = this.runner.background(name);
    const started = this.run({ ...step, as: name });
    const background = this.runner.background(name);
    if (!background || background === before) return started;
    let resolve: (outcomes: StepOutcome[]) => void;
    const work: BackgroundWork = { name, background, log: [], ended: new Promise((done) => (resolve = done)) };
    const violated = new Set<InvariantName>();
    const collect = (): void => {
      const collected = this.run({ continue: name, ...expectations });
      this.recorder?.join(started, collected);
      background.isCollected = true;
      const judged = started && { ...started, failures: stillUnmet(started.failures, violated) };
      resolve([judged, collected].filter((outcome) => outcome !== undefined));
    };
    this.pending.set(name, { work, violated, collect });
    // This step is collected before any other, so that the recorder can merge its start and its end.
    this.afterStep(name);
    return work;
  }

  /** Call when a client can do nothing more until the work ends. */
  waitFor({ name, background }: BackgroundWork): void {
    const pending = this.pending.get(name);
    if (!this.options.skipsWaits || pending?.work.background !== background) return;
    this.pending.delete(name);
    // A `continue` moves the clock until its step ends.
    pending.collect();
    if (background.process.alive) this.run({ cancel: name });
    this.afterStep();
  }

  warn(message: string): void {
    this.report("warning", message);
  }

  reportBug(error: unknown): void {
    this.report("bug", stackOf(error));
  }

  /** Cancels what still runs, says what was left undone, and frees the clusters. */
  stop(): RunSummary | undefined {
    this.isStopped = true;
    clearInterval(this.timer);
    this.watchers.clear();
    for (const [name, { work }] of this.pending) this.execute({ [work.background.session ? "cancel" : "kill"]: name });
    try {
      for (const failure of this.runner.finish()) {
        this.report(failure.kind === "expectation" ? "failure" : "warning", failure.message);
        this.recorder?.acceptFailure(failure);
      }
      return this.summary && this.runner.withinLimits(this.summary, () => undefined);
    } catch (error) {
      this.reportBug(error);
      return undefined;
    } finally {
      this.runner.close();
    }
  }

  private run(step: DataMap, tickMs?: number): StepOutcome | undefined {
    try {
      const outcome = this.runner.execute(step);
      for (const { invariant } of outcome.violations) {
        for (const { violated } of this.pending.values()) violated.add(invariant);
      }
      const limit = outcome.failures.find(({ kind }) => kind === "limit");
      if (limit) {
        // No scenario can expect this, so the step is not recorded.
        this.report("failure", limit.message);
        return outcome;
      }
      if (this.recorder && tickMs === undefined)
        this.sim.budget.add(SIZES.reportedStep + sizeOf(outcome.result?.rows, jsonLength));
      const reportedBefore = this.reported.size;
      for (const { kind, message } of outcome.failures) if (kind === "invariant") this.report("failure", message);
      if (tickMs === undefined) this.recorder?.add(step, outcome);
      else this.recorder?.addTick(tickMs, outcome, this.reported.size > reportedBefore);
      return outcome;
    } catch (error) {
      this.reportBug(error);
      this.recorder?.add(step);
      return undefined;
    }
  }

  private onTrace(event: TraceEvent): void {
    if (event.process === undefined || event.type === "point") return;
    if (this.events.length < MAX_STEP_EVENTS) this.events.push(event);
  }

  /** Hands out the events of the step, and collects the background work that has ended, beginning with `first`. */
  private afterStep(first?: string): void {
    const { events } = this;
    this.events = [];
    const logs = new Map([...this.pending.values()].map(({ work }) => [work.background.process.id, work.log]));
    for (const event of events) {
      const log = logs.get(event.process as number);
      if (log && log.length < MAX_LOG_EVENTS) log.push(event);
    }
    for (const name of [first ?? "", ...this.pending.keys()]) {
      const pending = this.pending.get(name);
      if (!pending || pending.work.background.process.alive) continue;
      this.pending.delete(name);
      pending.collect();
    }
    queueMicrotask(() => {
      for (const watcher of this.watchers) watcher();
    });
  }

  /** The runner keeps a result under each name, so the names of collected steps are used again to bound its memory. */
  private freeName(): string {
    for (let number = 1; ; number++) {
      const name = `statement-${number}`;
      if (!this.pending.has(name) && (this.runner.background(name)?.isCollected ?? true)) return name;
    }
  }

  private report(kind: "failure" | "warning" | "bug", message: string): void {
    if (this.reported.has(message)) return;
    this.reported.add(message);
    this.options.onProblem(kind, message);
  }
}

export function isBackgroundWork(started: BackgroundWork | StepOutcome | undefined): started is BackgroundWork {
  return isDataMap(started) && "background" in started;
}
