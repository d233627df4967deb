import type { Point } from "./operation.js";
import type { Process } from "./process.js";

export type FaultKind = "crash" | "error";

export interface FailpointSpec {
  readonly effect: "hold" | FaultKind;
  /** The name of the point. If it is absent, every point matches. */
  readonly at?: string;
  /** The failpoint fires at this match, counting from 1, and at the `times - 1` matches that follow. */
  readonly nth?: number;
  readonly times?: number;
  readonly table?: string;
  /** Selects the processes that can match. By default all can. */
  readonly catches?: (process: Process) => boolean;
}

/** A hold or a fault that is armed at a point: it pauses, fails or crashes a process that reaches that point. */
export class Failpoint {
  /** How many times a selected process has reached the point. */
  matches = 0;
  /** The processes on which the failpoint has fired, in order. */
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
