// What the steps of one run leave for later steps, besides the clusters themselves.

import type { World } from "../../emulator/cluster/world.js";
import type { Session } from "../../emulator/hiveql/session.js";
import type { Links } from "../../invariants/links/links.js";
import type { Process } from "../../sim/process.js";
import type { Failure } from "../format/outcome.js";
import { BackgroundStep } from "./background-step.js";
import { Bindings, type ReadFile } from "./bindings.js";
import type { StepFailpoint } from "./step-failpoint.js";

export class ScenarioState extends Bindings {
  /** By `connectionKey`. */
  readonly sessions = new Map<string, Session>();
  /** Faults that stood alone as a step. */
  readonly loneFaults: StepFailpoint[] = [];
  /** The background steps that may have a failure to report when the run ends, even if their name was used again. */
  private readonly unsettled = new Set<BackgroundStep>();

  /** The background steps that were alive after the last step, or have started since. */
  private readonly running = new Map<Process, BackgroundStep>();
  private readonly ended: Process[] = [];

  constructor(
    readonly world: World,
    readonly links: Links,
    vars: ReadonlyMap<string, string>,
    readFile: ReadFile | undefined,
  ) {
    super([...world.clusters.keys()], vars, readFile);
    world.sim.endListeners.push((process) => {
      if (this.running.has(process)) this.ended.push(process);
    });
  }

  get backgroundSteps(): BackgroundStep[] {
    return [...this.running.values()];
  }

  addBackground(name: string, background: BackgroundStep): void {
    const former = this.names.get(name);
    if (former instanceof BackgroundStep && former.isSettled) this.unsettled.delete(former);
    this.names.set(name, background);
    this.unsettled.add(background);
    this.running.set(background.process, background);
  }

  /** Call after each step. If a bug in hivesim has ended a background step, this throws it, at once and only once. */
  retireEnded(onRetired: (background: BackgroundStep) => void): void {
    for (let process = this.ended.shift(); process; process = this.ended.shift()) {
      const background = this.running.get(process) as BackgroundStep;
      this.running.delete(process);
      background.retire();
      onRetired(background);
    }
  }

  /** Holds and faults that were never reached, and failures that nothing collected. */
  looseEnds(): Failure[] {
    return [
      ...[...this.unsettled].flatMap((background) => background.finish()),
      ...this.loneFaults.flatMap((fault) => fault.close()),
    ];
  }
}
