// The line that tells how far a long run has come. The run holds the thread, so its own trace drives the line.
import type { DataMap } from "../../scenario/format/data.js";
import type { StepOutcome } from "../../scenario/format/outcome.js";
import type { Scenario } from "../../scenario/read/read-scenario.js";
import type { RunListeners } from "../../scenario/run/scenario-runner.js";
import { formatDuration } from "../../sim/duration.js";
import type { TraceEvent } from "../../sim/trace.js";
import { showProgress } from "./terminal.js";

export type ShowProgress = (line: string) => void;

/** A run that ends sooner shows nothing. */
const QUIET_MS = 1000;
const INTERVAL_MS = 250;

/** The scenario's steps, or those of a repeat that is under way. */
interface Level {
  readonly steps: readonly unknown[];
  readonly rounds: number;
  /** The steps that have ended, counted over all rounds. */
  ended: number;
}

class RunProgress {
  private readonly levels: [Level, ...Level[]];
  private point: string | undefined;
  private dueAtMs: number;

  constructor(
    steps: readonly unknown[],
    private readonly show: ShowProgress,
  ) {
    this.levels = [{ steps, rounds: 1, ended: 0 }];
    this.dueAtMs = performance.now() + QUIET_MS;
  }

  hear(event: TraceEvent): void {
    if (event.type === "step") this.stepBegan(event.action, event.argument);
    else if (event.type === "point") this.point = [event.point, event.table, event.detail].filter(Boolean).join(" ");
    const nowMs = performance.now();
    if (nowMs < this.dueAtMs) return;
    this.dueAtMs = nowMs + INTERVAL_MS;
    this.show(this.line(event.atMs));
  }

  stepEnded({ action }: StepOutcome): void {
    if (action === "repeat") this.levels.pop();
    this.innermost.ended++;
  }

  private get innermost(): Level {
    return this.levels.at(-1) as Level;
  }

  private stepBegan(action: string, argument: unknown): void {
    this.point = undefined;
    if (action !== "repeat") return;
    const { steps, ended } = this.innermost;
    const inner = (steps[ended % steps.length] as DataMap).steps as readonly unknown[];
    this.levels.push({ steps: inner, rounds: Number(argument), ended: 0 });
  }

  private line(virtualMs: number): string {
    const [top, ...repeats] = this.levels;
    const roundOf = ({ steps, rounds, ended }: Level): string =>
      `round ${Math.min(rounds, Math.floor(ended / (steps.length || 1)) + 1)}/${rounds}`;
    return [
      `step ${top.ended + 1}/${top.steps.length}`,
      ...repeats.map(roundOf),
      `${formatDuration(virtualMs)} of virtual time`,
      ...(this.point ? [this.point] : []),
    ].join(" · ");
  }
}

/** Adds the line to the listeners of a run that is about to start, if there is anywhere to show it. */
export function withProgress(
  scenario: Scenario,
  show: ShowProgress | undefined,
  listeners: RunListeners = {},
): RunListeners {
  if (!show) return listeners;
  const progress = new RunProgress(scenario.steps, show);
  return {
    ...listeners,
    onTrace: (event) => {
      progress.hear(event);
      listeners.onTrace?.(event);
    },
    onStep: (outcome) => {
      progress.stepEnded(outcome);
      listeners.onStep?.(outcome);
    },
  };
}

/** The terminal's line. Without a terminal there is no `show`, and the run spends nothing on it. */
export function progressLine(): { readonly show?: ShowProgress; clear(): void } {
  let isShown = false;
  const show = (line: string): void => {
    isShown = true;
    showProgress(line);
  };
  return { show: process.stderr.isTTY ? show : undefined, clear: () => isShown && showProgress("") };
}
