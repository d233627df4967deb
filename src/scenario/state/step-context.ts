// What an action works with while its step runs.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import type { World } from "../../emulator/cluster/world.js";
import { Session } from "../../emulator/hiveql/session.js";
import type { Result } from "../../emulator/values/result.js";
import type { Operation } from "../../sim/operation.js";
import type { Modifiers } from "../format/modifiers.js";
import type { Failure, StatementPlace } from "../format/outcome.js";
import { Mistake, type Path } from "../format/problem.js";
import { BackgroundStep, type WorkOptions } from "./background-step.js";
import { BACKGROUND_STEP } from "./bindings.js";
import { connectionKey } from "./connections.js";
import type { ScenarioState } from "./scenario-state.js";

export class StepContext {
  readonly world: World;
  /** An action adds a failure here when the scenario must fail although the action itself succeeded. */
  readonly failures: Failure[] = [];
  /** The statement of the step's script that is running. */
  statement: StatementPlace | undefined;

  constructor(
    readonly state: ScenarioState,
    private readonly step: Modifiers,
    readonly path: Path,
    /** The cluster that `on` names, or else the default cluster. */
    readonly cluster: Cluster,
    /** Runs the step's own `steps` once, and tells whether they all passed. */
    readonly runSteps: (steps: readonly unknown[]) => boolean,
  ) {
    this.world = state.world;
  }

  /**
   * Gives the connection of this name, or without a name the cluster's main connection. A background step without
   * a name gets a copy of the main connection, with the same USE and SET.
   */
  connect(name?: string): Session {
    const { sessions } = this.state;
    const key = connectionKey(this.cluster.name, name);
    const session = sessions.get(key) ?? new Session(this.cluster);
    sessions.set(key, session);
    return this.step.as === undefined || name !== undefined ? session : session.fork();
  }

  /**
   * Runs work as a process on the step's cluster, or on `host`: to its end, or with `as` in the
   * background, and then there is no result yet.
   */
  perform(work: Operation<Result | undefined>, options: WorkOptions & { host?: string } = {}): Result | undefined {
    const { sim } = this.world;
    const { as: name } = this.step;
    if (name !== undefined) this.assertFree(name);
    const host = "host" in options ? options.host : this.cluster.name;
    const process = sim.spawn(work, { name: name ?? "the step", host });
    if (name === undefined) {
      try {
        return sim.finish(process);
      } finally {
        // A step that was given up as stuck must not wake during a later one.
        if (process.alive) sim.kill(process, "The step was given up");
      }
    }
    const background = new BackgroundStep(sim, name, process, this.path, options);
    this.state.addBackground(name, background);
    background.start(this.step, this.failures);
    return undefined;
  }

  /** Call before stopping a cluster. A background step that dies with the cluster then needs no `continue`. */
  expectDeaths(cluster: Cluster): void {
    for (const background of this.state.backgroundSteps) {
      if (background.process.alive && background.process.host === cluster.name) background.isCollected = true;
    }
  }

  private assertFree(name: string): void {
    if (!this.state.names.has(name)) return;
    const state = this.state.named(name, [BACKGROUND_STEP]).state?.();
    if (state === "held" || state === "waiting") {
      throw new Mistake(`"${name}" is still ${state}. Continue or kill it first, or choose another name.`, ["as"]);
    }
  }
}
