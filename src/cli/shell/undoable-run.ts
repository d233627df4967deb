// The shell's clusters, and the steps that led to them. The two always agree: a step that no scenario
// could hold is taken back, by running the others again.
import type { World } from "../../emulator/cluster/world.js";
import type { InvariantName } from "../../invariants/verdicts/invariant-names.js";
import type { Violation } from "../../invariants/verdicts/violation.js";
import { columnNames } from "../../scenario/expect/match-rows.js";
import { type DataMap, emptyMap } from "../../scenario/format/data.js";
import type { Failure, StepOutcome } from "../../scenario/format/outcome.js";
import type { RunnerSetup } from "../../scenario/format/setup.js";
import { StepRunner } from "../../scenario/run/step-runner.js";
import { EXPECTATIONS, expectationOf } from "../../scenario/write/outcome-to-keys.js";
import { actionOf } from "../../scenario/write/step-data.js";
import type { TraceListener } from "../../sim/trace.js";
import { readTextFile } from "../disk/read-text.js";
import { keysOf } from "./syntax.js";

/** A larger result is pinned by its count, to keep the file readable and within the format's limits. */
const MAX_RECORDED_ROWS = 1000;
const CHECKS = EXPECTATIONS.filter((key) => key !== "save");

interface PlayedStep {
  /** The step, with its outcome added as expectations. */
  step: DataMap;
  /** The text of each file that the step read, so that a replay does not see later edits. */
  readonly files: Map<string, string>;
  readonly broken: readonly InvariantName[];
  /** The columns of the row that the step saved. */
  readonly savedColumns?: readonly string[];
  /** The step's index in the runner's paths, which count refused steps too. */
  index: number;
}

export interface Played {
  readonly outcome: StepOutcome;
  /** The violations of the step, and of the steps inside it if it is a repeat. */
  readonly violations: readonly Violation[];
  /** `refused` if the step never ran, and `taken back` if it ran and was undone. */
  readonly fate: "kept" | "refused" | "taken back";
}

export class UndoableRun {
  private readonly entries: PlayedStep[] = [];
  private runner: StepRunner;
  private nextIndex = 0;
  private files = new Map<string, string>();
  private violations: Violation[] = [];
  private listener: TraceListener | undefined;

  /** `loadEngine` must have finished. */
  constructor(readonly setup: Pick<RunnerSetup, "clusters" | "vars">) {
    this.runner = this.newRunner();
  }

  get world(): World {
    return this.runner.world;
  }

  get elapsedMs(): number {
    return this.runner.elapsedMs;
  }

  get steps(): DataMap[] {
    return this.entries.map(({ step }) => step);
  }

  /** What `${...}` can hold, besides transaction ids. */
  get variables(): string[] {
    const saved = this.entries.flatMap(({ step, savedColumns = [] }) =>
      savedColumns.map((column) => `${step.save}.${column}`),
    );
    return [...(this.setup.vars?.keys() ?? []), ...saved];
  }

  /** If the engine or the listener throws, the step is taken back first. */
  play(step: DataMap, listener?: TraceListener): Played {
    const index = this.nextIndex++;
    let hasActed = false;
    let outcome: StepOutcome;
    this.files = new Map();
    this.violations = [];
    this.listener = (event) => {
      hasActed ||= !["step", "statement", "statement-failed"].includes(event.type);
      listener?.(event);
    };
    try {
      outcome = this.runner.execute(step);
    } catch (error) {
      this.replay();
      throw error;
    }
    const { violations, files } = this;
    // A lone statement that does not parse has changed nothing, so it needs no replay to be left out.
    const isTypo = outcome.error?.kind === "syntax" && outcome.failures.length > 0 && !hasActed;
    if (outcome.action === undefined || (isTypo && !String(step.sql ?? ";").includes(";"))) {
      return { outcome, violations, fate: "refused" };
    }
    const stale = outcome.failures.filter(({ kind, path }) => kind === "unreached" && path[1] !== index);
    if (this.dropUnreached(stale)) {
      // Without that earlier hold or fault, this step may end in another way.
      this.replay();
      const again = this.play(step);
      return { ...again, outcome: { ...again.outcome, failures: [...stale, ...again.outcome.failures] } };
    }
    if (!outcome.failures.every((failure) => canBeRecorded(failure, step))) {
      this.replay();
      return { outcome, violations, fate: "taken back" };
    }
    const known = new Set(this.entries.flatMap((entry) => entry.broken));
    const broken = [...new Set(violations.map(({ invariant }) => invariant))].filter((name) => !known.has(name));
    const recorded = withOutcome(step, outcome, broken);
    const savedColumns = "save" in recorded && outcome.result ? columnNames(outcome.result) : undefined;
    this.entries.push({ step: recorded, files, broken, savedColumns, index });
    return { outcome, violations, fate: "kept" };
  }

