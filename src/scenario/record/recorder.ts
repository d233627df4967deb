// Runs a scenario, and keeps a view of the clusters at every trace event.

import { abridge } from "../../collections/abridge.js";
import { sizeOf } from "../../emulator/values/sizes.js";
import type { Failpoint } from "../../sim/failpoint.js";
import { START_MS } from "../../sim/simulation.js";
import type { TraceEvent } from "../../sim/trace.js";
import { columnNames } from "../expect/match-rows.js";
import type { StepOutcome } from "../format/outcome.js";
import { POINTS } from "../format/points.js";
import { narrate } from "../narration/narrate.js";
import type { Scenario } from "../read/read-scenario.js";
import { type PlacedFailure, place, runScenario, type ScenarioRun } from "../run/scenario-runner.js";
import type { RunnerOptions, StepRunner } from "../run/step-runner.js";
import type { ReadFile } from "../state/bindings.js";
import { describeChecks } from "../summary/checks.js";
import { remarksOf } from "../summary/remarks.js";
import { patchBetween } from "./patch.js";
import type { Moment, RecordedFailure, RecordedStep, Recording, WorldView } from "./recording.js";
import { Spans } from "./spans.js";
import { WorldSnapshotter } from "./world-snapshotter.js";

const MAX_MOMENTS = 200_000;
/** Of the memory that the run may hold. Moments are not charged to the run, so a long recording does not end it. */
const MAX_SHARE_OF_MEMORY = 1 / 3;
const MAX_RESULT_ROWS = 100;

/**
 * `runScenario`, with a recording of that run. The recording's line numbers are those of `listing`, which has the
 * scenario's steps.
 */
export function runRecorded(
  scenario: Scenario,
  options: RunnerOptions = {},
  listing = scenario,
): { run: ScenarioRun; recording: Recording } {
  let recorder!: Recorder;
  const run = runScenario(scenario, {
    ...options,
    summarizes: true,
    onStart: (runner) => {
      recorder = new Recorder(runner, listing);
    },
    onStep: (outcome) => {
      recorder.stepEnded(outcome);
      options.onStep?.(outcome);
    },
  });
  return { run, recording: recorder.finish(run) };
}

export function record(scenario: Scenario, readFile?: ReadFile): Recording {
  return runRecorded(scenario, { readFile }).recording;
}

class Recorder {
  private readonly moments: Moment[] = [];
  private readonly steps: RecordedStep[] = [];
  /** A stack of the steps that have begun and not ended: the enclosing repeats, and then the running step. */
  private readonly begun: RecordedStep[] = [];
  private readonly snapshotter: WorldSnapshotter;
  private readonly spans = new Spans();
  /** The moment of the latest error or death in each background step, by its name. */
  private readonly mishaps = new Map<string | undefined, number>();
  /** For each point, a fault that never fires. It counts the passes, which gives the `nth` that a real fault needs. */
  private readonly counters = new Map<string, Failpoint>();
  private view: WorldView | undefined;
  private top = -1;
  /** Who does the running step's work: the daemons while the clock is moved, or else a step's process. */
  private worker: "daemons" | { readonly background: string | undefined } = "daemons";
  private isCut = false;
  private bytesLeft: number;

  constructor(
    private readonly run: StepRunner,
    private readonly scenario: Scenario,
  ) {
    const { world } = run;
    this.snapshotter = new WorldSnapshotter(run);
    this.bytesLeft = world.sim.budget.maxHeldBytes * MAX_SHARE_OF_MEMORY;
    for (const at of Object.keys(POINTS)) {
      this.counters.set(at, world.sim.arm({ effect: "error", at, nth: Number.POSITIVE_INFINITY }));
    }
    world.sim.listeners.push((event) => this.onTrace(event));
    this.add({ type: "start", text: "" }, this.snapshotter.take());
  }

  stepEnded({ path, action, result, error }: StepOutcome): void {
    if (this.isFull()) return;
    // A step that was refused never began. Its path has two parts for each level of steps.
    if (this.begun.length < path.length / 2) this.begin({ action: "refused", text: "This step was refused." });
    const step = this.begun.pop() as RecordedStep;
    step.line = this.scenario.source.locate(path).line;
    if (action === "repeat") return;
    step.error = error && abridge(error.message);
    if (result && result.columns.length > 0) {
      const { rows } = result;
      step.result = {
        columns: columnNames(result),
        rows: rows.slice(0, MAX_RESULT_ROWS),
        rowCount: rows.length,
        isOrdered: result.ordered,
      };
    }
    this.bytesLeft -= sizeOf(step);
    step.last = this.moments.length;
    // Past a limit the clusters cannot be read, so the last view stands.
    const view = this.run.withinLimits(
      () => this.snapshotter.take(),
      () => this.view,
    );
    this.add({ type: "step-ended", text: "", cluster: step.cluster }, view);
  }

