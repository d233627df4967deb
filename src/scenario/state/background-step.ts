// A step that was started with `as`, and its holds and faults.

import type { Session } from "../../emulator/hiveql/session.js";
import { HiveError } from "../../emulator/values/errors.js";
import type { Result } from "../../emulator/values/result.js";
import type { Process } from "../../sim/process.js";
import type { Simulation } from "../../sim/simulation.js";
import type { Modifiers, PointSpec } from "../format/modifiers.js";
import { type Failure, toStepError } from "../format/outcome.js";
import { Mistake, type Path } from "../format/problem.js";
import { BACKGROUND_STEP, type Named } from "./bindings.js";
import { pointOf, StepFailpoint } from "./step-failpoint.js";

export interface WorkOptions {
  /** For `${NAME.txn}`. */
  readonly txnId?: () => number | undefined;
  /** The connection on which the work runs statements. */
  readonly session?: Session;
  /** The work is the passing of time, so the step's holds and faults catch whatever a schedule starts. */
  readonly movesClock?: boolean;
}

/** What Hive's Driver returns for a statement that was interrupted. */
const INTERRUPTED = 1000;

export class BackgroundStep implements Named {
  readonly kind = BACKGROUND_STEP;
  /** A `continue` has taken the step's result, or the scenario ended the step on purpose. */
  isCollected = false;

  private hold: StepFailpoint | undefined;
  private readonly failpoints: { failpoint: StepFailpoint; catchesDaemons: boolean }[] = [];

  constructor(
    private readonly sim: Simulation,
    readonly name: string,
    readonly process: Process<Result | undefined>,
    private readonly path: Path,
    private readonly options: WorkOptions,
  ) {}

  get session(): Session | undefined {
    return this.options.session;
  }

  /** The step has no failure and no armed failpoint left to report when the run ends. */
  get isSettled(): boolean {
    return (this.isCollected || this.process.state === "done") && this.failpoints.length === 0;
  }

  /** The step has a hold, and has not reached it. */
  get isBeforeHold(): boolean {
    return this.hold !== undefined && !this.hold.hasFired;
  }

  /** The step has ended before its hold, and no compactor can still reach that hold. */
  get hasMissedHold(): boolean {
    const isOwn = this.failpoints.some(({ failpoint, catchesDaemons }) => failpoint === this.hold && !catchesDaemons);
    return this.isBeforeHold && isOwn && !this.process.alive;
  }

  state(): string {
    if (this.held().length > 0) return "held";
    if (this.process.alive) return "waiting";
    return this.process.state === "done" ? "done" : "failed";
  }

  txnId(): number | undefined {
    return this.options.txnId?.();
  }

  kill(): void {
    if (this.process.alive) this.isCollected = true;
    for (const process of [this.process, ...this.held()]) this.sim.kill(process, `${this.name} was killed`);
  }

  /** Interrupts the step's statement, which rolls back. */
  cancel(): void {
    if (!this.process.alive) return;
    this.isCollected = true;
    this.sim.interrupt(this.process, new HiveError(INTERRUPTED, "FAILED: command has been interrupted", "HY008"));
    this.sim.settle();
  }

  /** Runs the step until it ends, has to wait, or is held. */
  start(step: Modifiers, failures: Failure[]): void {
    this.arm(step, this.path);
    this.runToHoldEndOrWait();
    failures.push(...this.closeUnreachableFailpoints());
  }

  /** Releases the hold and runs on as `start` does, with the hold and fault of the `continue` step. */
  release(step: Modifiers, path: Path, failures: Failure[]): void {
    if (this.isBeforeHold) throw new Mistake(`"${this.name}" has not come to its hold.`, ["wait"]);
    for (const process of this.held()) this.sim.release(process);
    this.arm(step, path);
    this.runToHoldEndOrWait();
    failures.push(...this.closeUnreachableFailpoints());
  }

  /** Runs on to the step's new hold, or else to the end, and then gives the result or throws the failure. */
  resume(step: Modifiers, path: Path, failures: Failure[]): Result | undefined {
    // A step that has not reached its hold yet runs to the hold first, so that the hold counts as reached.
    if (this.isBeforeHold) this.runToHoldOrEnd();
    for (const process of this.held()) this.sim.release(process);
    if (this.isBeforeHold) {
      failures.push(...this.closeFailpoints(({ failpoint }) => failpoint === this.hold));
      return undefined;
    }
    this.arm(step, path);
    this.runToHoldOrEnd();
    failures.push(...this.closeUnreachableFailpoints());
    if (step.hold) return undefined;
    this.isCollected = true;
    return this.process.result();
  }

  /** Call once the step has ended. If a bug in hivesim ended it, this throws that bug. */
  retire(): void {
    const { state, error } = this.process;
    if (state !== "failed") return;
    toStepError(error);
    // Nobody reads the stack, and its frames would keep the statement's data in memory for the rest of the run.
    (error as Error).stack = undefined;
  }

  finish(): Failure[] {
    const unreached = this.closeFailpoints(() => true);
    if (this.isCollected || this.process.alive || this.process.state === "done") return unreached;
    const message = `${this.name} failed, and no "continue" collected that: ${toStepError(this.process.error).message}`;
    return [...unreached, { kind: "error", path: [...this.path, "as"], message }];
  }

  private held(): Process[] {
    return this.hold?.armed.caught.filter((process) => process.state === "held") ?? [];
  }

  private runToHoldOrEnd(): void {
    this.sim.runUntil(() => !this.process.alive || this.held().length > 0, this.process);
  }

  private runToHoldEndOrWait(): void {
    if (this.options.movesClock) this.runToHoldOrEnd();
    else this.sim.settle();
  }

  private arm({ hold, fault }: Modifiers, path: Path): void {
    this.hold = hold ? this.addFailpoint("hold", hold, path) : undefined;
    if (fault) this.addFailpoint("fault", fault, path);
  }

  private addFailpoint(key: "hold" | "fault", spec: PointSpec, path: Path): StepFailpoint {
    const { movesClock } = this.options;
    // A statement only queues a compaction. The cluster's own worker does it, once the clock moves.
    const catchesDaemons = !movesClock && pointOf(spec).startsWith("compact.");
    const catches = (process: Process): boolean =>
      process.isWithin(this.process) ||
      (process.daemon && (movesClock === true || (catchesDaemons && process.host === this.process.host)));
    const failpoint = new StepFailpoint(this.sim, key, spec, path, catches);
    this.failpoints.push({ failpoint, catchesDaemons });
    return failpoint;
  }

  private closeUnreachableFailpoints(): Failure[] {
    return this.process.alive ? [] : this.closeFailpoints(({ catchesDaemons }) => !catchesDaemons);
  }

  private closeFailpoints(isDue: (entry: (typeof this.failpoints)[number]) => boolean): Failure[] {
    const { alive, state, error, waitsFor } = this.process;
    let reason = "";
    if (alive && state === "waiting") reason = `${this.name} still waits for ${waitsFor}.`;
    else if (!alive && state !== "done") reason = `${this.name} failed first: ${toStepError(error).message}`;
    return this.failpoints.filter(isDue).flatMap((entry) => {
      this.failpoints.splice(this.failpoints.indexOf(entry), 1);
      if (entry.failpoint === this.hold && !entry.failpoint.hasFired) this.hold = undefined;
      return entry.failpoint.close(
        reason || (entry.catchesDaemons ? 'The compactor works only as "advance" lets it.' : ""),
      );
    });
  }
}
