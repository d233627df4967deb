// One fault, its retry, and the verdict. A case runs nothing but scenario steps, and edits them until
// they describe what happens, so the steps of a failing case fail for the same reason from a file.
import { stackOf } from "../emulator/values/errors.js";
import type { InvariantName } from "../invariants/verdicts/invariant-names.js";
import { OVERLAP } from "../replicator/policy/policy.js";
import type { DataMap } from "../scenario/format/data.js";
import type { Failure, StepOutcome } from "../scenario/format/outcome.js";
import { StepRunner } from "../scenario/run/step-runner.js";
import { describeQuirk, QuirkTally } from "../scenario/summary/quirks.js";
import { LimitError } from "../sim/budget.js";
import type { FaultKind } from "../sim/failpoint.js";
import type { Process } from "../sim/process.js";
import { type Baseline, type Hit, nextTxnIdsOf } from "./baseline.js";
import type { FinalCheck } from "./final-checks.js";
import { type FlatStep, without } from "./flatten.js";
import { executeWithinLimits, type Stopped } from "./limits.js";
import { retryFor, type ScriptEntry, scriptFor } from "./script.js";
import { TraceWatcher } from "./trace-watcher.js";

export type CaseVerdict =
  | { readonly status: "passed" }
  | { readonly status: "unjudged"; readonly reason: string }
  | Stopped
  | { readonly status: "failed"; readonly failure: Failure; readonly steps: readonly DataMap[] }
  | { readonly status: "bug"; readonly stack: string; readonly steps: readonly DataMap[] };

/** The case must start again, because an edit has changed a step that has run already. */
const AGAIN = "again";

const LITERAL_ID = /^REPL\s+DUMP\b.*?\b(FROM|TO)\s+[1-9]|^ABORT\s+TRANSACTIONS\s+\d/ims;
const BOOTSTRAP_DONE = "as it was already done";
/** Hive's errors for a file or a dump that has expired. */
const EXPIRY_CODES = [20018, 20019, 20011, 20012, 20016];
/** Longer than the delay that the retries of a copy or a policy's run add. */
const NOTABLE_DELAY_MS = 120_000;

export class Case {
  private readonly script: ScriptEntry[];
  private hasRetry = false;
  /** A hold or fault of the scenario's own is no longer reached. */
  private hasLostFailpoint = false;
  private isDelayed = false;
  private delayMs = 0;
  private runner!: StepRunner;
  private watcher!: TraceWatcher;
  /** The quirks that have acted since the fault. */
  private quirks!: QuirkTally;
  private played: DataMap[] = [];

  constructor(
    private readonly baseline: Baseline,
    private readonly hit: Hit,
    kind: FaultKind,
  ) {
    this.script = scriptFor(baseline, hit, kind);
  }

  /** The scenario with the fault and its retry. It passes if the case has passed. */
  get steps(): FlatStep[] {
    return this.script.map(({ data, original = this.baseline.steps[this.hit.stepIndex] as FlatStep }) => {
      const { path, line, iteration } = original;
      return { data, path, line, iteration };
    });
  }

  /** The index in `steps` of the retry's last step, or else of the step that was hit. */
  get recoveryEnd(): number {
    return this.script.findLastIndex(({ role }) => role !== "after");
  }

  judge(): CaseVerdict {
    for (;;) {
      this.played = [];
      this.watcher = new TraceWatcher();
      this.runner = new StepRunner(this.baseline.setup, { onTrace: (event) => this.watcher.onTrace(event) });
      try {
        const verdict = this.play() ?? this.compare();
        if (verdict !== AGAIN) return verdict;
      } catch (error) {
        return verdictOnError(error, this.played);
      } finally {
        this.runner.close();
      }
    }
  }

  private execute(data: DataMap): StepOutcome {
    this.played.push(data);
    return executeWithinLimits(this.runner, data);
  }

