// A sweep of the user's own replication program: a run without a fault, and then a case for each point that it reached.
import type { PlacedProblem } from "../scenario/format/problem.js";
import type { Scenario } from "../scenario/read/read-scenario.js";
import type { ScenarioRun } from "../scenario/run/scenario-runner.js";
import { writeScenario } from "../scenario/write/write-scenario.js";
import { flatten } from "../sweep/flatten.js";
import { shareOf } from "../sweep/shard.js";
import { DEFAULT_SEED, type SweepOptions, samplePlans, setupOf } from "../sweep/sweep.js";
import { Blame, type Play } from "./blame.js";
import { caseId, describeFault, type Fault, faultsAt } from "./fault.js";
import { unjudgedReason } from "./finding.js";
import type { DriverVerdict, PlayedCase } from "./play-case.js";
import type { Program } from "./program.js";
import { type Cycle, driverScript, isCycle } from "./script.js";

export interface DriverSweepOptions extends Omit<SweepOptions, "faults"> {
  readonly program: Program;
  readonly play: Play;
  /** How many cases to play at once. */
  readonly workers: number;
  /** The id of the one case to run. */
  readonly only?: string;
  readonly onProgress?: (done: number, total: number) => void;
}

export interface DriverCase extends Fault, PlayedCase {
  /** Counts the cases of a scenario over all shards, from 1. */
  readonly number: number;
  readonly cycle: Cycle;
  /** The case has failed, and hivesim's own policy fails it too. */
  readonly isHivesFault: boolean;
}

export interface DriverSweep {
  /** The run of hivesim's own policy, without a fault. If it failed, the program has not run. */
  readonly run: ScenarioRun;
  /** Why the scenario cannot be swept with a program, or has no such case. */
  readonly problems: readonly (Partial<PlacedProblem> & { readonly message: string })[];
  /** The program's run without a fault. Unless it passed, there are no cases. */
  readonly baseline?: PlayedCase;
  /** How many cases there are, sampled or not. */
  readonly possible: number;
  /** In the order of their faults, whichever ended first. An interrupted sweep has those that had ended. */
  readonly cases: readonly DriverCase[];
}

export async function sweepProgram(scenario: Scenario, options: DriverSweepOptions): Promise<DriverSweep> {
  const { program, play, only, onProgress } = options;
  const { run, steps } = flatten(scenario, options.readFile);
  const unswept = { run, problems: [], possible: 0, cases: [] };
  if (run.failures.length > 0) return unswept;
  const prepared = driverScript(scenario, steps);
  if (prepared.problem) return { ...unswept, problems: [prepared.problem] };
  const { script } = prepared;
  const baseline = await play({ script, program });
  if (baseline?.verdict.status === "stopped") return { ...unswept, problems: [{ message: baseline.verdict.reason }] };
  if (baseline?.verdict.status !== "passed") return { ...unswept, baseline };

  const all = baseline.hits.flatMap(faultsAt);
  const faults =
    only === undefined
      ? samplePlans(all, options.sample ?? all.length, options.seed ?? DEFAULT_SEED)
      : all.filter((fault) => caseId(fault) === only);
  if (only !== undefined && faults.length === 0) {
    const message = `This program has no case ${only} here. Sweep it without --case, and copy a command from the report.`;
    return { ...unswept, baseline, problems: [{ message }] };
  }

  const cycles = script.entries.filter(isCycle);
  const blame = new Blame(script, baseline.hits, play);
  const cases: DriverCase[] = [];
  let done = 0;
  const share = shareOf(faults, options.shard);
  // The lanes share one iterator, so each takes the next fault when it is free.
  const queue = share.values();
  const runLane = async (): Promise<void> => {
    for (const [number, fault] of queue) {
      onProgress?.(done, share.length);
      const played = await play({ script, program, fault, keepsStory: only !== undefined });
      const isHivesFault = played && (await blame.isHives(fault, played));
      if (!played || isHivesFault === undefined) return;
      const verdict = isHivesFault ? played.verdict : withoutBlame(played.verdict);
      cases[number] = {
        ...fault,
        ...played,
        number,
        verdict,
        cycle: cycles[fault.hit.cycle - 1] as Cycle,
        isHivesFault,
      };
      done++;
    }
  };
  await Promise.all(Array.from({ length: options.workers }, runLane));
  return { ...unswept, baseline, possible: all.length, cases: cases.filter(Boolean) };
}

/** A step of the scenario may fail only because the fault has moved an id or a time, so the program is not blamed. */
function withoutBlame(verdict: DriverVerdict): DriverVerdict {
  const isStep = verdict.status === "failed" && verdict.finding.kind === "step";
  return isStep ? { status: "unjudged", reason: unjudgedReason(verdict.finding) } : verdict;
}

/** The text of a scenario file with the program's statements, which `hivesim run` replays without the program. */
export function replayFile(scenario: Scenario, played: PlayedCase | DriverCase): string {
  const { verdict, story } = played;
  const name = [scenario.name, "hit" in played ? describeFault(played) : "no fault"].filter(Boolean).join(": ");
  const outcome = "finding" in verdict ? ` ${verdict.finding.cause}. ${verdict.finding.message}` : "";
  const about = `Written by hivesim sweep --driver.${outcome}`;
  return writeScenario({ ...setupOf(scenario), name, about, steps: story?.steps ?? [] });
}
