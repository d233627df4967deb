// What lasts from one moment to another: transactions, dumps and loads.

import { baseName } from "../../emulator/hdfs/paths.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { ReplJobSpan, TxnSpan } from "./recording.js";

const ACTIONS = new Map<string | undefined, ReplJobSpan["action"]>([
  ["REPL DUMP", "dump"],
  ["REPL LOAD", "load"],
]);

export class Spans {
  readonly txns: TxnSpan[] = [];
  readonly jobs: ReplJobSpan[] = [];
  private readonly openTxns = new Map<string, TxnSpan>();
  /** Each process's latest statement: how it begins, and its moment. */
  private readonly statements = new Map<number | undefined, { verb?: string; first: number; hasJob?: boolean }>();
  private readonly jobsByProcess = new Map<number | undefined, ReplJobSpan>();
  /** By the name of the dump's directory, which stays the same when the dump is copied to another cluster. */
  private readonly dumps = new Map<string, number>();

  /** `at` is the index of the event's moment. */
  onTrace(event: TraceEvent, at: number): void {
    const { cluster = "", process } = event;
    switch (event.type) {
      case "statement": {
        const verb = /^(repl\s+)?\w+/i.exec(event.sql)?.[0].replace(/\s+/, " ").toUpperCase();
        this.statements.set(process, { verb, first: at });
        break;
      }
      case "txn": {
        const key = `${cluster} ${event.txnId}`;
        const open = this.openTxns.get(key);
        if (open) Object.assign(open, { last: at, state: event.state });
        if (event.state !== "open") this.openTxns.delete(key);
        else {
          const replays = event.sourceTxnId === undefined ? undefined : `replays ${event.sourceTxnId}`;
          const purpose = replays ?? this.statements.get(process)?.verb ?? "";
          const span: TxnSpan = { cluster, id: event.txnId, purpose, first: at, state: "open" };
          this.openTxns.set(key, span);
          this.txns.push(span);
        }
        break;
      }
      case "dump-started":
        this.dumps.set(baseName(event.dumpDir), this.jobs.length);
        this.start(process, {
          action: "dump",
          cluster,
          database: event.database,
          label: `${event.kind} dump`,
          first: at,
        });
        break;
      case "load-started": {
        const dump = this.dumps.get(baseName(event.dumpDir));
        this.start(process, {
          action: "load",
          cluster,
          database: event.database,
          label: `${event.kind} load`,
          first: at,
          dump,
        });
        break;
      }
      case "dump-finished":
        this.end(process, { last: at, lastReplId: event.lastReplId });
        break;
      case "load-finished":
        this.end(process, { last: at });
        break;
      case "killed":
      case "statement-failed":
        this.startUnannounced(process, cluster);
        this.end(process, { last: at, hasFailed: true });
        this.statements.delete(process);
        break;
    }
  }

  /** A dump or load that fails its first checks announces no start, so its span begins with its statement. */
  private startUnannounced(process: number | undefined, cluster: string): void {
    const statement = this.statements.get(process);
    const action = ACTIONS.get(statement?.verb);
    if (statement && action && !statement.hasJob)
      this.start(process, { action, cluster, label: action, first: statement.first });
  }

  private start(process: number | undefined, job: ReplJobSpan): void {
    Object.assign(this.statements.get(process) ?? {}, { hasJob: true });
    this.jobs.push(job);
    this.jobsByProcess.set(process, job);
  }

  private end(process: number | undefined, ending: Partial<ReplJobSpan>): void {
    Object.assign(this.jobsByProcess.get(process) ?? {}, ending);
    this.jobsByProcess.delete(process);
  }
}
