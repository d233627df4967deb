import type { Failpoint } from "../../sim/failpoint.js";
import type { Process } from "../../sim/process.js";
import type { Simulation } from "../../sim/simulation.js";
import type { PointSpec } from "../format/modifiers.js";
import type { Failure } from "../format/outcome.js";
import { type Path, plural } from "../format/problem.js";

export function pointOf(aim: PointSpec): string {
  return typeof aim === "string" ? aim : aim.at;
}

/** A step's `hold` or `fault`, armed. It must catch something, or the scenario tests less than it says. */
export class StepFailpoint {
  readonly trigger: Failpoint;

  constructor(
    private readonly sim: Simulation,
    private readonly key: "hold" | "fault",
    aim: PointSpec,
    private readonly stepPath: Path,
    catches?: (process: Process) => boolean,
  ) {
    const {
      at,
      nth,
      times,
      table,
      kind = "crash",
    }: Exclude<PointSpec, string> = typeof aim === "string" ? { at: aim } : aim;
    const effect = key === "hold" ? key : kind;
    this.trigger = sim.arm({ effect, at, nth, times, table: table?.toLowerCase(), catches });
  }

  get hasFired(): boolean {
    return this.trigger.caught.length > 0;
  }

  /** Disarms it, and gives the failure if it never fired. */
  close(reason = ""): Failure[] {
    this.sim.disarm(this.trigger);
    if (this.hasFired) return [];
    const { matches, spec } = this.trigger;
    const subject = `The ${this.key} at ${spec.at}${spec.table ? ` of ${spec.table}` : ""}`;
    const count = matches > 0 ? `: nth is ${spec.nth}, and the point was passed ${plural(matches, "time")}` : "";
    const message = `${subject} was never reached${count}.${reason && ` ${reason}`}`;
    return [{ kind: "unreached", path: [...this.stepPath, this.key], message }];
  }
}
