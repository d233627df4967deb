import { plural } from "../../collections/plural.js";
import type { Failpoint } from "../../sim/failpoint.js";
import type { Process } from "../../sim/process.js";
import type { Simulation } from "../../sim/simulation.js";
import type { PointSpec } from "../format/modifiers.js";
import type { Failure } from "../format/outcome.js";
import type { Path } from "../format/problem.js";

export function pointOf(spec: PointSpec): string {
  return typeof spec === "string" ? spec : spec.at;
}

/**
 * The failpoint of a step's `hold` or `fault`. One that never fires fails the scenario, which would otherwise test
 * less than it says.
 */
export class StepFailpoint {
  readonly armed: Failpoint;

  constructor(
    private readonly sim: Simulation,
    private readonly key: "hold" | "fault",
    spec: PointSpec,
    private readonly stepPath: Path,
    catches?: (process: Process) => boolean,
  ) {
    const full: Exclude<PointSpec, string> = typeof spec === "string" ? { at: spec } : spec;
    const { at, nth, times, table, kind = "crash" } = full;
    const effect = key === "hold" ? key : kind;
    this.armed = sim.arm({ effect, at, nth, times, table: table?.toLowerCase(), catches });
  }

  get hasFired(): boolean {
    return this.armed.caught.length > 0;
  }

  /** Disarms the failpoint, and gives a failure if it never fired. */
  close(reason = ""): Failure[] {
    this.sim.disarm(this.armed);
    if (this.hasFired) return [];
    const { matches, spec } = this.armed;
    const subject = `The ${this.key} at ${spec.at}${spec.table ? ` of ${spec.table}` : ""}`;
    const count = matches > 0 ? `: nth is ${spec.nth}, and the point was passed ${plural(matches, "time")}` : "";
    const message = `${subject} was never reached${count}.${reason && ` ${reason}`}`;
    return [{ kind: "unreached", path: [...this.stepPath, this.key], message }];
  }
}
