// One case: the scenario's steps on fresh clusters, with the program in each cycle, and at most one fault.
// The program is judged only by the invariants and by what the clusters hold, never by the statements that it sends.
import { stackOf } from "../emulator/values/errors.js";
import type { DataMap } from "../scenario/format/data.js";
import type { Failure } from "../scenario/format/outcome.js";
import { escapeVariables } from "../scenario/format/variables.js";
import { ServedRun } from "../server/served-run.js";
import { LimitError } from "../sim/budget.js";
import { formatDuration } from "../sim/duration.js";
import { without } from "../sweep/flatten.js";
import type { Stopped } from "../sweep/limits.js";
import { ROW_EXPECTATIONS } from "../sweep/script.js";
import { CycleWatcher } from "./cycle-watcher.js";
import { type CycleHit, type Fault, faultStep } from "./fault.js";
import type { Attempt, Finding } from "./finding.js";
import * as findings from "./finding.js";
import { type Program, type RunProgram, TIMED_OUT } from "./program.js";
import { type Cycle, type DriverScript, diffStep, isCycle, type PlainStep } from "./script.js";
import { ServedProgram } from "./served-program.js";
import { countRows, type Loss, lossesIn } from "./source-rows.js";

export interface CaseTask {
  readonly script: DriverScript;
  /** Without a program, hivesim's own policy runs the cycles. */
  readonly program?: Program;
  readonly fault?: Fault;
  /** A statement of the program, which is sent before or after the policy's run. The fault is in it, and not in the run. */
  readonly borrowed?: { readonly cluster: string; readonly sql: string; readonly when: "before" | "after" };
  /** Keep the attempts and the steps even if the case passes. */
  readonly keepsStory?: boolean;
}

export type DriverVerdict =
  | { readonly status: "passed" }
  | { readonly status: "unjudged"; readonly reason: string }
  | Stopped
  | { readonly status: "failed" | "bug"; readonly finding: Finding };

export interface PlayedCase {
  readonly verdict: DriverVerdict;
  /** The points that the cycles reached. Empty if the case has a fault. */
  readonly hits: readonly CycleHit[];
  /** How many of the script's entries it got through. */
  readonly progress: number;
  readonly story?: {
    readonly attempts: readonly Attempt[];
    /** The quirks that acted. */
    readonly quirks: readonly string[];
    /** The case as scenario steps, which need no program. */
    readonly steps: readonly DataMap[];
  };
}

const MAX_STATEMENTS = 100;
/** How far the clock moves each time that a program polls. */
const POLL_TIME = "1m";

/** `loadEngine` must have finished. */
export function playCase(task: CaseTask, folder: string, run: RunProgram): Promise<PlayedCase> {
  return new CaseRun(task).play(folder, run);
}

class CaseRun {
  private readonly served: ServedRun;
  private readonly watcher: CycleWatcher;
  private readonly attempts: Attempt[] = [];
  private program: ServedProgram | undefined;
  /** The first violation or bug that the clusters have reported. */
  private reported: Finding | undefined;
  /** The message of the first limit of the run that has stopped a step. */
  private limit: string | undefined;
  /** The step that fails the case. The recording lacks it, or would expect its failure. */
  private failingStep: DataMap | undefined;

  constructor(private readonly task: CaseTask) {
    this.served = new ServedRun(task.script.setup, {
      records: true,
      skipsWaits: true,
      onProblem: (kind, stack) => {
        if (kind === "bug") this.reported ??= findings.bug(stack);
      },
      onStep: ({ failures }) => {
        const failure = failures.find(({ kind }) => kind === "invariant");
        if (failure) this.reported ??= findings.violated(failure);
        this.limit ??= failures.find(({ kind }) => kind === "limit")?.message;
      },
    });
    this.watcher = new CycleWatcher(this.served.sim, task.fault);
    this.served.watch(() => {
      if (!this.watcher.hasPolled) return;
      this.watcher.hasPolled = false;
      this.served.execute({ advance: POLL_TIME });
    });
  }

