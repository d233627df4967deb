import type { Loan } from "./budget.js";
import type { Operation, Point } from "./operation.js";

export type ProcessState = "ready" | "running" | "waiting" | "held" | "done" | "failed" | "crashed";

/** The error that a caller gets when a process was killed, or crashed at a point. */
export class CrashError extends Error {
  override readonly name = "CrashError";
}

/** Thrown into a process by a fault of kind `error`. */
export class InjectedError extends Error {
  override readonly name = "InjectedError";

  constructor(point: string) {
    super(`Injected error at ${point}`);
  }
}

export interface ProcessOptions {
  readonly name: string;
  /** The machine that the process runs on. The process dies when that machine stops. */
  readonly host?: string;
  /** Holds and faults aimed at the parent also catch its children, and they die with it. */
  readonly parent?: Process;
  /** Started by a schedule rather than by a caller. Children inherit it. */
  readonly daemon?: boolean;
}

/** One running operation. Only the scheduler changes it. */
export class Process<T = unknown> {
  state: ProcessState = "ready";
  /** While `waiting`: the reason for the wait, and the time or the condition that ends it. */
  waitsFor = "";
  wakeAtMs = Number.POSITIVE_INFINITY;
  until: (() => boolean) | undefined;
  /** While `held`: the point at which the process stopped. */
  heldAt: Point | undefined;
  /** An error to throw into the process when it next runs. */
  interruption: Error | undefined;
  value: T | undefined;
  error: unknown;
  /** Called when the process is killed. An observer must change nothing, as a killed process cannot clean up. */
  readonly onKilled = new Set<() => void>();

  /** The children that are alive, or have descendants that are. */
  readonly children = new Set<Process>();

  readonly name: string;
  readonly host: string | undefined;
  readonly parent: Process | undefined;
  readonly daemon: boolean;

  constructor(
    readonly id: number,
    readonly operation: Operation<T>,
    /** It is repaid when the process ends. */
    readonly loan: Loan,
    options: ProcessOptions,
  ) {
    this.name = options.name;
    this.host = options.host;
    this.parent = options.parent;
    this.daemon = options.daemon ?? options.parent?.daemon ?? false;
  }

  get alive(): boolean {
    return this.state !== "done" && this.state !== "failed" && this.state !== "crashed";
  }

  /** The oldest ancestor, or this process if it has no parent. */
  get root(): Process {
    return this.parent?.root ?? this;
  }

  /** Whether this process is `ancestor`, or descends from it. */
  isWithin(ancestor: Process): boolean {
    return this === ancestor || (this.parent?.isWithin(ancestor) ?? false);
  }

  /** This process and its descendants, oldest first. */
  family(): Process[] {
    const family: Process[] = [this];
    for (const member of family) for (const child of member.children) family.push(child);
    return family.sort((a, b) => a.id - b.id);
  }

  /** Call it when the process has ended. */
  leaveParent(): void {
    if (this.alive || this.children.size > 0) return;
    this.parent?.children.delete(this);
    this.parent?.leaveParent();
  }

  /** The value of a process that has ended. Throws what made it fail. */
  result(): T {
    if (this.alive) throw new Error(`${this.name} has not ended`);
    if (this.state !== "done") throw this.error;
    return this.value as T;
  }
}
