// The commands that the Java side of one real cluster takes.
import { HiveException } from "../../src/emulator/values/errors.js";
import { type Result, textResult } from "../../src/emulator/values/result.js";
import { HarnessError } from "../errors.js";
import type { RealCluster } from "./start.js";

export interface Failpoint {
  readonly kind: "hold" | "crash" | "error";
  readonly at: string;
  readonly nth?: number;
  readonly table?: string;
  readonly times?: number;
}

/** A thread of Hive that stands still until it is released. */
export interface Park {
  readonly id: number;
  /** `worker` is the wait of COMPACT ... AND WAIT. */
  readonly reason: "hold" | "crash" | "sleep" | "worker";
  /** The length of a sleep. */
  readonly ms: number;
  /** The transaction that was opened last, replayed ones aside. */
  readonly txnId: number;
}

type Conf = Readonly<Record<string, string>>;

export class Control {
  constructor(
    readonly name: string,
    private readonly cluster: RealCluster,
  ) {}

  async query(sql: string): Promise<Result> {
    const [names, ...rows] = await this.send<[string[], ...(string | null)[][]]>("query", sql);
    return { ...textResult(names, rows), ordered: /\border\s+by\b/i.test(sql) };
  }

  update(statements: string): Promise<void> {
    return this.send("update", statements);
  }

  arm(failpoint: Failpoint): Promise<void> {
    return this.send("arm", failpoint);
  }

  /** Gives how often each failpoint fired. */
  disarm(): Promise<number[]> {
    return this.send("disarm");
  }

  /** Each park is given once. */
  nextPark(): Promise<Park | null> {
    return this.send("parked");
  }

  release({ id }: Park): Promise<void> {
    return this.send("release", id);
  }

  /** Drops the transaction's heartbeats from now on. */
  silence(txnId: number): Promise<void> {
    return this.send("silence", txnId);
  }

  /** Passes time by moving Hive's stored timestamps back, except the heartbeats of the transactions in `alive`. */
  age(ms: number, alive: readonly number[]): Promise<void> {
    return this.send("age", { ms, alive });
  }

  /** The times count from the cluster's start. */
  runDaemons(fromMs: number, toMs: number, conf: Conf): Promise<void> {
    return this.send("daemons", { fromMs, toMs, conf });
  }

  runWorker(conf: Conf): Promise<void> {
    return this.send("worker", { conf });
  }

  /** Kills Hive's process. */
  stop(): Promise<void> {
    return this.send("stop", null, this.cluster.host);
  }

  start(): Promise<void> {
    return this.send("start", null, this.cluster.host);
  }

  private async send<T>(command: string, request: unknown = null, url = this.cluster.control): Promise<T> {
    const response = await fetch(url + command, { method: "POST", body: JSON.stringify(request) }).catch(() => {
      throw new HarnessError(`${this.name} did not answer "${command}". See ${this.cluster.log}.`);
    });
    const answer = await response.json();
    if (response.ok) return answer as T;
    if (command === "query" && response.status === 400) throw new HiveException(String(answer));
    throw new HarnessError(`"${command}" failed on ${this.name}: ${answer}. See ${this.cluster.log}.`);
  }
}