  async play(folder: string, run: RunProgram): Promise<PlayedCase> {
    const { script, program, fault, keepsStory } = this.task;
    let finding: Finding | undefined;
    let progress = 0;
    try {
      this.program = program && (await ServedProgram.open((variables) => run(program, variables), this.served, folder));
      for (const entry of script.entries) {
        const own = isCycle(entry) ? await this.runCycle(entry) : this.runStep(entry);
        finding = this.reported ?? own;
        if (finding || this.limit) break;
        progress++;
      }
    } catch (error) {
      if (error instanceof LimitError) this.limit ??= error.message;
      else finding = findings.bug(stackOf(error));
    } finally {
      await this.program?.close();
      this.served.stop();
    }
    const verdict = this.judge(finding ?? this.reported);
    const hits = fault ? [] : this.watcher.hits;
    if (!keepsStory && !("finding" in verdict)) return { verdict, hits, progress };
    const story = { attempts: this.attempts, quirks: [...this.watcher.quirks], steps: this.steps(finding) };
    return { verdict, hits, progress, story };
  }

  private judge(finding: Finding | undefined): DriverVerdict {
    if (finding?.kind === "bug") return { status: "bug", finding };
    // A stopped comparison shows no difference, and a stopped program is not to blame. A violation still stands.
    if (this.limit && !this.reported) return { status: "stopped", reason: this.limit };
    const isUnreached = this.task.fault !== undefined && !this.watcher.hasFired;
    if (finding) return { status: "failed", finding: isUnreached ? findings.unrepeatable(finding) : finding };
    return isUnreached
      ? { status: "unjudged", reason: "the program did not reach the fault's point again" }
      : { status: "passed" };
  }

  /** Ids and times differ after a fault, so the scenario's own expectations of rows go, as in any sweep. */
  private runStep({ data, line }: PlainStep): Finding | undefined {
    const failure = this.attemptStep(this.watcher.hasFired ? without(data, ROW_EXPECTATIONS) : data);
    return failure && findings.failedStep(failure, line);
  }

  private attemptStep(step: DataMap): Failure | undefined {
    const [failure] = this.served.setUp([step]);
    if (failure) this.failingStep = step;
    return failure;
  }

  private async runCycle(cycle: Cycle): Promise<Finding | undefined> {
    const { fault, borrowed } = this.task;
    this.sendBorrowed(cycle, "before");
    if (cycle.fault) this.served.execute({ fault: cycle.fault });
    if (fault?.hit.cycle === cycle.number && !borrowed) this.served.execute(faultStep(fault));
    this.watcher.beginCycle(cycle.number);
    const last = await this.attemptUntilDone(cycle);
    this.watcher.endCycle();
    const finding = this.reported ?? this.checkSource(cycle) ?? this.judgeCycle(cycle, last);
    this.sendBorrowed(cycle, "after");
    return finding;
  }

  /** Sends it with the fault, and then again, as the program's next attempt would. */
  private sendBorrowed({ number, route }: Cycle, when: "before" | "after"): void {
    const { fault, borrowed } = this.task;
    if (borrowed?.when !== when || fault?.hit.cycle !== number) return;
    const { cluster, sql } = borrowed;
    const database = cluster === route.from ? route.database : route.into;
    const step = { sql: `USE \`${database}\`; ${escapeVariables(sql)}`, on: cluster, connection: "borrowed" };
    this.watcher.beginCycle(number);
    this.served.execute({ ...step, ...faultStep(fault) });
    this.served.execute(step);
    this.watcher.takeStatements();
    this.watcher.endCycle();
  }

  private judgeCycle(cycle: Cycle, last: Attempt): Finding | undefined {
    if (last.exit === 0) return this.compare(cycle);
    const failure = this.failureOf(cycle, last);
    // The comparison gives the replay a step to fail at.
    if (failure) this.compare(cycle);
    return failure;
  }

  /** `last` is the cycle's last attempt, which has failed. */
  private failureOf(cycle: Cycle, last: Attempt): Finding | undefined {
    if (last.exit === TIMED_OUT) return findings.hung(last, this.task.program?.timeoutMs ?? 0);
    const hasStarted = this.attempts.some(({ statements }) => statements.length > 0);
    // A cluster that is stopped may keep the program from its first statement, but not in every cycle.
    if (cycle.mayFail && (hasStarted || cycle !== this.task.script.entries.findLast(isCycle))) return undefined;
    return hasStarted ? findings.stuck(last) : findings.notStarted(last);
  }

