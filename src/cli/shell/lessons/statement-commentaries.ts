import type { TraceEvent } from "../../../sim/trace.js";
import { Commentary } from "../display/commentary.js";

/** Hears one step. Each statement of a `sql` step gets its own commentary, and any other step has a single one. */
export class StatementCommentaries {
  /** Those of the statements that have ended. */
  readonly earlier: Commentary[] = [];
  latest = new Commentary();
  private step: (TraceEvent & { type: "step" }) | undefined;
  /** The step's own process sends the first statement. A policy may send others while that process waits. */
  private firstStatement: TraceEvent | undefined;

  /** The value of the step's action, with its variables written out. */
  get argument(): unknown {
    return this.step?.argument;
  }

  hear(event: TraceEvent): void {
    if (event.type === "step") this.step ??= event;
    else if (event.type === "statement" && this.step?.action === "sql") {
      this.firstStatement ??= event;
      if (event !== this.firstStatement && event.process === this.firstStatement.process) {
        this.earlier.push(this.latest);
        this.latest = new Commentary();
        this.latest.hear(this.step);
      }
    }
    this.latest.hear(event);
  }
}