  private play(): CaseVerdict | typeof AGAIN | undefined {
    const { point, processId, ownerIndex, statementIndex } = this.hit;
    let victim: Process | undefined;
    const catches = (process: Process): false => {
      if (process.id === processId) victim = process;
      return false;
    };
    const { world } = this.runner;
    world.sim.arm({ effect: "error", at: point, catches });
    this.quirks = new QuirkTally(world);
    world.sim.listeners.push((event) => {
      if (victim && event.type === "quirk" && event.acted) this.quirks.add(event);
    });

    for (const [index, entry] of this.script.entries()) {
      if (entry.role === "after" && this.namesMovedIds(entry)) {
        return unjudged("a step names an event or a transaction by a number that the fault has moved");
      }
      if (entry.role === "after" && this.namesMovedDump(entry)) {
        return unjudged("a step names a dump by a directory that the fault has moved");
      }
      const outcome = this.execute(entry.data);
      const root = entry.role === "hit" ? victim?.root : undefined;
      // Hive retries a copy by itself, and a policy its run. A later statement, or the scenario's
      // own fault, may still fail the step as it should.
      const activity = this.watcher.activityOf(processId);
      const wasStopped =
        root !== undefined &&
        ownerIndex !== undefined &&
        (root.state === "failed" || root.state === "crashed") &&
        activity?.statementIndex === statementIndex &&
        activity?.faultPoint === point;
      if (wasStopped && !this.hasRetry) {
        this.hasRetry = true;
        this.script.splice(index + 1, 0, ...retryFor(this.baseline, this.hit, root.name));
      }
      if (entry.original && !wasStopped) this.delayMs = Math.abs(outcome.atMs - entry.original.endMs);
      this.isDelayed ||= this.delayMs > 0;
      const verdict = this.review(entry, outcome, wasStopped);
      if (verdict) return verdict;
    }
    return undefined;
  }

  private namesMovedIds({ data, original }: ScriptEntry): boolean {
    if (!original || !LITERAL_ID.test(String(data.sql ?? ""))) return false;
    return nextTxnIdsOf(this.runner) !== original.nextTxnIds;
  }

  /** A dump that is made again gets another directory. */
  private namesMovedDump({ data }: ScriptEntry): boolean {
    const sql = String(data.sql ?? "");
    return this.baseline.dumpDirs.some(
      (dir, index) => dir !== this.watcher.dumpDirs[index] && sql.includes(dir.slice(dir.lastIndexOf("/"))),
    );
  }

  /** Edits the step where the fault has rightly changed its outcome, and gives a verdict on any other change. */
  private review(
    entry: ScriptEntry,
    { failures, error }: StepOutcome,
    wasStopped: boolean,
  ): CaseVerdict | typeof AGAIN | undefined {
    const unreached = failures.find(({ kind }) => kind === "unreached");
    if (unreached) {
      const [, index, key] = unreached.path as [string, number, string];
      const owner = this.script[index] as ScriptEntry;
      owner.data = without(owner.data, [key]);
      // The retry of the step that was hit has the same hold or fault, and may still reach it.
      this.hasLostFailpoint ||= !(wasStopped && owner === entry);
      return AGAIN;
    }
    const mismatch = failures.find(({ kind }) => kind !== "invariant");
    if (mismatch) {
      const isBootstrapDone = error?.message.includes(BOOTSTRAP_DONE) && !this.needsAcknowledgements();
      if (error && (wasStopped || isBootstrapDone || OVERLAP.test(error.message) || entry.original?.failed)) {
        this.amend(entry, { ...without(entry.data, ["save"]), error: true });
      } else if (!error && entry.original?.failed && this.hasLostFailpoint && mismatch.kind === "expectation") {
        this.amend(entry, without(entry.data, ["error"]));
      } else if (failures.length === 1) {
        return error ? this.judgeError(mismatch, error.code) : unjudged("a step gave another kind of result");
      }
    }
    const violation = failures.find(({ kind }) => kind === "invariant");
    return violation && this.fail(violation);
  }

  /** Hive 4 makes no dump until the last one's load has succeeded, so there the refusal of a finished bootstrap does harm. */
  private needsAcknowledgements(): boolean {
    const clusters = [...this.runner.world.clusters.values()];
    return clusters.every(({ profile }) => profile.replProtocol === "by-acknowledgement");
  }

  private amend(entry: ScriptEntry, data: DataMap): void {
    entry.data = data;
    this.played[this.played.length - 1] = data;
  }

