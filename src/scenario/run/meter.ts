// Counts, in the run's budget, what the layers above the emulator keep: the invariants' history, the things that steps
// have named, and what a report gathers.

import type { Result } from "../../emulator/values/result.js";
import { SIZES, sizeOf } from "../../emulator/values/sizes.js";
import { jsonLength } from "../../emulator/values/text-size.js";
import type { Budget } from "../../sim/budget.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { BackgroundStep } from "../state/background-step.js";
import type { ScenarioState } from "../state/scenario-state.js";

/** What the caller gathers until the run ends. */
export interface Gathered {
  readonly keepsTrace?: boolean;
  readonly keepsSteps?: boolean;
}

export class Meter {
  private readonly budget: Budget;
  /** The bytes that are kept under each name. A name that is used again frees what it had. */
  private readonly kept = new Map<string, number>();

  constructor(
    private readonly state: ScenarioState,
    private readonly gathered: Gathered,
  ) {
    const { sim } = state.world;
    this.budget = sim.budget;
    sim.listeners.push((event) => this.hear(event));
  }

  stepEnded(save: string | undefined, result: Result | undefined): void {
    const { names, sessions, loneFaults, saved } = this.state;
    this.keep("names", (names.size + sessions.size + loneFaults.length) * SIZES.name);
    if (save !== undefined) this.keep(`save ${save}`, SIZES.name + sizeOf(saved.get(save)?.row));
    if (this.gathered.keepsSteps)
      this.budget.hold(SIZES.reportedStep + sizeOf(result?.rows, jsonLength) * SIZES.report);
  }

  /** A background step keeps its result for `continue`. */
  readonly backgroundEnded = ({ name, process }: BackgroundStep): void => {
    this.keep(`as ${name}`, sizeOf(process.value?.rows));
  };

  private hear(event: TraceEvent): void {
    if (event.type === "statement") this.budget.hold(event.sql.length * SIZES.character);
    else if (event.type === "event-logged") this.budget.hold(SIZES.event);
    else if (event.type === "txn" && event.state === "open") this.budget.hold(SIZES.transaction);
    if (this.gathered.keepsTrace) this.budget.hold(sizeOf(event) * SIZES.report);
  }

  private keep(name: string, bytes: number): void {
    const before = this.kept.get(name) ?? 0;
    this.kept.set(name, bytes);
    this.budget.hold(bytes - before);
  }
}
