// The worker threads of `run`, `sweep` and `fuzz`. V8's flags hold for the whole process, so each thread has as large a
// heap as Node was given.
import { Tinypool } from "tinypool";
import { heapBytes } from "../../host/load-engine.js";
import { LimitError, outOfMemoryError } from "../../sim/budget.js";
import { type Interruptible, isInterrupted } from "./interruption.js";

/** The functions that a worker's file exports. They take and give plain data. */
export type WorkerModule = Record<string, (task: never) => unknown>;
export type TaskOf<Work extends WorkerModule[string]> = Omit<Parameters<Work>[0], keyof Interruptible>;
export type ResultOf<Work extends WorkerModule[string]> = Awaited<ReturnType<Work>>;

/** A new thread must compile the engine again, so one that has nothing to do is kept for a while. */
const IDLE_MS = 600_000;

export class ThreadPool<Worker extends WorkerModule> implements Interruptible {
  readonly interruption = new Int32Array(new SharedArrayBuffer(4));
  private readonly threads: Tinypool;
  private readonly running = new Set<Promise<unknown>>();
  private failure: unknown;

  /** `least` threads start at once, and the others when there are tasks for them. */
  constructor(
    private readonly workerFile: string,
    readonly size: number,
    least = size,
  ) {
    this.threads = new Tinypool({ minThreads: least, maxThreads: size, idleTimeout: IDLE_MS });
    // A thread that dies between two tasks fails all the others.
    this.threads.on("error", (error) => {
      this.failure ??= asLimit(error) ?? error;
      void this.close();
    });
  }

  get isInterrupted(): boolean {
    return isInterrupted(this);
  }

  /** Tasks start in the order of these calls. Rejects if the task throws, or its thread dies or runs out of memory. */
  async run<Name extends keyof Worker & string>(
    name: Name,
    task: TaskOf<Worker[Name]>,
  ): Promise<ResultOf<Worker[Name]>> {
    if (this.failure) throw this.failure;
    // The file goes with each task, so that a failure to load it fails the task. tinypool would restart the thread.
    const result = this.threads.run({ ...task, interruption: this.interruption }, { name, filename: this.workerFile });
    this.running.add(result);
    try {
      return await result;
    } catch (error) {
      throw this.failure ?? asLimit(error as Error) ?? error;
    } finally {
      this.running.delete(result);
    }
  }

  /** Asks the tasks to end early. */
  interrupt(): void {
    Atomics.store(this.interruption, 0, 1);
  }

  /** Interrupts the tasks, and waits for them. */
  async drain(): Promise<void> {
    this.interrupt();
    await Promise.allSettled(this.running);
  }

  /** Ends the threads, also in the middle of a task. */
  close(): Promise<void> {
    return this.threads.destroy();
  }
}

function asLimit({ code, cause, message }: NodeJS.ErrnoException): LimitError | undefined {
  if (code === "ERR_WORKER_OUT_OF_MEMORY") return outOfMemoryError(heapBytes());
  return cause === LimitError.CAUSE ? new LimitError(message) : undefined;
}
