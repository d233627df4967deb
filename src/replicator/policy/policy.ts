// A replication policy: its schedule, its runs and their retries. It lives on no cluster, so it
// outlasts any outage.
import { HiveError, HiveException, isEmulatedFailure, UnsupportedError } from "../../emulator/api/values.js";
import { type Operation, sleep } from "../../sim/operation.js";
import type { Process } from "../../sim/process.js";
import type { Simulation } from "../../sim/simulation.js";
import type { ReplDialect } from "./dialects/dialect.js";
import type { Endpoint } from "./endpoint.js";
import { type Progress, ReplicationJob } from "./replication-job.js";
import { DEFAULT_SETTINGS, hasPatterns, type PolicySettings, type Route } from "./settings.js";
import type { RunKind, RunState } from "./trace.js";

type PolicyState = "active" | "suspended" | "needs-admin";

interface PolicyRun {
  readonly number: number;
  readonly kind: RunKind;
  /** Absent while the run is under way. */
  state?: RunState;
  attempts: number;
  errorCode?: number;
}

/** How a policy reaches its two clusters. */
export interface Endpoints {
  readonly source: Endpoint;
  readonly target: Endpoint;
  /** Asked before each attempt, as an upgrade can change it. Undefined while the two clusters' protocols differ. */
  readonly dialect: () => ReplDialect | undefined;
}

/** Matches the failure of a run that was skipped because another was active. */
export const OVERLAP = /skipped(?=\. Run \d+ of policy)/;

function skipped(reason: string, code?: number): HiveException {
  return new HiveException(`The run was skipped. ${reason}`, code);
}

export class Policy {
  state: PolicyState = "active";
  /** Only `configure` changes them. */
  settings = DEFAULT_SETTINGS;

  private job: ReplicationJob | undefined;
  private readonly runs: PolicyRun[] = [];
  private latest: { readonly run: PolicyRun; readonly process: Process } | undefined;
  private scheduledAtMs = 0;
  /** The failure for which the policy needs an admin. */
  private fatal: HiveError | undefined;

  constructor(
    private readonly sim: Simulation,
    readonly name: string,
    readonly route: Route,
    private readonly endpoints: Endpoints,
  ) {
    this.sim.addAlarm({
      recurring: true,
      dueAtMs: () => this.nextRunAtMs(),
      fire: () => {
        const process = this.sim.spawn(this.run(), { name: `policy ${name}`, daemon: true });
        this.sim.budget.countScheduledRun(process.name);
      },
    });
  }

  /** The process of the run that is under way. */
  get activeProcess(): Process | undefined {
    return this.latest?.process.alive && !this.latest.run.state ? this.latest.process : undefined;
  }

  /** The runs that have ended, in the order in which they began. One that was killed has failed. */
  get history(): PolicyRun[] {
    const active = this.activeProcess && this.latest?.run;
    return this.runs.filter((run) => run !== active).map((run) => ({ ...run, state: run.state ?? "failed" }));
  }

  /** Marks the source database and applies the changes. If it fails, no setting has changed. */
  *configure(changes: Partial<PolicySettings>): Operation {
    const settings = { ...this.settings, ...changes };
    const { source, dialect } = this.endpoints;
    dialect()?.assertSupports?.(settings);
    yield* source.probeVersion();
    const { externalTableReplication, tablePatterns } = source.capabilities;
    const lacksExternal = settings.externalTables && !externalTableReplication;
    if (lacksExternal || (hasPatterns(settings) && !tablePatterns)) {
      const feature = lacksExternal ? "replicate external tables" : "choose tables by a pattern";
      throw new HiveException(
        `Policy ${this.name} cannot ${feature}: that needs HDP 3 on ${this.route.from}. Edit the policy after the upgrade.`,
      );
    }
    yield* source.markAsSource(this.route.database, this.name);
    this.settings = settings;
    if ("everyMs" in changes) this.scheduledAtMs = this.sim.nowMs;
  }

