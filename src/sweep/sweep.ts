// A crash, and an error, at every point that a scenario's dumps and loads reach.

import type { RunnerSetup } from "../scenario/format/setup.js";
import type { Scenario } from "../scenario/read/read-scenario.js";
import type { ScenarioRun } from "../scenario/run/scenario-runner.js";
import type { ReadFile } from "../scenario/state/bindings.js";
import { writeScenario } from "../scenario/write/write-scenario.js";
import { Random } from "../sim/random.js";
import { type Baseline, type Hit, recordBaseline } from "./baseline.js";
import { flatten } from "./flatten.js";
import { type CasePlan, KINDS, type PlacedFault, type SweptCase } from "./judge-case.js";
import { type Shard, shareOf } from "./shard.js";

export const DEFAULT_SEED = 1;

export interface SweepOptions {
  readonly readFile?: ReadFile;
  /** At most this many cases, spread evenly over the points and kinds of fault. */
  readonly sample?: number;
  readonly seed?: number;
  /** How many faults each case has. The seed chooses those after the first. */
  readonly faults?: number;
  /** Only this part of the sample. */
  readonly shard?: Shard;
}

export interface SweepPlan {
  /** The run without a fault. If it failed, there is no baseline and no case. */
  readonly run: ScenarioRun;
  /** How many cases there are, sampled or not. */
  readonly possible: number;
  readonly baseline?: Baseline;
  /** `judgeCase` runs them, in any order and in any thread. */
  readonly plans: readonly CasePlan[];
}

export function planSweep(scenario: Scenario, options: SweepOptions = {}): SweepPlan {
  const { seed = DEFAULT_SEED, faults = 1 } = options;
  const { run, steps } = flatten(scenario, options.readFile);
  if (run.failures.length > 0) return { run, possible: 0, plans: [] };
  const { baseline, hits } = recordBaseline(setupOf(scenario), steps);
  const random = new Random(seed);
  const all = hits.flatMap((hit) => KINDS.map((kind) => ({ hit, kind, seed: random.next() * 2 ** 32 })));
  const share = shareOf(samplePlans(all, options.sample ?? all.length, seed), options.shard);
  const plans = share.map(([number, plan]) => ({ ...plan, number, laterCount: faults - 1 }));
  return { run, possible: all.length, baseline, plans };
}

export function describeCase(swept: SweptCase): string {
  return [swept, ...swept.later].map(describeFault).join(", and then ").replace(/^a/, "A");
}

function describeFault({ hit, kind, line, iteration }: PlacedFault): string {
  const { point, nth, table, detail } = hit;
  const about = [`nth ${nth}`, table, detail].filter(Boolean).join(", ");
  const round = iteration === undefined ? "" : `, round ${iteration}`;
  return `${kind === "crash" ? "a crash" : "an error"} at ${point} (${about}) in the step at line ${line}${round}`;
}

/** The text of a scenario file that fails as the case did. Undefined if the case did not fail. */
export function caseFile(scenario: RunnerSetup & Pick<Scenario, "name">, swept: SweptCase): string | undefined {
  const { verdict } = swept;
  if (!("steps" in verdict)) return undefined;
  const name = [scenario.name, describeCase(swept)].filter(Boolean).join(": ");
  const about = `Written by hivesim sweep. ${verdict.status === "bug" ? "It meets a bug in hivesim." : verdict.failure.message}`;
  return writeScenario({ ...setupOf(scenario), name, about, steps: verdict.steps });
}

/** A fault may move or prevent a violation that the scenario promises, so those are only tolerated. */
export function setupOf({ clusters, vars, breaks = [], stepBreaks = [], ignores = [] }: RunnerSetup): RunnerSetup {
  return { clusters, vars, ignores: ignores === "all" ? "all" : [...new Set([...ignores, ...breaks, ...stepBreaks])] };
}

/** Takes one case of each point and kind in turn, so that a rare point is not drowned by a common one. */
export function samplePlans<Plan extends { readonly hit: Pick<Hit, "point">; readonly kind: string }>(
  plans: readonly Plan[],
  size: number,
  seed: number,
): readonly Plan[] {
  if (plans.length <= size) return plans;
  const random = new Random(seed);
  const turns = new Map<string, number>();
  const shuffled = plans.map((plan) => ({ plan, key: random.next() })).sort((a, b) => a.key - b.key);
  const ranked = shuffled.map(({ plan }) => {
    const group = `${plan.hit.point} ${plan.kind}`;
    const turn = turns.get(group) ?? 0;
    turns.set(group, turn + 1);
    return { plan, turn };
  });
  ranked.sort((a, b) => a.turn - b.turn);
  const chosen = new Set(ranked.slice(0, size).map(({ plan }) => plan));
  return plans.filter((plan) => chosen.has(plan));
}
