// A program cannot run in the middle of a step, so each scheduled run of a policy becomes a `replicate` step.

import type { RunnerSetup } from "../scenario/format/setup.js";
import { StepRunner } from "../scenario/run/step-runner.js";
import { formatDuration } from "../sim/duration.js";
import { type FlatStep, without } from "../sweep/flatten.js";
import { executeWithinLimits } from "../sweep/limits.js";

interface ScheduledRun {
  readonly policy: string;
  readonly number: number;
  readonly startMs: number;
  /** Absent if the run outlasts the step in which it began. */
  endMs?: number;
}

/** Runs the steps, because only a run tells when a policy is due, and when it is skipped or suspended. */
export function withRunsWrittenOut(setup: RunnerSetup, steps: readonly FlatStep[]): readonly FlatStep[] {
  if (!steps.some(({ data }) => "every" in data)) return steps;
  const runner = new StepRunner(setup);
  const { sim } = runner.world;
  let runs: ScheduledRun[] = [];
  sim.listeners.push((event) => {
    if (event.type === "run-started" && sim.current.daemon) {
      runs.push({ policy: event.policy, number: event.run, startMs: runner.elapsedMs });
    } else if (event.type === "run-ended") {
      const run = runs.find(({ policy, number }) => policy === event.policy && number === event.run);
      if (run) run.endMs = runner.elapsedMs;
    }
  });
  try {
    return steps.flatMap((step) => {
      const startMs = runner.elapsedMs;
      runs = [];
      const { action, atMs } = executeWithinLimits(runner, step.data);
      const isSplit = action === "advance" && !("as" in step.data) && runs.length > 0;
      const own = action === "policy" ? without(step.data, ["every"]) : step.data;
      const parts = isSplit
        ? splitAdvance(step, runs, startMs, atMs)
        : [own, ...runs.map(({ policy }) => ({ replicate: policy }))];
      return parts.map((data) => ({ ...step, data }));
    });
  } finally {
    runner.close();
  }
}

function splitAdvance(
  { data: { fault } }: FlatStep,
  runs: readonly ScheduledRun[],
  fromMs: number,
  toMs: number,
): FlatStep["data"][] {
  const parts: FlatStep["data"][] = fault ? [{ fault }] : [];
  let nowMs = fromMs;
  const advanceTo = (timeMs: number): void => {
    if (timeMs > nowMs) parts.push({ advance: formatDuration(timeMs - nowMs) });
  };
  for (const { policy, startMs, endMs = toMs } of runs) {
    advanceTo(startMs);
    parts.push({ replicate: policy });
    nowMs = Math.max(nowMs, endMs);
  }
  advanceTo(toMs);
  return parts;
}
