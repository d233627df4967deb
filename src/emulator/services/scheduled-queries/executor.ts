// HiveServer2's ScheduledQueryExecutionService. It polls the metastore, and runs each due query in a session of its own.
import type { Operation } from "../../../sim/operation.js";
import type { Process } from "../../../sim/process.js";
import type { Alarm } from "../../../sim/simulation.js";
import { Session } from "../../hiveql/session.js";
import { endExecution, startExecution, waitingQueries } from "../../metastore/operations/scheduled-queries.js";
import { SCHEDULED_EXECUTIONS, type ScheduledQuery } from "../../metastore/schema/schedule-tables.js";
import { passFrom } from "../../runtime/daemon.js";
import { isEmulatedFailure } from "../../values/failures.js";

/** The poller sleeps in steps of this length, and looks after each whether it has been woken. */
const SLEEP_STEP_MS = 1000;

export class ScheduledQueryExecutor implements Alarm {
  readonly recurring = true;
  /** By execution id. */
  private readonly processes = new Map<number, Process>();

  constructor(private readonly server: Session["server"]) {
    server.sim.clockListeners.push(() => this.reportProgress());
  }

  /** Whether the execution's process lives, and reports often enough to be believed. */
  isReporting(id: number, withinMs: number): boolean {
    return (this.processes.get(id)?.alive ?? false) && this.reportPeriodMs < withinMs;
  }

  dueAtMs(): number | undefined {
    const { server } = this;
    const { conf, schedules, sim } = server;
    if (!server.running || !conf.flag("hive.scheduled.queries.executor.enabled")) return undefined;
    const [first] = waitingQueries(server);
    if (!first || this.freeExecutors === 0) return undefined;
    const fromMs = Math.max(first.nextSeconds * 1000, sim.nowMs + 1);
    const sleepMs = Math.max(SLEEP_STEP_MS, conf.durationMs("hive.scheduled.queries.executor.idle.sleep.time"));
    const pollMs = passFrom(server, sleepMs, fromMs);
    const wakeMs = schedules.wokenAtMs + SLEEP_STEP_MS;
    return wakeMs >= fromMs ? Math.min(wakeMs, pollMs) : pollMs;
  }

  fire(): void {
    const { server } = this;
    const due = waitingQueries(server).filter(({ nextSeconds }) => nextSeconds <= server.nowSeconds);
    for (const query of due.slice(0, this.freeExecutors)) {
      const id = startExecution(server, query);
      const options = { name: `scheduled query ${query.name}`, host: server.name, daemon: true };
      server.sim.budget.countScheduledRun(options.name);
      this.processes.set(id, server.sim.spawn(this.execute(query, id), options));
    }
  }

  private get freeExecutors(): number {
    const busy = [...this.processes.values()].filter(({ alive }) => alive).length;
    return Math.max(0, Math.floor(this.server.conf.number("hive.scheduled.queries.max.executors")) - busy);
  }

  private get reportPeriodMs(): number {
    return Math.max(1, this.server.conf.durationMs("hive.scheduled.queries.executor.progress.report.interval"));
  }

  private *execute({ name, namespace, user, query }: ScheduledQuery, id: number): Operation {
    const { server } = this;
    const session = new Session(server);
    const settings = {
      "hive.query.exclusive.lock": `scheduled_query_${namespace}_${name}`,
      "scheduled.query.namespace": namespace,
      "scheduled.query.schedulename": name,
      "scheduled.query.user": user,
      "scheduled.query.executionid": String(id),
    };
    for (const [key, value] of Object.entries(settings)) session.conf.set(key, value);
    try {
      yield* session.execute(query);
      endExecution(server, id, "FINISHED");
    } catch (error) {
      if (!isEmulatedFailure(error)) throw error;
      endExecution(server, id, "FAILED", error.message);
    }
    session.explicitTxn?.rollback();
    server.schedules.wokenAtMs = server.sim.nowMs;
  }

  /** Each move of the clock records the last report that it passed, so a long wait costs one write. */
  private reportProgress(): void {
    const { server, processes } = this;
    for (const [id, process] of processes) if (!process.alive) processes.delete(id);
    if (processes.size === 0) return;
    const periodMs = this.reportPeriodMs;
    const updatedSeconds = Math.floor((passFrom(server, periodMs, server.sim.nowMs + 1) - periodMs) / 1000);
    for (const { id, updatedSeconds: before = 0 } of server.schedules.unfinishedExecutions()) {
      if (processes.has(id) && before < updatedSeconds)
        server.backend.table(SCHEDULED_EXECUTIONS).update({ id }, { updatedSeconds });
    }
  }
}
