// Writes the steps of a served run down as a scenario. Each step expects the outcome that it really had,
// so a replay fails only where an invariant broke.

import type { InvariantName } from "../invariants/verdicts/invariant-names.js";
import type { DataMap } from "../scenario/format/data.js";
import type { Failure, StepOutcome } from "../scenario/format/outcome.js";
import type { RunnerSetup } from "../scenario/format/setup.js";
import { MAIN_CONNECTION } from "../scenario/state/connections.js";
import { EXPECTATIONS, expectationOf } from "../scenario/write/outcome-to-keys.js";
import type { ScenarioDraft } from "../scenario/write/write-scenario.js";
import { formatDuration } from "../sim/duration.js";
import { type StepWithResult, withDumpVariables } from "./dump-variables.js";

/** A longer result is recorded as its `count`. */
const MAX_ROWS = 20;

interface RecordedEntry extends StepWithResult {
  readonly outcome?: StepOutcome;
  /** For an `advance` that stands for ticks of the wall clock: its length. The next tick may be merged into it. */
  tickMs?: number;
}

export class StepRecorder {
  private readonly entries: RecordedEntry[] = [];
  /** The steps with a `hold`, `fault` or `as`, by their index in the run. A later failure may point back at one. */
  private readonly byIndex = new Map<unknown, DataMap>();
  /** Invariants named in a `breaks` that was not met. The run lets them break from then on, and so must its replay. */
  private readonly allowed = new Set<InvariantName>();
  /** Invariants that were violated while no `breaks` allowed it. */
  private readonly broken = new Set<InvariantName>();

  toScenario({
    clusters,
    vars,
    breaks,
    ignores = [],
  }: RunnerSetup): Omit<ScenarioDraft, "steps"> & { readonly steps: DataMap[] } {
    const allowed = [...this.allowed].filter((name) => !this.broken.has(name));
    return {
      name: "A recording of hivesim serve",
      clusters,
      vars,
      breaks,
      ignores: ignores === "all" ? ignores : [...new Set([...ignores, ...allowed])],
      steps: withDumpVariables(this.entries, vars?.keys() ?? []),
    };
  }

  /** A step that met a bug has no outcome. */
  add(given: DataMap, outcome?: StepOutcome): void {
    const step = { ...given };
    if (outcome && !hasRun(outcome)) return;
    const entry: RecordedEntry = { step, outcome, result: outcome?.result };
    this.entries.push(entry);
    if (!outcome) return;
    if (["hold", "fault", "as"].some((key) => key in step)) this.byIndex.set(outcome.path[1], step);
    const own = outcome.failures.filter(({ path }) => path[1] === outcome.path[1] && path[2] !== "steps");
    if (own.some(({ kind, path }) => kind === "error" || EXPECTATIONS.includes(String(path[2])))) {
      const keepsSave = !outcome.error && !own.some(({ path }) => path[2] === "save");
      for (const key of EXPECTATIONS) if (key !== "save" || !keepsSave) delete step[key];
      expectOutcome(entry, outcome);
    }
    const isVoid = "continue" in step && foundHoldMissed(outcome);
    if (isVoid) {
      // The unreached hold is not recorded. Without `wait: false`, the replay would collect the result here.
      for (const key of [...EXPECTATIONS, "hold", "fault"]) delete step[key];
      step.wait = false;
    }
    if ((own.length > 0 || isVoid) && Array.isArray(step.breaks)) {
      for (const name of step.breaks) this.allowed.add(name);
      delete step.breaks;
    }
    this.noteViolations(outcome);
    for (const failure of outcome.failures) if (failure.kind === "unreached") this.acceptFailure(failure);
  }

  /** A tick that showed a violation stays a step of its own, as the replay checks only between steps. */
  addTick(durationMs: number, outcome: StepOutcome, showedViolation: boolean): void {
    this.noteViolations(outcome);
    const previousMs = this.entries.at(-1)?.tickMs;
    if (previousMs !== undefined) this.entries.pop();
    const tickMs = (previousMs ?? 0) + durationMs;
    this.entries.push({ step: { advance: formatDuration(tickMs) }, tickMs: showedViolation ? undefined : tickMs });
  }

  /** Call after a statement is collected. If it never waited, its start and its `continue` are recorded as one step. */
  join(started: StepOutcome | undefined, collected: StepOutcome | undefined): void {
    const [start, end] = [this.entries.at(-2), this.entries.at(-1)];
    if (!started || !collected || end?.outcome !== collected) return;
    if (!EXPECTATIONS.some((key) => key in end.step)) expectOutcome(end, collected);
    // In the foreground, a fault would catch other processes too.
    if (start?.outcome !== started || "fault" in start.step) return;
    const { as: _name, wait: _wait, ...step } = start.step;
    const { continue: _same, ...expectations } = end.step;
    if (step.connection === MAIN_CONNECTION) delete step.connection;
    this.entries.splice(-2, 2, { ...end, step: { ...step, ...expectations }, outcome: undefined });
    this.byIndex.delete(started.path[1]);
  }

  /** Makes the replay pass: removes a hold or fault that was never reached, or expects an uncollected step's error. */
  acceptFailure({ kind, path }: Failure): void {
    const step = path.length === 3 ? this.byIndex.get(path[1]) : undefined;
    if (!step) return;
    if (kind === "unreached") {
      const key = String(path[2]);
      delete step[key];
      if (Object.keys(step).every((other) => ["on", "cluster", "note"].includes(other))) {
        delete step.on;
        delete step.cluster;
      }
      step.note ??= `A ${key} here was never reached, and is left out.`;
    } else if (kind === "error") {
      this.entries.push({ step: { continue: step.as, error: true } });
    }
  }

  private noteViolations({ failures }: StepOutcome): void {
    for (const { violation } of failures) if (violation) this.broken.add(violation.invariant);
  }
}

function expectOutcome(entry: RecordedEntry, outcome: StepOutcome): void {
  Object.assign(entry.step, expectationOf(outcome, MAX_ROWS));
  entry.hasRecordedRows = "rows" in entry.step;
}

/** A mistake in an expectation is found after the action has run. Any other mistake stops the step before that. */
function hasRun({ action, failures }: StepOutcome): boolean {
  const isBefore = ({ kind, path }: Failure): boolean =>
    kind === "mistake" && path[2] !== "steps" && !EXPECTATIONS.includes(String(path[2]));
  return action !== undefined && !failures.some(isBefore);
}

/** A `continue` does nothing more if the work has ended before the hold that an earlier step gave it. */
function foundHoldMissed({ path: own, failures }: StepOutcome): boolean {
  return failures.some(({ kind, path }) => kind === "unreached" && path[1] !== own[1] && path.at(-1) === "hold");
}
