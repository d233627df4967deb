// Does tasks in this thread while they are short, and hands them to worker threads once those are worth their start.
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { type ResultOf, type TaskOf, ThreadPool, type WorkerModule } from "./thread-pool.js";

/** Threads start once the work has taken this long, and at its pace would take as long again. */
const WORTHWHILE_MS = 1000;

interface Waiting<Worker extends WorkerModule> {
  doHere(): void;
  handTo(pool: ThreadPool<Worker>): void;
}

export class TaskQueue<Worker extends WorkerModule> {
  readonly size: number;
  private waiting: Waiting<Worker>[] = [];
  private pool: ThreadPool<Worker> | undefined;
  private isWorking = false;
  private spentMs = 0;
  private doneCount = 0;

  /** `workers` is the user's `--workers`. If it is above 1, the threads start as soon as two tasks wait. */
  constructor(
    private readonly workerFile: string,
    private readonly workers?: number,
  ) {
    this.size = workers ?? availableParallelism();
  }

  get hasThreads(): boolean {
    return this.pool !== undefined;
  }

  /** `here` does in this thread what the worker's function does. */
  run<Name extends keyof Worker & string>(
    name: Name,
    task: TaskOf<Worker[Name]>,
    here: () => ResultOf<Worker[Name]>,
  ): Promise<ResultOf<Worker[Name]>> {
    if (this.pool) return this.pool.run(name, task);
    return new Promise((resolve, reject) => {
      const doHere = (): void => {
        try {
          resolve(here());
        } catch (error) {
          reject(error);
        }
      };
      this.waiting.push({ doHere, handTo: (pool) => resolve(pool.run(name, task)) });
      if (!this.isWorking) void this.work();
    });
  }

  /** Hands the waiting tasks to threads. A task that holds this thread for long may call it, to use the other cores. */
  spread(): void {
    if (this.size === 1 || this.waiting.length === 0) return;
    this.pool = new ThreadPool(this.workerFile, this.size, Math.min(this.size, this.waiting.length));
    for (const task of this.waiting.splice(0)) task.handTo(this.pool);
  }

  async close(): Promise<void> {
    this.waiting = [];
    await this.pool?.close();
  }

  private get isWorthSpreading(): boolean {
    if (this.waiting.length < 2) return false;
    const remainingMs = (this.spentMs / this.doneCount) * this.waiting.length;
    return this.workers !== undefined || (this.spentMs > WORTHWHILE_MS && remainingMs > WORTHWHILE_MS);
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    do {
      // The caller prints the last result, and adds the tasks that follow from it.
      await setImmediate();
      if (this.isWorthSpreading) this.spread();
      const startedAtMs = performance.now();
      this.waiting.shift()?.doHere();
      this.spentMs += performance.now() - startedAtMs;
      this.doneCount++;
    } while (this.waiting.length > 0);
    this.isWorking = false;
  }
}
