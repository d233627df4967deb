import type { Cluster } from "../cluster.js";

/** A process, a connection or a stream: whatever sends heartbeats until it dies. */
export interface Owner {
  readonly alive: boolean;
}

/** Beats every half timeout. Each move of the clock records the last beat that it passed, so a month costs one write. */
export class Heartbeats {
  private readonly beating = new Map<number, { readonly owner: Owner; lastMs: number }>();

  constructor(private readonly cluster: Cluster) {
    cluster.sim.clockListeners.push(() => this.catchUp());
  }

  start(txnId: number, owner: Owner): void {
    this.beating.set(txnId, { owner, lastMs: this.cluster.sim.nowMs });
  }

  stop(txnId: number): void {
    this.beating.delete(txnId);
  }

  isBeating(txnId: number): boolean {
    return this.beating.get(txnId)?.owner.alive ?? false;
  }

  private catchUp(): void {
    const { backend, conf, sim } = this.cluster;
    for (const [txnId, beat] of this.beating) {
      if (!beat.owner.alive) {
        this.beating.delete(txnId);
        continue;
      }
      const periodMs = Math.max(1, Math.floor(conf.durationMs("hive.txn.timeout") / 2));
      const beats = Math.floor((sim.nowMs - beat.lastMs) / periodMs);
      if (beats === 0) continue;
      beat.lastMs += beats * periodMs;
      backend.run("UPDATE TXNS SET TXN_LAST_HEARTBEAT = ? WHERE TXN_ID = ?", beat.lastMs, txnId);
    }
  }
}