  /**
   * Judges a step that fails here and passes without the fault. For a dump or a load that violates `progress`.
   * The fuzzer checks `progress` in another way, in src/fuzz/operator/progress.ts: it has no run without faults to
   * compare with, and it may add runs and bootstraps, whereas a case keeps to the scenario's steps and one retry.
   */
  private judgeError(failure: Failure, code: number | undefined): CaseVerdict {
    const { replicates, wasFaulted } = this.watcher.lastFailure ?? {};
    if (wasFaulted || this.hasLostFailpoint) return unjudged("the scenario's own hold or fault has moved");
    if (!replicates) return unjudged("a step other than a dump or load failed");
    // A dump waits for open transactions and needs unexpired events, so a delay alone can fail it.
    const isLate = this.delayMs > NOTABLE_DELAY_MS && (replicates === "dump" || EXPIRY_CODES.includes(code ?? 0));
    if (isLate) return unjudged("the fault delayed a dump or load until it failed");
    if (this.mayDiverge("progress")) return unjudged("the scenario breaks or ignores invariants");
    return this.fail({ ...failure, message: `progress is violated: ${failure.message}` });
  }

  private compare(): CaseVerdict {
    const { replicas, finalChecks } = this.baseline;
    const verdict = this.check(finalChecks.checks, this.isTimingKept() ? replicas : new Set());
    if (verdict.status !== "unjudged" || !finalChecks.catchUp) return verdict;

    this.played = this.played.map((data, index) => (index < this.script.length ? data : without(data, ["rows"])));
    for (const data of finalChecks.catchUp.steps) {
      const { failures, error } = this.execute(data);
      const [failure] = failures;
      if (failure?.kind === "invariant") return this.fail(failure);
      const hasRunFailed = error && ("replicate" in data || "sql" in data) && !OVERLAP.test(error.message);
      if (failure) return hasRunFailed ? this.judgeError(failure, error.code) : verdict;
    }
    return this.check(finalChecks.catchUp.checks, finalChecks.catchUp.places);
  }

  /** Runs the final checks. Differences fail the case if all of them are in `judged` databases. */
  private check(checks: readonly FinalCheck[], judged: ReadonlySet<string>): CaseVerdict {
    const differences: { place?: string; failure: Failure }[] = [];
    for (const { data, place } of checks) {
      const { failures, error } = this.execute(data);
      const violation = failures.find(({ kind }) => kind === "invariant");
      if (violation) return this.fail(differences[0]?.failure ?? violation);
      if (failures[0]) differences.push({ place, failure: asDifference(failures[0], data) });
      if (error && !judged.has(place ?? "")) {
        this.played[this.played.length - 1] = { ...without(data, ["rows"]), error: true };
      }
    }
    const [first] = differences;
    if (!first) return { status: "passed" };
    if (differences.some(({ place }) => !place || !this.baseline.replicas.has(place))) {
      return unjudged("the fault changed what the source holds");
    }
    if (this.mayDiverge("converges")) return unjudged("the scenario breaks or ignores invariants");
    if (differences.every(({ place }) => judged.has(place as string))) return this.fail(first.failure);
    return unjudged("the fault changed how far a replica had come");
  }

  /** Whether every dump and load must have carried the same changes as without the fault. */
  private isTimingKept(): boolean {
    const { steps, hasTruncatedDump } = this.baseline;
    const { ownerIndex, stepIndex } = this.hit;
    const has = (...keys: string[]): boolean => steps.some(({ data }) => keys.some((key) => key in data));
    const { data, failed } = steps[stepIndex] as Baseline["steps"][number];
    if (ownerIndex !== stepIndex || "as" in data || "fault" in data || failed || this.hasLostFailpoint) return false;
    if (hasTruncatedDump || this.watcher.hasTruncatedDump) return false;
    return !(this.isDelayed && has("as", "every", "stream"));
  }

  private mayDiverge(invariant: InvariantName): boolean {
    const { ignores = [] } = this.baseline.setup;
    return this.baseline.hasViolations || ignores === "all" || ignores.includes(invariant);
  }

  private fail(failure: Failure): CaseVerdict {
    const message = [failure.message, ...this.quirks.uses().map(describeQuirk)].join("\n");
    return { status: "failed", failure: { ...failure, message }, steps: this.played };
  }
}

/** For an error that was thrown out of a run of `steps`. */
export function verdictOnError(error: unknown, steps: readonly DataMap[]): CaseVerdict {
  if (error instanceof LimitError) return { status: "stopped", reason: error.message };
  return { status: "bug", stack: stackOf(error), steps };
}

function unjudged(reason: string): CaseVerdict {
  return { status: "unjudged", reason };
}

function asDifference(failure: Failure, { sql, on, status }: DataMap): Failure {
  const subject = sql ? `${sql} on ${on}` : `The status of ${status}`;
  return { ...failure, message: `${subject} ends otherwise than without the fault. ${failure.message}` };
}
