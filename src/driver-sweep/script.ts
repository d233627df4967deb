// A scenario as a program meets it: plain steps, and a cycle in place of each run of a policy.

import type { Route } from "../replicator/policy/settings.js";
import type { DataMap } from "../scenario/format/data.js";
import type { PlacedProblem } from "../scenario/format/problem.js";
import type { RunnerSetup } from "../scenario/format/setup.js";
import type { Scenario } from "../scenario/read/read-scenario.js";
import { StepRunner } from "../scenario/run/step-runner.js";
import type { FlatStep } from "../sweep/flatten.js";
import { executeWithinLimits } from "../sweep/limits.js";
import { setupOf } from "../sweep/sweep.js";
import { TraceWatcher } from "../sweep/trace-watcher.js";
import { withRunsWrittenOut } from "./scheduled-runs.js";
import { countRows, type RowCounts } from "./source-rows.js";

/** One run of a policy, with its retries. */
export interface Cycle {
  /** From 1, over all the scenario's policies. */
  readonly number: number;
  readonly line: number;
  readonly iteration?: number;
  readonly policy: string;
  readonly route: Route;
  readonly retries: number;
  readonly retryDelayMs: number;
  /** The scenario's own `fault` on this `replicate`. */
  readonly fault?: unknown;
  /** The scenario expects the policy's run to fail, so the program may fail too. */
  readonly mayFail: boolean;
  /** What `diff` still lists after hivesim's own policy has run, such as the tables that the policy leaves out. */
  readonly excused: readonly string[];
  /** What the source database holds after the policy's run. */
  readonly sourceRows: RowCounts;
}

export interface PlainStep {
  readonly data: DataMap;
  readonly line: number;
}

/** Plain data, so that it can go to a worker thread. */
export interface DriverScript {
  readonly setup: RunnerSetup;
  readonly entries: readonly (PlainStep | Cycle)[];
}

/** What only hivesim's own policy can do: by action, the keys that ask for it. */
const REFUSALS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  policy: { "max-events": 'A program must catch up in each cycle. Leave "max-events" out.' },
  replicate: { as: 'A program cannot run in the background. Leave "as" out.' },
};

const NO_CYCLE =
  'No policy runs here, so the program would never run. Add a "policy", and a "replicate" for each cycle.';

const NOT_IN_TURN =
  "A program runs between the steps, and not beside them as a scheduled run does. This step then fails:";

/** Runs the steps with hivesim's own policies, to learn what each cycle must achieve. The steps must have passed before. */
export function driverScript(
  scenario: Scenario,
  steps: readonly FlatStep[],
): { readonly script: DriverScript; readonly problem?: undefined } | { readonly problem: PlacedProblem } {
  const { source } = scenario;
  const setup = setupOf(scenario);
  const watcher = new TraceWatcher();
  const runner = new StepRunner(setup, { onTrace: (event) => watcher.onTrace(event) });
  const entries: (PlainStep | Cycle)[] = [];
  let number = 0;
  try {
    for (const { data, path, line, iteration } of withRunsWrittenOut(setup, steps)) {
      const suspended = runner.policies.filter(({ state }) => state === "suspended");
      const { action = "", error, failures } = executeWithinLimits(runner, data);
      for (const [key, message] of Object.entries(REFUSALS[action] ?? {})) {
        if ((data[key] ?? "none") !== "none") return { problem: { message, ...source.locate([...path, key], true) } };
      }
      const policy = runner.policies.find(({ name }) => name === watcher.argument);
      if (policy && action === "replicate") {
        if (suspended.includes(policy)) continue;
        const { name, route, settings } = policy;
        // What a failed run leaves behind excuses nothing.
        const excused = error ? [] : namesIn(executeWithinLimits(runner, diffStep(route)).result?.rows);
        const sourceRows = countRows(runner.world.cluster(route.from), route.database);
        const { retries, retryDelayMs } = settings;
        const keys = { policy: name, route, retries, retryDelayMs, fault: data.fault, mayFail: error !== undefined };
        entries.push({ number: ++number, line, iteration, ...keys, excused, sourceRows });
      } else if (!(policy && (action === "runs" || action === "status"))) {
        // The policy itself never runs, so the steps that ask about its runs are left out.
        if (failures[0])
          return { problem: { message: `${NOT_IN_TURN} ${failures[0].message}`, ...source.locate(path) } };
        entries.push({ data, line });
      }
    }
  } finally {
    runner.close();
  }
  if (number === 0) return { problem: { message: NO_CYCLE, ...source.locate(["steps"], true) } };
  const cycles = entries.filter(isCycle);
  return { script: { setup, entries: entries.map((entry) => (isCycle(entry) ? withExcuses(entry, cycles) : entry)) } };
}

/** A program may get through a cycle that the policy fails. It may then lack what the policy's nearest good runs lack. */
function withExcuses(cycle: Cycle, cycles: readonly Cycle[]): Cycle {
  if (!cycle.mayFail) return cycle;
  const good = cycles.filter(({ policy, mayFail }) => policy === cycle.policy && !mayFail);
  const before = good.findLast(({ number }) => number < cycle.number);
  const after = good.find(({ number }) => number > cycle.number);
  return { ...cycle, excused: [...(before?.excused ?? []), ...(after?.excused ?? [])] };
}

export function isCycle(entry: PlainStep | Cycle): entry is Cycle {
  return "route" in entry;
}

export function diffStep({ database, from, to, into }: Route): DataMap {
  return { diff: database, from, to, into };
}

function namesIn(rows: readonly (readonly (string | null)[])[] = []): string[] {
  return rows.map(([name]) => String(name));
}