  finish({ failures, summary }: ScenarioRun): Recording {
    const { name, about } = this.scenario;
    return {
      name,
      about,
      clusters: [...this.run.world.clusters.keys()],
      steps: this.steps,
      moments: this.moments,
      txns: this.spans.txns,
      jobs: this.spans.jobs,
      failures: failures.map((failure) => this.placed(failure)),
      summary: {
        checks: summary ? describeChecks(summary.checks) : "",
        remarks: summary ? remarksOf(summary) : [],
        isInStep: summary?.ending.length === 0,
      },
      isCut: this.isCut,
    };
  }

  /** A failure that is found only when the run ends, such as an uncollected one, belongs to an earlier moment. */
  private placed(failure: PlacedFailure): RecordedFailure {
    const { message, rows, path, kind } = failure;
    const { line, column } = place(failure, this.scenario.source);
    const step = this.steps.findLast(({ top }) => path[0] === "steps" && top === path[1]);
    const mishap = kind === "error" && path.at(-1) === "as" ? this.mishaps.get(step?.as) : undefined;
    return { message, line, column, rows, at: mishap ?? step?.last ?? this.moments.length - 1 };
  }

  private isFull(): boolean {
    this.isCut = this.moments.length >= MAX_MOMENTS || this.bytesLeft < 0;
    return this.isCut;
  }

  private begin(facts: Omit<RecordedStep, "top" | "first">): void {
    if (this.begun.length === 0) {
      this.top++;
      for (const counter of this.counters.values()) counter.matches = 0;
    }
    const step = { ...facts, top: this.top, first: this.moments.length };
    this.steps.push(step);
    this.begun.push(step);
  }

  private onTrace(event: TraceEvent): void {
    if (this.isFull()) return;
    const text = narrate(event);
    if (event.type === "step") {
      const { action, argument, cluster, note, ask, as } = event;
      const heading = as === undefined ? "" : `-- in the background, as ${as}\n`;
      const shown = action === "sql" ? heading + String(argument).trim() : text;
      this.begin({ action, cluster, note, ask, as, text: action === "note" || action === "ask" ? "" : shown });
      if (as !== undefined) this.snapshotter.expectBackground(as);
      this.worker = action === "advance" ? "daemons" : { background: action === "continue" ? String(argument) : as };
    }
    if (event.type === "statement-failed" || event.type === "killed") {
      const { current } = this.run.world.sim;
      this.mishaps.set(this.snapshotter.backgroundOf(current), this.moments.length);
    }
    this.spans.onTrace(event, this.moments.length);
    this.add(
      { type: event.type, cluster: event.cluster, text, ...this.detailsOf(event) },
      this.snapshotter.take(event),
    );
  }

  private detailsOf(event: TraceEvent): Partial<Moment> {
    switch (event.type) {
      case "point": {
        const nth = (this.counters.get(event.point)?.matches ?? 0) + 1;
        const replaying = event.point === "load.event" ? Number.parseInt(event.detail ?? "", 10) : undefined;
        return { point: { name: event.point, nth, isOwn: this.isOwnWork() }, replaying };
      }
      case "waiting":
        return { isOwnWait: this.worker !== "daemons" && this.worker.background === undefined && this.isOwnWork() };
      case "event-logged": {
        const subject = event.table ?? event.database ?? (event.txnId === undefined ? "" : `txn ${event.txnId}`);
        return { logged: { id: event.eventId, type: event.eventType, database: event.database, subject } };
      }
      case "violation":
        return { violation: event.violation, mark: "violation" };
      case "statement":
        return { process: event.process };
      case "fault":
        return { mark: "fault" };
      case "killed":
        return this.moments.at(-1)?.type === "fault" ? {} : { mark: "fault" };
      case "quirk":
        return event.acted ? { mark: "quirk" } : {};
      case "attempt-failed":
        return { mark: "failure", cluster: this.run.policies.find(({ name }) => name === event.policy)?.route.to };
      default:
        return {};
    }
  }

  private isOwnWork(): boolean {
    const { current } = this.run.world.sim;
    if (this.worker === "daemons") return current.daemon;
    return !current.daemon && this.snapshotter.backgroundOf(current) === this.worker.background;
  }

  private add(facts: Omit<Moment, "atMs" | "step" | "change">, view: WorldView | undefined): void {
    const atMs = this.run.world.sim.nowMs - START_MS;
    this.moments.push({ ...facts, atMs, step: this.steps.length - 1, change: patchBetween(this.view, view) });
    this.bytesLeft -= sizeOf(this.moments.at(-1));
    this.view = view;
  }
}