  /** An attempt that is under way goes on, but is not retried. */
  suspend(): void {
    if (this.state === "active") this.state = "suspended";
  }

  resume(): void {
    if (this.state !== "active") this.job?.expectRepair();
    this.state = "active";
    this.fatal = undefined;
  }

  /** For a policy whose replica was promoted. If the policy is ever resumed, it begins with a bootstrap. */
  end(reason: string): void {
    if (this.activeProcess) this.sim.kill(this.activeProcess, reason);
    this.job?.forget();
    this.state = "suspended";
    this.fatal = undefined;
  }

  /** One run, with its retries. Throws the failure of its last attempt, or why it was skipped. */
  *run(): Operation {
    this.assertActive();
    const kind = this.job?.nextKind ?? "bootstrap";
    const run: PolicyRun & Progress = { number: this.runs.length + 1, kind, attempts: 0 };
    this.runs.push(run);
    if (this.activeProcess) {
      this.close(run, "skipped");
      throw skipped(`Run ${this.latest?.run.number} of policy ${this.name} is still under way.`);
    }
    this.latest = { run, process: this.sim.current };
    this.sim.emit({ type: "run-started", policy: this.name, run: run.number });
    try {
      yield* this.attemptUntilDone(run);
    } catch (error) {
      if (error instanceof HiveError || error instanceof HiveException) run.errorCode = error.code;
      if (run.fatal) {
        this.state = "needs-admin";
        this.fatal = run.fatal;
      }
      this.close(run, "failed");
      throw error;
    }
    this.close(run, "succeeded");
  }

  private *attemptUntilDone(run: PolicyRun & Progress): Operation {
    for (;;) {
      const attempt = ++run.attempts;
      try {
        return yield* this.currentJob().attempt(run);
      } catch (error) {
        if (!isEmulatedFailure(error)) throw error;
        const { retries, retryDelayMs } = this.settings;
        const isHopeless = run.fatal !== undefined || error instanceof UnsupportedError;
        const retryInMs = attempt > retries || isHopeless || this.state !== "active" ? undefined : retryDelayMs;
        const { message } = error;
        this.sim.emit({ type: "attempt-failed", policy: this.name, run: run.number, attempt, message, retryInMs });
        if (retryInMs === undefined) throw error;
        yield sleep(retryInMs, `the next attempt of policy ${this.name}`);
        if (this.state !== "active") throw error;
      }
    }
  }

  /** What a job remembers of its dumps means nothing in another protocol, so a new dialect gets a new job. */
  private currentJob(): ReplicationJob {
    const { source, target } = this.endpoints;
    const dialect = this.endpoints.dialect();
    if (!dialect) {
      throw new HiveException(
        `Policy ${this.name} cannot replicate between HDP and Hive 4, since neither loads the other's dumps. Upgrade the other cluster too.`,
      );
    }
    dialect.assertSupports?.(this.settings);
    if (this.job?.dialect !== dialect)
      this.job = new ReplicationJob(this.route, source, target, dialect, () => this.settings);
    return this.job;
  }

  private close(run: PolicyRun, state: RunState): void {
    run.state = state;
    const needsAdmin = this.state === "needs-admin";
    this.sim.emit({ type: "run-ended", policy: this.name, run: run.number, kind: run.kind, state, needsAdmin });
  }

  private assertActive(): void {
    if (this.state === "suspended") throw skipped(`Policy ${this.name} is suspended. Resume it first.`);
    if (!this.fatal) return;
    const { message, code } = this.fatal;
    throw skipped(`Policy ${this.name} needs an admin to repair this and resume it: ${message}`, code);
  }

  private nextRunAtMs(): number | undefined {
    const { everyMs } = this.settings;
    if (everyMs === undefined || this.state !== "active") return undefined;
    return this.scheduledAtMs + (Math.floor((this.sim.nowMs - this.scheduledAtMs) / everyMs) + 1) * everyMs;
  }
}
