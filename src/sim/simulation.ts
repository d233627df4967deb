// The scheduler and its virtual clock. One process runs at a time, until it ends, waits or is
// held. The clock moves only when nothing can run, and then straight to the next thing that is due.

import { Budget, Loan } from "./budget.js";
import { Failpoint, type FailpointSpec } from "./failpoint.js";
import { block, type Operation, type Point, type Suspension } from "./operation.js";
import { CrashError, InjectedError, Process, type ProcessOptions } from "./process.js";
import { Random } from "./random.js";
import { RunQueue } from "./run-queue.js";
import type { TraceListener, TracePayload } from "./trace.js";

/** Every run begins at 2020-01-01 00:00:00 UTC. */
export const START_MS = Date.UTC(2020, 0, 1);

/** Work on a schedule. The scheduler asks an alarm when it is next due and jumps there, so idle time costs nothing. */
export interface Alarm {
  /** The next time, later than now, at which the alarm has work. It may return undefined if that is after `limitMs`. */
  dueAtMs(limitMs: number): number | undefined;
  fire(): void;
  /** Set on an alarm that repeats for ever. Deadlock detection ignores it, or no wait would ever count as endless. */
  readonly recurring?: boolean;
}

/** A process waits, and nothing that is still scheduled can end the wait. */
export class DeadlockError extends Error {
  override readonly name = "DeadlockError";
}

export class Simulation {
  readonly random = new Random(1);
  readonly budget = new Budget();
  /** Called with every trace event. A listener must change nothing. */
  readonly listeners: TraceListener[] = [];
  /** Called after the clock has moved, before anything runs at the new time. */
  readonly clockListeners: (() => void)[] = [];
  /** Called with each process that has ended. A listener must change nothing. */
  readonly endListeners: ((process: Process) => void)[] = [];
  /** Whether a daemon may fail with this error. Any other error in a daemon is a bug, and stops the run. */
  isExpected: (error: unknown) => boolean = (error) => error instanceof InjectedError;

  private clockMs = START_MS;
  private nextProcessId = 1;
  private running: Process | undefined;
  private readonly processes = new Set<Process>();
  private readonly queue = new RunQueue();
  private readonly alarms: Alarm[] = [];
  private failpoints: Failpoint[] = [];

  get nowMs(): number {
    return this.clockMs;
  }

  /** The process whose code is running. */
  get current(): Process {
    if (!this.running) throw new Error("No process is running");
    return this.running;
  }

  get currentId(): number | undefined {
    return this.running?.id;
  }

  /** The live processes, oldest first. */
  get live(): Process[] {
    return [...this.processes];
  }

  /** The payload becomes the event, so each call needs a new one. */
  emit(payload: TracePayload, cluster: string | undefined = this.running?.host): void {
    if (this.listeners.length === 0) return;
    const event = Object.assign(payload, { atMs: this.clockMs - START_MS, cluster, process: this.running?.id });
    for (const listener of this.listeners) listener(event);
  }

  /** Makes a process, which first runs at the next `settle`, `runUntil` or `advance`. */
  spawn<T>(operation: Operation<T>, options: ProcessOptions): Process<T> {
    const process = new Process(this.nextProcessId++, operation, new Loan(this.budget), options);
    this.processes.add(process);
    process.parent?.children.add(process);
    this.queue.add(process);
    return process;
  }

  /** Runs an operation as a child, so that its crash is only an error to the caller. */
  *call<T>(operation: Operation<T>, { name, host }: Pick<ProcessOptions, "name" | "host">): Operation<T> {
    const child = this.spawn(operation, { name, host, parent: this.current });
    yield block(() => !child.alive, name);
    return child.result();
  }

  addAlarm(alarm: Alarm): void {
    this.alarms.push(alarm);
  }

  arm(spec: FailpointSpec): Failpoint {
    const failpoint = new Failpoint(spec);
    this.failpoints.push(failpoint);
    return failpoint;
  }

  disarm(failpoint: Failpoint): void {
    this.failpoints = this.failpoints.filter((armed) => armed !== failpoint);
  }

  /** Lets a held process go on. It is still before its point, so a fault there can hit it. */
  release(process: Process): void {
    if (process.state !== "held") return;
    process.state = "ready";
    this.queue.add(process);
  }

  /** Wakes a process that waits or is held, by throwing an error into it. Unlike `kill`, this lets it clean up. */
  interrupt(process: Process, error: Error): void {
    if (!process.alive) return;
    process.interruption = error;
    process.state = "ready";
    this.queue.remove(process);
    this.queue.add(process);
  }

  /** Ends a process and its children without running their `finally` blocks, as a killed process cannot clean up. */
  kill(victim: Process, reason: string): void {
    for (const process of victim.family()) {
      if (!process.alive) continue;
      const killer = this.running;
      this.running = process;
      this.emit({ type: "killed", reason });
      for (const observer of process.onKilled) observer();
      this.running = killer;
      this.end(process, "crashed", new CrashError(reason));
    }
  }

  /** Fails every process with this error, and runs none of its code. It is for a run that cannot go on. */
  abandon(error: Error): void {
    for (const process of this.processes) this.end(process, "failed", error);
  }

  /** Runs everything that can run without moving the clock. */
  settle(): void {
    for (let process = this.queue.next(); process; process = this.queue.next()) this.resume(process);
  }