  /** Takes back the latest steps, and gives them. */
  undo(count: number): DataMap[] {
    const undone = this.entries.splice(Math.max(0, this.entries.length - count));
    if (undone.length > 0) this.replay();
    return undone.map(({ step }) => step);
  }

  /**
   * The steps as a scenario that can end here: without holds and faults that nothing has reached, and
   * with a `continue` for each background step that has failed unseen.
   */
  finishedSteps(): DataMap[] {
    // The heap may have no room for two runs, so these clusters go while the copy runs.
    this.restart();
    const copy = new UndoableRun(this.setup);
    try {
      copy.entries.push(...this.entries.map((entry) => ({ ...entry })));
      // A step's failure hides that its fault was never reached, until the step expects that failure.
      const unreached = copy.replay();
      const loose = copy.runner.finish();
      const failed = copy.entries.filter(({ index }) =>
        loose.some(({ kind, path }) => kind === "error" && path[1] === index),
      );
      copy.dropUnreached([...unreached, ...loose]);
      const wanted = [...copy.entries];
      if (failed.length === 0) return copy.steps;
      copy.undo(wanted.length);
      const uncollected = new Set<unknown>();
      for (const entry of wanted) {
        // A background step cannot be continued once its name is reused, so it is continued just before that.
        if (uncollected.delete(entry.step.as)) copy.play({ continue: entry.step.as });
        copy.rerun(entry);
        copy.entries.push(entry);
        if (failed.includes(entry)) uncollected.add(entry.step.as);
      }
      for (const name of uncollected) copy.play({ continue: name });
      return copy.steps;
    } finally {
      copy.close();
      this.replay();
    }
  }

  close(): void {
    this.runner.close();
  }

  /** Removes the holds and faults that were never reached, which changes no outcome. Tells whether there were any. */
  private dropUnreached(failures: readonly Failure[]): boolean {
    let hasDropped = false;
    for (const { kind, path } of failures) {
      const entry = this.entries.find(({ index }) => index === path[1]);
      if (kind !== "unreached" || !entry || path.length > 3) continue;
      const { [path[2] ?? ""]: _, ...rest } = entry.step;
      if (actionOf(entry.step)?.name === path[2]) this.entries.splice(this.entries.indexOf(entry), 1);
      else entry.step = rest;
      hasDropped = true;
    }
    return hasDropped;
  }

  private restart(): void {
    this.runner.close();
    this.runner = this.newRunner();
    this.nextIndex = 0;
  }

  private replay(): Failure[] {
    this.restart();
    return this.entries.flatMap((entry) => this.rerun(entry).failures);
  }

  private rerun(entry: PlayedStep): StepOutcome {
    this.listener = undefined;
    this.files = entry.files;
    entry.index = this.nextIndex++;
    return this.runner.execute(entry.step);
  }

  private newRunner(): StepRunner {
    return new StepRunner(
      { clusters: this.setup.clusters, vars: this.setup.vars, ignores: "all" },
      {
        onTrace: (event) => this.listener?.(event),
        onStep: ({ violations }) => this.violations.push(...violations),
        readFile: (path) => {
          const text = this.files.get(path) ?? readTextFile(path).text;
          this.files.set(path, text);
          return text;
        },
      },
    );
  }
}

function canBeRecorded({ kind, path }: Failure, step: DataMap): boolean {
  // A repeat cannot say that one of its rounds fails.
  if (path[2] === "steps" || kind === "mistake" || kind === "unreached" || kind === "limit") return false;
  if (kind === "expectation") return path[2] !== "save";
  const action = actionOf(step);
  return action !== undefined && keysOf(action).has("error") && !("as" in step) && !("hold" in step);
}

/** Expectations that were typed and met stay. Otherwise what came out takes their place. */
function withOutcome(step: DataMap, outcome: StepOutcome, broken: readonly InvariantName[]): DataMap {
  const { error, failures } = outcome;
  const isAsExpected = failures.length === 0 && CHECKS.some((key) => key in step);
  const dropped = ["breaks", ...(isAsExpected ? [] : CHECKS), ...(error ? ["save"] : [])];
  const recorded = emptyMap();
  for (const [key, value] of Object.entries(step)) if (!dropped.includes(key)) recorded[key] = value;
  if (!isAsExpected) Object.assign(recorded, expectationOf(outcome, MAX_RECORDED_ROWS));
  if (broken.length > 0) recorded.breaks = broken;
  return recorded;
}
