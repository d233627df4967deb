// Spreads a campaign over worker threads. Results are counted in the order of the runs, whichever worker is
// faster, so the report does not depend on the number of workers.
import { Tinypool } from "tinypool";
import type { Campaign } from "../../fuzz/generator/plan.js";
import { addCoverage, emptyCoverage, type FuzzCoverage } from "../../fuzz/results/coverage.js";
import type { FindingReport } from "../../fuzz/shrinker/report.js";
import { packagePath } from "../disk/package.js";
import { identityOf, type RunSummary, type RunTask } from "./tasks.js";

export interface Limits {
  readonly workers: number;
  /** The runs to make are `first`, `first + stride` and so on, up to `last`. */
  readonly first: number;
  readonly stride: number;
  readonly last: number;
  readonly durationMs?: number;
  /** Go on after a finding. */
  readonly keepsGoing: boolean;
}

/** One distinct finding. */
export interface Discovery {
  /** The number of the first run that found it. */
  readonly run: number;
  /** How many runs found it. */
  runs: number;
  /** Absent while it is being shrunk. */
  report?: FindingReport;
}

export interface CampaignTally {
  runs: number;
  steps: number;
  isInterrupted: boolean;
  readonly coverage: FuzzCoverage;
  readonly discoveries: Set<Discovery>;
}

export class Pool {
  readonly tally: CampaignTally = {
    runs: 0,
    steps: 0,
    isInterrupted: false,
    coverage: emptyCoverage(),
    discoveries: new Set(),
  };
  private readonly interrupted = new Int32Array(new SharedArrayBuffer(4));
  /** Runs that have ended, by number, and wait for an earlier run before they are counted. */
  private readonly uncounted = new Map<number, RunSummary>();
  private readonly toShrink: Discovery[] = [];
  /** By the identity of their runs before shrinking. */
  private readonly byIdentity = new Map<string, Discovery>();
  /** By the identity of their reports. */
  private readonly reported = new Map<string, Discovery>();
  private nextToStart: number;
  private nextToCount: number;
  private deadlineMs = Number.POSITIVE_INFINITY;
  private isClosed = false;
  private giveUp = (): void => {};

  constructor(
    private readonly campaign: Campaign,
    private readonly limits: Limits,
    private readonly onReport: (discovery: Discovery) => void,
    /** Given with each task, so that a failure to load it fails the task. tinypool would restart a failing thread. */
    private readonly workerFile = packagePath("dist/fuzz-worker.js"),
  ) {
    this.nextToStart = limits.first;
    this.nextToCount = limits.first;
  }

  /** Rejects if a worker throws or dies. */
  async run(): Promise<void> {
    const { workers, durationMs, first, last, stride } = this.limits;
    if (durationMs !== undefined) this.deadlineMs = performance.now() + durationMs;
    if (first > last) return;
    const size = Math.min(workers, Math.floor((last - first) / stride) + 1);
    const threads = new Tinypool({ minThreads: size, maxThreads: size });
    try {
      await new Promise<unknown>((resolve, reject) => {
        this.giveUp = () => resolve(undefined);
        threads.on("error", reject);
        Promise.all(Array.from({ length: size }, () => this.keepBusy(threads))).then(resolve, reject);
      });
    } finally {
      this.isClosed = true;
      await threads.destroy();
    }
  }

  /** The first call lets the runs under way end, and cuts shrinking short. The second call gives up on both. */
  interrupt(): void {
    if (this.tally.isInterrupted) this.giveUp();
    this.tally.isInterrupted = true;
    Atomics.store(this.interrupted, 0, 1);
  }

  private get hasEnough(): boolean {
    return !this.limits.keepsGoing && this.tally.discoveries.size > 0;
  }

  private get mayStartRun(): boolean {
    const isOver = this.hasEnough || this.tally.isInterrupted || performance.now() > this.deadlineMs;
    return !isOver && this.nextToStart <= this.limits.last;
  }

  /** Keeps one task in the pool at a time. A campaign can be endless, so its runs cannot all be queued at the start. */
  private async keepBusy(threads: Tinypool): Promise<void> {
    while (!this.isClosed) {
      const discovery = this.toShrink.shift();
      if (discovery) {
        discovery.report = await this.submit<FindingReport>(threads, "shrinkRun", discovery.run);
        this.reportInOrder();
      } else if (this.mayStartRun) {
        const run = this.nextToStart;
        this.nextToStart += this.limits.stride;
        this.uncounted.set(run, await this.submit<RunSummary>(threads, "makeRun", run));
        this.countInOrder();
      } else return;
    }
  }

  /** `name` is a function that worker.ts exports. */
  private async submit<Result>(threads: Tinypool, name: "makeRun" | "shrinkRun", run: number): Promise<Result> {
    const task: RunTask = { campaign: this.campaign, run, interrupted: this.interrupted };
    try {
      return await threads.run(task, { name, filename: this.workerFile });
    } catch (error) {
      throw new Error(`In run ${run}: ${(error as Error).stack}`);
    }
  }

  /** Shrinking can clear a quirk of blame, and so show that a discovery repeats an earlier one. The two are merged. */
  private reportInOrder(): void {
    for (const discovery of this.tally.discoveries) {
      if (!discovery.report) return;
      const identity = identityOf(discovery.report);
      const earlier = this.reported.get(identity);
      if (!earlier) {
        this.reported.set(identity, discovery);
        this.onReport(discovery);
      } else if (earlier !== discovery) {
        earlier.runs += discovery.runs;
        this.tally.discoveries.delete(discovery);
        for (const [key, known] of this.byIdentity) if (known === discovery) this.byIdentity.set(key, earlier);
      }
    }
  }

  private countInOrder(): void {
    const { tally, uncounted } = this;
    while (!this.hasEnough) {
      const run = this.nextToCount;
      const summary = uncounted.get(run);
      if (!summary) return;
      uncounted.delete(run);
      this.nextToCount += this.limits.stride;
      tally.runs++;
      tally.steps += summary.stepCount;
      addCoverage(tally.coverage, summary.coverage);
      if (summary.identity === undefined) continue;
      const discovery = this.byIdentity.get(summary.identity) ?? { run, runs: 0 };
      this.byIdentity.set(summary.identity, discovery);
      tally.discoveries.add(discovery);
      if (discovery.runs++ === 0) this.toShrink.push(discovery);
    }
  }
}
