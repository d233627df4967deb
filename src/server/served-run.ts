// A run whose steps come from outside, in real time. Whatever happens to the clusters is a step, be it
// a client's statement or a tick of the wall clock, and that is why a recording replays exactly.

import type { Cluster } from "../emulator/cluster/cluster.js";
import { stackOf } from "../emulator/values/errors.js";
import type { InvariantName } from "../invariants/verdicts/invariant-names.js";
import { stillUnmet } from "../scenario/expect/breaks.js";
import { type DataMap, isDataMap } from "../scenario/format/data.js";
import type { Failure, StepOutcome } from "../scenario/format/outcome.js";
import type { Problem } from "../scenario/format/problem.js";
import type { RunnerSetup } from "../scenario/format/setup.js";
import { StepRunner } from "../scenario/run/step-runner.js";
import type { BackgroundStep } from "../scenario/state/background-step.js";
import type { ReadFile } from "../scenario/state/bindings.js";
import type { TraceEvent } from "../sim/trace.js";
import { Recording } from "./recording.js";

/** The clock moves in steps of Hive's first wait for a lock, so that a recording is not mostly `advance`. */
const TICK_MS = 100;

const MAX_LOG_EVENTS = 1000;

export const NO_FILES = "A running server reads none of the host's files. Use sql instead.";

export interface ServedRunOptions {
  readonly records?: boolean;
  /** For the steps of `setUp` alone. */
  readonly readFile?: ReadFile;
  /** Each distinct message is told once. */
  readonly onProblem: (kind: "failure" | "warning" | "bug", message: string) => void;
}

/** A step that runs in the background, and is collected as soon as it ends. */
export interface Work {
  readonly name: string;
  readonly background: BackgroundStep;
  /** What it has done, and nobody has read yet. */
  readonly log: TraceEvent[];
  /** The outcomes of its start and its end. Never rejects. */
  readonly ended: Promise<readonly StepOutcome[]>;
}

interface Pending {
  readonly work: Work;
  /** Since its first wait. Its `breaks` is about all the time until it ends. */
  readonly violated: Set<InvariantName>;
  readonly collect: () => void;
}

export class ServedRun {
  readonly recording: Recording | undefined;
  isStopped = false;
  private readonly runner: StepRunner;
  private readonly pending = new Map<string, Pending>();
  private readonly watchers = new Set<() => void>();
  private readonly told = new Set<string>();
  private events: TraceEvent[] = [];
  private readFile: ReadFile | undefined;
  private timer: NodeJS.Timeout | undefined;
  private connectionCount = 0;

  constructor(
    setup: RunnerSetup,
    private readonly options: ServedRunOptions,
  ) {
    this.recording = options.records ? new Recording() : undefined;
    this.runner = new StepRunner(setup, {
      onTrace: (event) => this.hear(event),
      readFile: (path) => {
        if (!this.readFile) throw new Error(NO_FILES);
        return this.readFile(path);
      },
    });
  }

  get clusters(): Cluster[] {
    return [...this.runner.world.clusters.values()];
  }

  /** Runs steps as a scenario does, up to the first that fails, and gives its failures. Throws a bug. */
  setUp(steps: readonly unknown[]): readonly Failure[] {
    this.readFile = this.options.readFile;
    try {
      for (const step of steps) {
        const outcome = this.runner.execute(step);
        if (outcome.failures.length > 0) return outcome.failures;
        this.recording?.add(step as DataMap, outcome);
        this.events = [];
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

  /** Calls back after every step, once the step's caller is done. Call what it gives to stop. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  /** Resolves after the first step that makes it so. */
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

  /** Gives nothing if the step met a bug, which has then been told. */
  execute(step: DataMap): StepOutcome | undefined {
    const outcome = this.run(step);
    this.afterStep();
    return outcome;
  }

  /** Starts a step in the background, so that the clock need not jump if it waits. */
  start(step: DataMap, expectations: DataMap = {}): Work | StepOutcome | undefined {
    const name = this.freeName();
    const before = this.runner.background(name);
    const started = this.run({ ...step, as: name });
    const background = this.runner.background(name);
    if (!background || background === before) return started;
    let resolve: (outcomes: StepOutcome[]) => void;
    const work: Work = { name, background, log: [], ended: new Promise((done) => (resolve = done)) };
    const violated = new Set<InvariantName>();
    const collect = (): void => {
      const collected = this.run({ continue: name, ...expectations });
      this.recording?.join(started, collected);
      background.isCollected = true;
      const judged = started && { ...started, failures: stillUnmet(started.failures, violated) };
      resolve([judged, collected].filter((outcome) => outcome !== undefined));
    };
    this.pending.set(name, { work, violated, collect });
    // Its own end comes first, which lets a recording show it as one plain step.
    this.afterStep(name);
    return work;
  }

  warn(message: string): void {
    this.tell("warning", message);
  }

  tellBug(error: unknown): void {
    this.tell("bug", stackOf(error));
  }

  /** Cancels what still runs, says what was left undone, and frees the clusters. */
  stop(): void {
    this.isStopped = true;
    clearInterval(this.timer);
    this.watchers.clear();
    for (const [name, { work }] of this.pending) this.execute({ [work.background.session ? "cancel" : "kill"]: name });
    try {
      for (const failure of this.runner.finish()) {
        this.tell(failure.kind === "expectation" ? "failure" : "warning", failure.message);
        this.recording?.excuse(failure);
      }
    } catch (error) {
      this.tellBug(error);
    }
    this.runner.close();
  }

  private run(step: DataMap, tickMs?: number): StepOutcome | undefined {
    try {
      const outcome = this.runner.execute(step);
      for (const { invariant } of outcome.violations) {
        for (const { violated } of this.pending.values()) violated.add(invariant);
      }
      const toldBefore = this.told.size;
      for (const { kind, message } of outcome.failures) if (kind === "invariant") this.tell("failure", message);
      if (tickMs === undefined) this.recording?.add(step, outcome);
      else this.recording?.addTick(tickMs, outcome, this.told.size > toldBefore);
      return outcome;
    } catch (error) {
      this.tellBug(error);
      this.recording?.add(step);
      return undefined;
    }
  }

  private hear(event: TraceEvent): void {
    if (event.process !== undefined && event.type !== "point") this.events.push(event);
  }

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

  /** Names are used again, or the run would keep every result for ever. */
  private freeName(): string {
    for (let number = 1; ; number++) {
      const name = `statement-${number}`;
      if (!this.pending.has(name) && (this.runner.background(name)?.isCollected ?? true)) return name;
    }
  }

  private tell(kind: "failure" | "warning" | "bug", message: string): void {
    if (this.told.has(message)) return;
    this.told.add(message);
    this.options.onProblem(kind, message);
  }
}

export function isWork(started: Work | StepOutcome | undefined): started is Work {
  return isDataMap(started) && "background" in started;
}
