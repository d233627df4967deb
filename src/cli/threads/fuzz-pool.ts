// Spreads a campaign over worker threads. Results are counted in the order of the runs, whichever worker is
// faster, so the report does not depend on the number of workers.

import type { Campaign } from "../../fuzz/generator/plan.js";
import { addCoverage, emptyCoverage } from "../../fuzz/results/coverage.js";
import type { FindingReport } from "../../fuzz/shrinker/report.js";
import { LimitError } from "../../sim/budget.js";
import { packagePath } from "../disk/package.js";
import type { CampaignLimits } from "../fuzz/campaign.js";
import { type CampaignTally, type Discovery, identityOf } from "../fuzz/tally.js";
import type * as Worker from "./fuzz-worker.js";
import { type ResultOf, type TaskOf, ThreadPool } from "./thread-pool.js";

type FuzzWorker = typeof Worker;

export class FuzzPool {
  readonly tally: CampaignTally = {
    runs: 0,
    steps: 0,
    isInterrupted: false,
    coverage: emptyCoverage(),
    discoveries: new Map(),
  };
  private threads: ThreadPool<FuzzWorker> | undefined;
  /** Runs that have ended, by number, and wait for an earlier run before they are counted. */
  private readonly uncounted = new Map<number, Worker.RunSummary>();
  private readonly toShrink: Discovery[] = [];
  /** The identities of the reports that `onReport` has been told of. */
  private readonly reported = new Set<string>();
  private nextToStart: number;
  private nextToCount: number;
  private deadlineMs = Number.POSITIVE_INFINITY;
  private isClosed = false;
  private giveUp = (): void => {};

  constructor(
    private readonly campaign: Campaign,
    private readonly limits: CampaignLimits,
    /** Gets each distinct finding once it is shrunk, in the order of the runs. */
    private readonly onReport?: (run: number, report: FindingReport) => void,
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
    const threads = new ThreadPool<FuzzWorker>(this.workerFile, size);
    this.threads = threads;
    try {
      await new Promise<unknown>((resolve, reject) => {
        this.giveUp = () => resolve(undefined);
        Promise.all(Array.from({ length: size }, () => this.keepBusy(threads))).then(resolve, reject);
      });
    } finally {
      this.isClosed = true;
      await threads.close();
    }
  }

  /** The first call lets the runs under way end, and cuts shrinking short. The second call gives up on both. */
  interrupt(): void {
    if (this.tally.isInterrupted) this.giveUp();
    this.tally.isInterrupted = true;
    this.threads?.interrupt();
  }

  private get hasEnough(): boolean {
    return !this.limits.keepsGoing && this.tally.discoveries.size > 0;
  }

  private get mayStartRun(): boolean {
    const isOver = this.hasEnough || this.tally.isInterrupted || performance.now() > this.deadlineMs;
    return !isOver && this.nextToStart <= this.limits.last;
  }

  /** Keeps one task in the pool at a time. A campaign can be endless, so its runs cannot all be queued at the start. */
  private async keepBusy(threads: ThreadPool<FuzzWorker>): Promise<void> {
    while (!this.isClosed) {
      const discovery = this.toShrink.shift();
      if (discovery) {
        discovery.report = await this.submit(threads, "shrinkRun", discovery.run);
        this.reportInOrder();
      } else if (this.mayStartRun) {
        const run = this.nextToStart;
        this.nextToStart += this.limits.stride;
        this.uncounted.set(run, await this.submit(threads, "makeRun", run));
        this.countInOrder();
      } else return;
    }
  }

  private async submit<Name extends keyof FuzzWorker>(
    threads: ThreadPool<FuzzWorker>,
    name: Name,
    run: number,
  ): Promise<ResultOf<FuzzWorker[Name]>> {
    try {
      return await threads.run(name, { campaign: this.campaign, run } as TaskOf<FuzzWorker[Name]>);
    } catch (error) {
      if (error instanceof LimitError) throw new LimitError(`In run ${run}: ${error.message}`);
      throw new Error(`In run ${run}: ${(error as Error).stack}`);
    }
  }

  /** Leaves out a discovery that turns out to repeat an earlier one. */
  private reportInOrder(): void {
    for (const { run, report } of this.tally.discoveries.values()) {
      if (!report) return;
      const identity = identityOf(report);
      if (!this.reported.has(identity)) this.onReport?.(run, report);
      this.reported.add(identity);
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
      const discovery = tally.discoveries.get(summary.identity) ?? { run, runs: 0 };
      tally.discoveries.set(summary.identity, discovery);
      if (discovery.runs++ === 0) this.toShrink.push(discovery);
    }
  }
}