  /** Gives the last attempt. The case's fault must not use up a retry that the scenario needs, or has not got. */
  private async attemptUntilDone(cycle: Cycle): Promise<Attempt> {
    // The policy retries within its run.
    const retries = this.program ? cycle.retries : 0;
    const isFaulted = this.task.fault?.hit.cycle === cycle.number;
    for (let number = 1; ; number++) {
      const faultsBefore = this.watcher.faultCount;
      const attempt = await this.attempt(cycle, number);
      const hasExtra = isFaulted && this.watcher.hasFired && this.watcher.faultCount > faultsBefore;
      const isOwed = number <= retries + Number(hasExtra);
      if (attempt.exit === 0 || attempt.exit === TIMED_OUT || !isOwed || this.reported) return attempt;
      if (cycle.retryDelayMs > 0) this.served.execute({ advance: formatDuration(cycle.retryDelayMs) });
    }
  }

  private async attempt(cycle: Cycle, number: number): Promise<Attempt> {
    this.served.execute({ note: `Cycle ${cycle.number}, attempt ${number}.` });
    const run = this.program
      ? await this.program.run(cycle)
      : { exit: this.served.execute({ replicate: cycle.policy })?.error ? 1 : 0, output: "" };
    const sent = this.watcher.takeStatements();
    const statements = sent.slice(-MAX_STATEMENTS);
    const attempt = { ...run, cycle: cycle.number, number, statements, omitted: sent.length - statements.length };
    this.attempts.push(attempt);
    return attempt;
  }

  /** Only the tables that the program wrote to count, since a fault may have delayed a background step. */
  private checkSource(cycle: Cycle): Finding | undefined {
    const { from, database } = cycle.route;
    const source = this.served.clusters.find(({ name }) => name === from);
    const written = this.watcher.written.filter((each) => each.cluster === from && each.database === database);
    if (!source || written.length === 0) return undefined;
    const tables = [...new Set(written.map(({ table }) => table))];
    const losses = lossesIn(tables, cycle.sourceRows, countRows(source, database));
    if (losses.length === 0) return undefined;
    const [{ table }] = losses as [Loss];
    this.failingStep = {
      sql: `SELECT * FROM \`${database}\`.\`${table}\``,
      on: from,
      count: cycle.sourceRows.get(table),
    };
    return findings.harmedSource(cycle, losses);
  }

  /** The replica must hold whatever hivesim's own policy had brought over by the end of this cycle. */
  private compare(cycle: Cycle): Finding | undefined {
    const { route, excused } = cycle;
    const target = this.served.clusters.find(({ name }) => name === route.to);
    if (!target?.catalog.databases.get(route.into)) {
      this.failingStep = { sql: `DESCRIBE DATABASE \`${route.into}\``, on: route.to };
      return findings.behind(cycle, ["the database does not exist"]);
    }
    const rows = this.served.execute(diffStep(route))?.result?.rows ?? [];
    const wrong = rows.filter(([name]) => !excused.includes(String(name)));
    if (wrong.length === 0) return undefined;
    this.failingStep = { ...diffStep(route), lacks: wrong.map(([name]) => ({ table: escapeVariables(String(name)) })) };
    return findings.behind(
      cycle,
      wrong.map(([name]) => `${name} ${this.watcher.differences.get(String(name))}`),
    );
  }

  /** The recording, changed so that `hivesim run` fails where the case did. */
  private steps(finding: Finding | undefined): DataMap[] {
    const steps = this.served.recorder?.toScenario(this.task.script.setup).steps ?? [];
    if (finding?.kind === "stuck" && this.attempts.at(-1)?.statements.some(({ error }) => error)) {
      delete steps.findLast((step) => "error" in step)?.error;
    }
    return this.failingStep ? [...steps, this.failingStep] : steps;
  }
}