  /** Moves the clock on, running whatever falls due. */
  advance(durationMs: number): void {
    const endMs = this.clockMs + durationMs;
    const runsBefore = this.budget.scheduledRuns;
    this.settle();
    while (this.clockMs < endMs) {
      this.tick(endMs);
      this.budget.checkPace(runsBefore, 1 - (endMs - this.clockMs) / durationMs);
    }
  }

  /** Moves the clock until `done`. Throws a DeadlockError that tells what `awaited` waits for. */
  runUntil(done: () => boolean, awaited: Process): void {
    this.settle();
    while (!done()) {
      if (!this.canProgress()) throw new DeadlockError(`it can never end: ${this.describeWait(awaited)}`);
      this.tick(Number.POSITIVE_INFINITY);
    }
  }

  /** Runs a process to its end, and gives its result. */
  finish<T>(process: Process<T>): T {
    this.runUntil(() => !process.alive, process);
    return process.result();
  }

  private describeWait(awaited: Process): string {
    const innermost = this.live.findLast((process) => process.isWithin(awaited)) ?? awaited;
    return innermost.heldAt ? `it is held at ${innermost.heldAt.name}` : `it waits for ${innermost.waitsFor}`;
  }

  private canProgress(): boolean {
    if (this.queue.nextWakeMs < Number.POSITIVE_INFINITY) return true;
    return this.alarms.some((alarm) => !alarm.recurring && alarm.dueAtMs(Number.POSITIVE_INFINITY) !== undefined);
  }

  /** Jumps to the next moment at which something is due, but not past `limitMs`. */
  private tick(limitMs: number): void {
    let nextMs = Math.min(limitMs, this.queue.nextWakeMs);
    let due: Alarm[] = [];
    for (const alarm of this.alarms) {
      const dueMs = alarm.dueAtMs(nextMs);
      if (dueMs === undefined || dueMs > nextMs) continue;
      if (dueMs < nextMs) due = [];
      due.push(alarm);
      nextMs = dueMs;
    }
    if (nextMs <= this.clockMs) throw new Error("An alarm is due in the past");
    if (nextMs < limitMs) this.budget.countWakeUp();
    this.clockMs = nextMs;
    this.queue.wake(nextMs);
    for (const listener of this.clockListeners) listener();
    for (const alarm of due) alarm.fire();
    this.settle();
  }

  private resume(process: Process): void {
    const releasedAt = process.heldAt;
    this.queue.remove(process);
    process.state = "running";
    process.heldAt = undefined;
    process.until = undefined;
    process.wakeAtMs = Number.POSITIVE_INFINITY;
    this.running = process;
    try {
      let injected = process.interruption ?? (releasedAt && this.inject(process, releasedAt));
      process.interruption = undefined;
      while (process.state === "running") {
        const suspension = this.step(process, injected);
        injected = undefined;
        if (suspension?.kind === "point") injected = this.pass(process, suspension);
        else if (suspension) this.park(process, suspension);
      }
    } finally {
      this.running = undefined;
    }
  }

  private step(process: Process, injected: Error | undefined): Suspension | undefined {
    try {
      const next = injected ? process.operation.throw(injected) : process.operation.next();
      if (!process.alive) return undefined;
      if (!next.done) return next.value;
      process.value = next.value;
      this.end(process, "done", undefined);
    } catch (error) {
      this.end(process, "failed", error);
      if (process.daemon && !process.parent && !this.isExpected(error)) throw error;
    }
    return undefined;
  }

  private pass(process: Process, point: Point): InjectedError | undefined {
    this.emit({ type: "point", point: point.name, table: point.table, detail: point.detail });
    if (!this.fire(process, point, true)) return this.inject(process, point);
    this.emit({ type: "held", point: point.name });
    process.state = "held";
    process.heldAt = point;
    return undefined;
  }

  private inject(process: Process, point: Point): InjectedError | undefined {
    const kind = this.fire(process, point, false)?.spec.effect;
    if (kind === undefined || kind === "hold") return undefined;
    this.emit({ type: "fault", point: point.name, kind });
    if (kind === "error") return new InjectedError(point.name);
    this.kill(process, `The process crashed at ${point.name}`);
    return undefined;
  }

  /** Counts the point in every failpoint of one sort, holds or faults, and fires the first that is due. */
  private fire(process: Process, point: Point, holds: boolean): Failpoint | undefined {
    let due: Failpoint | undefined;
    for (const failpoint of this.failpoints) {
      if ((failpoint.spec.effect === "hold") === holds && failpoint.observe(point, process)) due ??= failpoint;
    }
    due?.caught.push(process);
    if (due?.spent) this.disarm(due);
    return due;
  }

  private park(process: Process, suspension: Exclude<Suspension, Point>): void {
    if (suspension.kind === "sleep") process.wakeAtMs = this.clockMs + suspension.durationMs;
    else process.until = suspension.until;
    // A polling loop sleeps many times for one reason, and the trace shows that reason once.
    if (process.waitsFor !== suspension.waitsFor && suspension.kind === "sleep") {
      this.emit({ type: "waiting", waitsFor: suspension.waitsFor });
    }
    process.state = "waiting";
    process.waitsFor = suspension.waitsFor;
    if (suspension.kind === "sleep") this.queue.sleep(process, this.clockMs);
    else this.queue.add(process);
  }

  private end(process: Process, state: "done" | "failed" | "crashed", error: unknown): void {
    process.state = state;
    process.error = error;
    process.heldAt = undefined;
    process.loan.repay();
    this.processes.delete(process);
    this.queue.remove(process);
    process.leaveParent();
    for (const listener of this.endListeners) listener(process);
  }
}
