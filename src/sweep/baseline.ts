// The run without a fault: where faults can go, and what each case is held against.
import { splitStatements } from "../emulator/hiveql/parser/split.js";
import { nextTxnId } from "../emulator/metastore/txn/txns.js";
import { POINTS } from "../scenario/format/points.js";
import type { RunnerSetup } from "../scenario/format/setup.js";
import { StepRunner } from "../scenario/run/step-runner.js";
import type { Process } from "../sim/process.js";
import { type Ending, recordEnding } from "./ending.js";
import type { FlatStep } from "./flatten.js";
import { Watch } from "./watch.js";

/** One occurrence of a point in a dump or a load. */
export interface Hit {
  readonly point: string;
  /** The step during which it is reached, and how often that step has come to this point by then. */
  readonly stepIndex: number;
  readonly nth: number;
  readonly table?: string;
  readonly detail?: string;
  readonly processId: number;
  /** The step that started the work. Absent for a scheduled run. */
  readonly ownerIndex?: number;
  /** Which of its process's statements it is in, from 0. */
  readonly statementIndex: number;
}

export interface BaselineStep extends FlatStep {
  /** With its variables written out. Empty unless it is `sql`. */
  readonly statements: readonly string[];
  readonly failed: boolean;
  readonly endMs: number;
  /** Before it ran. */
  readonly ids: string;
}

export interface Baseline {
  readonly setup: RunnerSetup;
  readonly steps: readonly BaselineStep[];
  readonly hits: readonly Hit[];
  readonly ending: Ending;
  readonly replicas: ReadonlySet<string>;
  readonly hasTruncatedDump: boolean;
  readonly hasViolations: boolean;
}

/** Differs between two runs once a transaction, and so its events, have other ids. */
export function idsOf({ world }: StepRunner): string {
  return [...world.clusters.values()].map(nextTxnId).join();
}

export function rootOf(process: Process): Process {
  return process.parent ? rootOf(process.parent) : process;
}

export function recordBaseline(setup: RunnerSetup, flatSteps: readonly FlatStep[]): Baseline {
  const watch = new Watch();
  const runner = new StepRunner(setup, { onTrace: (event) => watch.hear(event) });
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
    const activity = watch.activityOf(process.id);
    if (!activity?.replicates) return false;
    const { table, detail, statementIndex } = activity;
    const stepIndex = steps.length;
    const ownerIndex = process.daemon ? undefined : (backgroundIndexes.get(rootOf(process).name) ?? stepIndex);
    latest = { point, stepIndex, nth, table, detail, processId: process.id, ownerIndex, statementIndex };
    hits.push(latest);
    return false;
  };
  // Failpoints that never fire count as the fault will: a held process passes its point when it is released.
  const spies = Object.keys(POINTS).map((at) =>
    sim.arm({ effect: "error", at, catches: (process) => observe(at, process) }),
  );
  sim.listeners.push((event) => {
    if (event.type === "step" && event.as !== undefined) backgroundIndexes.set(event.as, steps.length);
    if (event.type !== "fault" || !latest) return;
    // The scenario's own fault is here already.
    hits.pop();
    latest = undefined;
  });

  try {
    let hasViolations = false;
    for (const step of flatSteps) {
      counts.clear();
      const ids = idsOf(runner);
      const { action, error, failures, violations, atMs } = runner.execute(step.data);
      if (failures[0]) throw new Error(`With its repeats written out, the scenario fails: ${failures[0].message}`);
      hasViolations ||= violations.length > 0;
      const statements = action === "sql" ? splitStatements(String(watch.argument)).map(({ text }) => text) : [];
      steps.push({ ...step, statements, failed: error !== undefined, endMs: atMs, ids });
    }
    for (const spy of spies) sim.disarm(spy);
    latest = undefined;
    const { replicas, hasTruncatedDump } = watch;
    const ending = hits.length > 0 ? recordEnding(runner) : { checks: [] };
    return { setup, steps, hits, ending, replicas, hasTruncatedDump, hasViolations };
  } finally {
    runner.close();
  }
}
