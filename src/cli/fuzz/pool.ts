// Spreads a campaign over worker threads. Results are taken in the order of the runs, whichever worker is
// faster, so the outcome does not depend on their number.
import { Worker } from "node:worker_threads";
import { addCoverage, type Coverage, emptyCoverage } from "../../fuzz/coverage.js";
import type { Campaign } from "../../fuzz/generator/plan.js";
import type { Report } from "../../fuzz/report.js";
import { packagePath } from "../disk/package.js";
import type { Ran, Reply, Request, WorkerSetup } from "./messages.js";

export interface Limits {
  readonly workers: number;
  /** The numbers of the runs to make. */
  readonly first: number;
  readonly stride: number;
  readonly last: number;
  readonly durationMs?: number;
  /** Go on after a finding. */
  readonly keepsGoing: boolean;
}

export interface Discovery {
  /** The first run that found it. */
  readonly run: number;
  /** How many did. */
  runs: number;
  /** Absent while it is being shrunk. */
  report?: Report;
}

export interface Tally {
  runs: number;
  steps: number;
  isInterrupted: boolean;
  readonly coverage: Coverage;
  readonly discoveries: Map<string, Discovery>;
}

/** So that a worker has its next run at hand when it ends one. */
const QUEUE_LENGTH = 2;
/** A run makes much short-lived garbage. */
const YOUNG_GENERATION_MB = 192;

export class Pool {
  readonly tally: Tally = {
    runs: 0,
    steps: 0,
    isInterrupted: false,
    coverage: emptyCoverage(),
    discoveries: new Map(),
  };
  private readonly interrupted = new Int32Array(new SharedArrayBuffer(4));
  /** Each worker's requests that it has yet to answer. */
  private readonly queues = new Map<Worker, Request[]>();
  private readonly early = new Map<number, Ran>();
  private readonly toShrink: number[] = [];
  private nextToStart: number;
  private nextToTake: number;
  private deadlineMs = Number.POSITIVE_INFINITY;
  private finish = (): void => {};

  constructor(
    private readonly campaign: Campaign,
    private readonly limits: Limits,
    private readonly onReport: (discovery: Discovery) => void,
  ) {
    this.nextToStart = limits.first;
    this.nextToTake = limits.first;
  }

  async run(): Promise<void> {
    const { workers, durationMs, first, last, stride } = this.limits;
    if (durationMs !== undefined) this.deadlineMs = performance.now() + durationMs;
    try {
      await new Promise<void>((resolve, reject) => {
        this.finish = resolve;
        for (let index = 0; index < workers && first + index * stride <= last; index++) this.spawn(reject);
        this.dispatch();
      });
    } finally {
      await Promise.all([...this.queues.keys()].map((worker) => worker.terminate()));
    }
  }

  /** The first time, what is under way is cut short and reported. The second time it is given up. */
  interrupt(): void {
    if (this.tally.isInterrupted) this.finish();
    this.tally.isInterrupted = true;
    Atomics.store(this.interrupted, 0, 1);
  }

  private get hasEnough(): boolean {
    return !this.limits.keepsGoing && this.tally.discoveries.size > 0;
  }

  private spawn(fail: (error: unknown) => void): void {
    const workerData: WorkerSetup = { campaign: this.campaign, interrupted: this.interrupted };
    const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB };
    const worker = new Worker(packagePath("dist/fuzz-worker.js"), { workerData, resourceLimits });
    const queue: Request[] = [];
    this.queues.set(worker, queue);
    worker.on("error", (error) => fail(new Error(`In run ${queue[0]?.run}: ${error.stack}`)));
    worker.on("message", (reply: Reply) => {
      queue.shift();
      try {
        this.take(reply);
        this.dispatch();
      } catch (error) {
        fail(error);
      }
    });
  }

  private dispatch(): void {
    for (let length = 0; length < QUEUE_LENGTH; length++) {
      for (const [worker, queue] of this.queues) {
        const request = queue.length <= length ? this.nextRequest() : undefined;
        if (!request) continue;
        queue.push(request);
        worker.postMessage(request);
      }
    }
    if ([...this.queues.values()].every((queue) => queue.length === 0)) this.finish();
  }

  private nextRequest(): Request | undefined {
    const failed = this.toShrink.shift();
    if (failed !== undefined) return { type: "shrink", run: failed };
    const isOver = this.hasEnough || this.tally.isInterrupted || performance.now() > this.deadlineMs;
    if (isOver || this.nextToStart > this.limits.last) return undefined;
    const run = this.nextToStart;
    this.nextToStart += this.limits.stride;
    return { type: "run", run };
  }

  private take(reply: Reply): void {
    const { tally, early } = this;
    if (reply.type === "shrunk") {
      const discovery = [...tally.discoveries.values()].find(({ run }) => run === reply.run) as Discovery;
      discovery.report = reply.report;
      this.onReport(discovery);
      return;
    }
    early.set(reply.run, reply);
    for (let ran = early.get(this.nextToTake); ran && !this.hasEnough; ran = early.get(this.nextToTake)) {
      early.delete(ran.run);
      this.nextToTake += this.limits.stride;
      tally.runs++;
      tally.steps += ran.stepCount;
      addCoverage(tally.coverage, ran.coverage);
      if (ran.signature === undefined) continue;
      const discovery = tally.discoveries.get(ran.signature) ?? { run: ran.run, runs: 0 };
      tally.discoveries.set(ran.signature, discovery);
      if (discovery.runs++ === 0) this.toShrink.push(ran.run);
    }
  }
}
