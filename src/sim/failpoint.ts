import type { Point } from "./operation.js";
import type { Process } from "./process.js";

export type FaultKind = "crash" | "error";

export interface FailpointSpec {
  readonly effect: "hold" | FaultKind;
  /** Any point, if absent. */
  readonly at?: string;
  /** Fires at this match, counting from 1, and at the `times - 1` that follow. */
  readonly nth?: number;
  readonly times?: number;
  readonly table?: string;
  /** Which processes it catches; all, if absent. */
  readonly catches?: (process: Process) => boolean;
}

/** A hold or a fault that waits at a point. */
export class Failpoint {
  /** How often a process that it catches has reached its point. */
  matches = 0;
  /** The processes it has fired on, in order. */
  readonly caught: Process[] = [];

  constructor(readonly spec: FailpointSpec) {}

  get spent(): boolean {
    return this.caught.length >= (this.spec.times ?? 1);
  }

  /** Counts the point if it matches, and tells whether the failpoint is due. */
  observe(point: Point, process: Process): boolean {
    const { at, table, catches, nth = 1 } = this.spec;
    if (at !== undefined && at !== point.name) return false;
    if (table !== undefined && table !== point.table) return false;
    if (catches && !catches(process)) return false;
    this.matches++;
    return this.matches >= nth;
  }
}
