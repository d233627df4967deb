import type { Process } from "../../../sim/process.js";
import type { Lease } from "../../hdfs/namespace.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import type { Owner } from "../../runtime/runtime.js";

/** HDFS closes a writer's files once it has been silent for this long. */
const LEASE_HARD_LIMIT_MS = 3_600_000;

/** The program that streams. It lives on between calls: it heartbeats, and renews its HDFS lease. */
export class Client implements Owner, Lease {
  /** The process of its latest call. If that crashes, the whole client has. */
  call: Process | undefined;
  private readonly host: Owner;
  private isKilled = false;
  private renewedAtMs: number;

  constructor(private readonly metastore: Metastore) {
    this.host = metastore.lifetime;
    this.renewedAtMs = metastore.sim.nowMs;
    metastore.sim.clockListeners.push(this.renew);
  }

  get alive(): boolean {
    return !this.isKilled && this.host.alive && this.call?.state !== "crashed";
  }

  get held(): boolean {
    return this.metastore.sim.nowMs < this.renewedAtMs + LEASE_HARD_LIMIT_MS;
  }

  kill(reason: string): void {
    this.isKilled = true;
    this.disconnect();
    if (this.call?.alive) this.metastore.sim.kill(this.call, reason);
  }

  /** Stops renewing the client's HDFS lease. */
  disconnect(): void {
    const { clockListeners } = this.metastore.sim;
    const index = clockListeners.indexOf(this.renew);
    if (index >= 0) clockListeners.splice(index, 1);
  }

  private readonly renew = (): void => {
    if (this.alive) this.renewedAtMs = this.metastore.sim.nowMs;
  };
}
