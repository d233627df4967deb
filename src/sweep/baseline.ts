// The run without a fault: it shows where faults can go, and each case is compared with it.

import { splitStatements } from "../emulator/hiveql/parser/split.js";
import { nextTxnId } from "../emulator/metastore/txn/txns.js";
import { POINTS } from "../scenario/format/points.js";
import type { RunnerSetup } from "../scenario/format/setup.js";
import { StepRunner } from "../scenario/run/step-runner.js";
import type { Process } from "../sim/process.js";
import { type FinalChecks, recordFinalChecks } from "./final-checks.js";
import type { FlatStep } from "./flatten.js";
import { executeWithinLimits } from "./limits.js";
import { TraceWatcher } from "./trace-watcher.js";

/** One occurrence of a point in a dump or a load. */
export interface Hit {
  /** How many hits come before it. */
  readonly index: number;
  readonly point: string;
  /** The step during which the point is reached. `nth` counts that step's visits to the point. */
  readonly stepIndex: number;
  readonly nth: number;
  readonly table?: string;
  readonly detail?: string;
  readonly processId: number;
  /** The step that started the work. Absent for a scheduled run. */
  readonly ownerIndex?: number;
  /** Which of the process's statements reaches the point, from 0. */
  readonly statementIndex: number;
}

export interface BaselineStep extends FlatStep {
  /** The step's statements, with their variables written out. Empty unless the step is `sql`. */
  readonly statements: readonly string[];
  readonly failed: boolean;
  readonly endMs: number;
  /** The clusters' next transaction ids before the step ran. */
  readonly nextTxnIds: string;
}

export interface Baseline {
  readonly setup: RunnerSetup;
  readonly steps: readonly BaselineStep[];
  readonly finalChecks: FinalChecks;
  readonly replicas: ReadonlySet<string>;
  readonly hasTruncatedDump: boolean;
  readonly dumpDirs: readonly string[];
  readonly hasViolations: boolean;
}

/** The clusters' next transaction ids. Where these differ between two runs, the event ids differ too. */
export function nextTxnIdsOf({ world }: StepRunner): string {
  return [...world.clusters.values()].map(nextTxnId).join();
}

export function recordBaseline(
  setup: RunnerSetup,
  flatSteps: readonly FlatStep[],
): { baseline: Baseline; hits: Hit[] } {
  const watcher = new TraceWatcher();
  const runner = new StepRunner(setup, { onTrace: (event) => watcher.onTrace(event) });
  const { sim } = runner.world;
  const steps: BaselineStep[] = [];
  const hits: Hit[] = [];
  const counts = new Map<string, number>();
  const backgroundIndexes = new Map<string, number>();
  let latest: Hit | undefined;

  const observe = (point: string, process: Process): false => {
    const nth = (counts.get(point) ?? 0) + 1;
    counts.set(point, nth);
    latest = undefined;
    const activity = watcher.activityOf(process.id);
    if (!activity?.replicates) return false;
    const { table, detail, statementIndex } = activity;
    const stepIndex = steps.length;
    const ownerIndex = process.daemon ? undefined : (backgroundIndexes.get(process.root.name) ?? stepIndex);
    latest = {
      index: hits.length,
      point,
      stepIndex,
      nth,
      table,
      detail,
      processId: process.id,
      ownerIndex,
      statementIndex,
    };
    hits.push(latest);
    return false;
  };
  // Hits are counted by failpoints that never fire, so that `nth` agrees with the fault of a case. The trace would
  // count otherwise, because a held process passes its point only when it is released.
  const spies = Object.keys(POINTS).map((at) =>
    sim.arm({ effect: "error", at, catches: (process) => observe(at, process) }),
  );
  sim.listeners.push((event) => {
    if (event.type === "step" && event.as !== undefined) backgroundIndexes.set(event.as, steps.length);
    if (event.type !== "fault" || !latest) return;
    // The scenario's own fault fires at this hit, so the sweep adds none.
    hits.pop();
    latest = undefined;
  });

  try {
    let hasViolations = false;
    for (const step of flatSteps) {
      counts.clear();
      const nextTxnIds = nextTxnIdsOf(runner);
      const { action, error, failures, violations, atMs } = executeWithinLimits(runner, step.data);
      if (failures[0]) throw new Error(`With its repeats written out, the scenario fails: ${failures[0].message}`);
      hasViolations ||= violations.length > 0;
      const statements = action === "sql" ? splitStatements(String(watcher.argument)).map(({ text }) => text) : [];
      steps.push({ ...step, statements, failed: error !== undefined, endMs: atMs, nextTxnIds });
    }
    for (const spy of spies) sim.disarm(spy);
    latest = undefined;
    const { replicas, hasTruncatedDump, dumpDirs } = watcher;
    const finalChecks = hits.length > 0 ? recordFinalChecks(runner) : { checks: [] };
    return { baseline: { setup, steps, finalChecks, replicas, hasTruncatedDump, dumpDirs, hasViolations }, hits };
  } finally {
    runner.close();
  }
}
