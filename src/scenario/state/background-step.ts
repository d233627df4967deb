// A step that was started with `as`, and its holds and faults.

import type { Session } from "../../emulator/hiveql/session.js";
import { HiveError } from "../../emulator/values/errors.js";
import type { Result } from "../../emulator/values/result.js";
import type { Process } from "../../sim/process.js";
import type { Simulation } from "../../sim/simulation.js";
import type { Modifiers, PointSpec } from "../format/modifiers.js";
import { type Failure, toStepError } from "../format/outcome.js";
import { Mistake, type Path } from "../format/problem.js";
import type { Named } from "./bindings.js";
import { BACKGROUND_STEP } from "./bindings.js";
import { pointOf, StepFailpoint } from "./step-failpoint.js";

export interface WorkOptions {
  /** For `${NAME.txn}`. */
  readonly txnId?: () => number | undefined;
  /** The connection on which it runs statements. */
  readonly session?: Session;
  /** The work is the passing of time, so the step's holds and faults catch whatever a schedule starts. */
  readonly movesClock?: boolean;
}

/** What Hive's Driver returns for a statement that was interrupted. */
const INTERRUPTED = 1000;

export class BackgroundStep implements Named {
  readonly kind = BACKGROUND_STEP;
  /** Its end has been seen by a `continue`, or was wanted. */
  isCollected = false;

  private hold: StepFailpoint | undefined;
  private readonly traps: { trap: StepFailpoint; catchesDaemons: boolean }[] = [];

  constructor(
    private readonly sim: Simulation,
    private readonly name: string,
    readonly process: Process<Result | undefined>,
    private readonly path: Path,
    private readonly options: WorkOptions,
  ) {}

  get session(): Session | undefined {
    return this.options.session;
  }

  /** Nothing is left to say about it when the run ends. */
  get isSettled(): boolean {
    return (this.isCollected || this.process.state === "done") && this.traps.length === 0;
  }

  /** It has a hold, and has not come to it. */
  get isBeforeHold(): boolean {
    return this.hold !== undefined && !this.hold.hasFired;
  }

  /** It has ended before its hold, and no compactor can still come to that. */
  get hasMissedHold(): boolean {
    const isOwn = this.traps.some(({ trap, catchesDaemons }) => trap === this.hold && !catchesDaemons);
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

  /** Interrupts its statement, which rolls back. */
  cancel(): void {
    if (!this.process.alive) return;
    this.isCollected = true;
    this.sim.interrupt(this.process, new HiveError(INTERRUPTED, "FAILED: command has been interrupted", "HY008"));
    this.sim.settle();
  }

  /** Runs until it ends, has to wait, or is held. */
  start(step: Modifiers, failures: Failure[]): void {
    this.arm(step, this.path);
    this.runToHoldEndOrWait();
    failures.push(...this.closeHopelessTraps());
  }

  /** Lets it go on as `start` does, with the step's new hold and fault. */
  release(step: Modifiers, path: Path, failures: Failure[]): void {
    if (this.isBeforeHold) throw new Mistake(`"${this.name}" has not come to its hold.`, ["wait"]);
    for (const process of this.held()) this.sim.release(process);
    this.arm(step, path);
    this.runToHoldEndOrWait();
    failures.push(...this.closeHopelessTraps());
  }

  /** Runs on to the step's new hold, or else to the end, and then gives the result or throws the failure. */
  resume(step: Modifiers, path: Path, failures: Failure[]): Result | undefined {
    // A hold that it has not come to yet is still passed.
    if (this.isBeforeHold) this.runToHoldOrEnd();
    for (const process of this.held()) this.sim.release(process);
    if (this.isBeforeHold) {
      failures.push(...this.closeTraps(({ trap }) => trap === this.hold));
      return undefined;
    }
    this.arm(step, path);
    this.runToHoldOrEnd();
    failures.push(...this.closeHopelessTraps());
    if (step.hold) return undefined;
    this.isCollected = true;
    return this.process.result();
  }

  /** Call once it has ended. Throws a bug that ended it. */
  retire(): void {
    const { state, error } = this.process;
    if (state !== "failed") return;
    toStepError(error);
    // Nobody reads it, and its frames hold all that the statement was working with, for the rest of the run.
    (error as Error).stack = undefined;
  }

  finish(): Failure[] {
    const unreached = this.closeTraps(() => true);
    if (this.isCollected || this.process.alive || this.process.state === "done") return unreached;
    const message = `${this.name} failed, and no "continue" collected that: ${toStepError(this.process.error).message}`;
    return [...unreached, { kind: "error", path: [...this.path, "as"], message }];
  }

  private held(): Process[] {
    return this.hold?.trigger.caught.filter((process) => process.state === "held") ?? [];
  }

  private runToHoldOrEnd(): void {
    this.sim.runUntil(() => !this.process.alive || this.held().length > 0, this.process);
  }

  private runToHoldEndOrWait(): void {
    if (this.options.movesClock) this.runToHoldOrEnd();
    else this.sim.settle();
  }

  private arm({ hold, fault }: Modifiers, path: Path): void {
    this.hold = hold ? this.setTrap("hold", hold, path) : undefined;
    if (fault) this.setTrap("fault", fault, path);
  }

  private setTrap(key: "hold" | "fault", aim: PointSpec, path: Path): StepFailpoint {
    const { movesClock } = this.options;
    // A statement only queues a compaction. The cluster's own worker does it, once the clock moves.
    const catchesDaemons = !movesClock && pointOf(aim).startsWith("compact.");
    const catches = (process: Process): boolean =>
      process.isWithin(this.process) ||
      (process.daemon && (movesClock === true || (catchesDaemons && process.host === this.process.host)));
    const trap = new StepFailpoint(this.sim, key, aim, path, catches);
    this.traps.push({ trap, catchesDaemons });
    return trap;
  }

  private closeHopelessTraps(): Failure[] {
    return this.process.alive ? [] : this.closeTraps(({ catchesDaemons }) => !catchesDaemons);
  }

  private closeTraps(isDue: (entry: (typeof this.traps)[number]) => boolean): Failure[] {
    const { alive, state, error, waitsFor } = this.process;
    let reason = "";
    if (alive && state === "waiting") reason = `${this.name} still waits for ${waitsFor}.`;
    else if (!alive && state !== "done") reason = `${this.name} failed first: ${toStepError(error).message}`;
    return this.traps.filter(isDue).flatMap((entry) => {
      this.traps.splice(this.traps.indexOf(entry), 1);
      if (entry.trap === this.hold && !entry.trap.hasFired) this.hold = undefined;
      return entry.trap.close(reason || (entry.catchesDaemons ? 'The compactor works only as "advance" lets it.' : ""));
    });
  }
}
