// What one run may use. The run is counted, and the host's heap is never measured, so the same steps in the same heap
// always stop at the same place. docs/limits.md lists the limits.

const MB = 2 ** 20;

/** The part of the heap that is left to the program itself, and to the garbage collector. */
const RESERVE = { bytes: 24 * MB, share: 0.25 };
/** Files and metastores lie outside the heap. They may take this many times its size. */
const STORED_PER_HEAP_BYTE = 2;
const SCHEDULED_RUNS_PER_MB = 20;
/** A pace is judged by this many runs, and must lead to this many times the limit. */
const PACE = { sample: 500, margin: 4 };
const WAKE_UPS_PER_MB = 1000;

let hostHeapBytes = Number.POSITIVE_INFINITY;

/** Sets the limits of every run that this thread starts from now on. Until it is called, there are none. */
export function setHeapSize(bytes: number): void {
  hostHeapBytes = bytes;
}

/** A run is past one of its limits. It is no error of Hive's, so nothing that is emulated catches it. */
export class LimitError extends Error {
  /** An error that comes from a worker thread has lost its class, but kept its cause. */
  static readonly CAUSE = "a limit of the run";
  override readonly name = "LimitError";

  constructor(message: string) {
    super(message, { cause: LimitError.CAUSE });
  }
}

function howToRaise(heapMb: number): string {
  const larger = `NODE_OPTIONS=--max-old-space-size=${Math.round(heapMb * 2)}`;
  return `To double the limit, run hivesim with ${larger} (see docs/limits.md).`;
}

/** For a thread that V8 has ended, because it kept more than its budget counts. */
export function outOfMemoryError(heapBytes: number): LimitError {
  const heapMb = Math.round(heapBytes / MB);
  return new LimitError(`The run has filled its heap of ${heapMb.toLocaleString("en-US")} MB. ${howToRaise(heapMb)}`);
}

export class Budget {
  /** Set once the run is over: the limit may have stopped an atomic change halfway. */
  exceeded: LimitError | undefined;
  scheduledRuns = 0;
  readonly maxHeldBytes = hostHeapBytes * (1 - RESERVE.share) - RESERVE.bytes;

  private readonly heapMb = hostHeapBytes / MB;
  private readonly maxScheduledRuns = this.heapMb * SCHEDULED_RUNS_PER_MB;
  private heldBytes = 0;
  private storedBytes = 0;
  private lastScheduled = "";
  private wakeUps = 0;

  /** Counts what the run keeps in the heap. Call it before the allocation, if that may be large. */
  hold(bytes: number): void {
    if (!this.add(bytes) || this.exceeded) this.end(this.memoryError());
  }

  /** For what is garbage again at once. */
  assertRoomFor(bytes: number): void {
    this.hold(bytes);
    this.release(bytes);
  }

  /** As `hold`, but the caller need not stop. Tells whether the run is still within the limit. */
  add(bytes: number): boolean {
    this.heldBytes += bytes;
    return this.heldBytes <= this.maxHeldBytes;
  }

  release(bytes: number): void {
    this.heldBytes -= bytes;
  }

  /** Counts bytes that are written outside the heap, or deleted there if negative. */
  store(bytes: number): void {
    this.storedBytes += bytes;
    const maxMb = this.heapMb * STORED_PER_HEAP_BYTE;
    if (bytes > 0 && this.storedBytes > maxMb * MB)
      this.end(this.error("The run stores more than # MB in files and metastores", maxMb));
  }

  /** `name` is that of a schedule that the user made, such as "policy dr". */
  countScheduledRun(name: string): void {
    this.lastScheduled = name;
    if (++this.scheduledRuns > this.maxScheduledRuns) this.endSchedules("starts");
  }

  /**
   * Ends a move of the clock whose schedules are sure to pass the limit, which they would take minutes to reach.
   * The move began with `runsBefore` scheduled runs, and `progress` is the part of it that has passed.
   */
  checkPace(runsBefore: number, progress: number): void {
    const runs = this.scheduledRuns - runsBefore;
    if (runs >= PACE.sample && runs / progress > this.maxScheduledRuns * PACE.margin) this.endSchedules("would start");
  }

  countWakeUp(): void {
    const max = this.heapMb * WAKE_UPS_PER_MB;
    if (++this.wakeUps > max) this.end(this.error("The run stops the clock for timers more than # times", max));
  }

  memoryError(): LimitError {
    return this.error("The run needs more than # MB of memory", this.maxHeldBytes / MB);
  }

  private endSchedules(verb: string): never {
    const what = `The run ${verb} more than # scheduled runs`;
    this.end(this.error(what, this.maxScheduledRuns, `The last was of ${this.lastScheduled}. `));
  }

  private end(error: LimitError): never {
    this.exceeded ??= error;
    throw this.exceeded;
  }

  /** In `what`, `#` marks the limit. */
  private error(what: string, limit: number, detail = ""): LimitError {
    const [shown, heap] = [limit, this.heapMb].map((amount) => Math.round(amount).toLocaleString("en-US"));
    return new LimitError(
      `${what.replace("#", `${shown}`)}, which is the limit in a heap of ${heap} MB. ${detail}${howToRaise(this.heapMb)}`,
    );
  }
}

/** The memory that one process has borrowed for its present work, such as the rows of a query. */
export class Loan {
  bytes = 0;

  constructor(private readonly budget: Budget) {}

  /** Past the limit, only the work fails. The run can go on. */
  borrow(bytes: number): void {
    this.bytes += bytes;
    if (this.budget.add(bytes)) return;
    // The work's rows are garbage now, and its rollback needs room.
    this.repay();
    throw this.budget.memoryError();
  }

  /** Gives back all but `keptBytes`. */
  repay(keptBytes = 0): void {
    this.budget.release(this.bytes - keptBytes);
    this.bytes = keptBytes;
  }
}
