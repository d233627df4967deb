import type { Owner, Runtime } from "../../runtime/runtime.js";
import type { Backend } from "../backend/backend.js";
import { HIVE_LOCKS, NO_TXN } from "../schema/txn-tables.js";
import type { TxnStore } from "../stores/txns.js";

/** A transaction by its id, or a statement without one by the HL_AGENT_INFO of its locks. */
export type Holder = number | string;

/** Beats every half timeout. Each move of the clock records the last beat that it passed, so a month costs one write. */
export class Heartbeats {
  private readonly beating = new Map<Holder, { readonly owner: Owner; lastMs: number }>();

  constructor(
    private readonly runtime: Runtime,
    private readonly backend: Backend,
    private readonly txnStore: TxnStore,
  ) {
    runtime.sim.clockListeners.push(() => this.catchUp());
  }

  start(holder: Holder, owner: Owner): void {
    this.beating.set(holder, { owner, lastMs: this.runtime.sim.nowMs });
  }

  stop(holder: Holder): void {
    this.beating.delete(holder);
  }

  isBeating(holder: Holder): boolean {
    return this.beating.get(holder)?.owner.alive ?? false;
  }

  private catchUp(): void {
    const { conf, sim } = this.runtime;
    if (this.beating.size === 0) return;
    const periodMs = Math.max(1, Math.floor(conf.durationMs("hive.txn.timeout") / 2));
    for (const [holder, beat] of this.beating) {
      if (!beat.owner.alive) {
        this.beating.delete(holder);
        continue;
      }
      const beats = Math.floor((sim.nowMs - beat.lastMs) / periodMs);
      if (beats === 0) continue;
      beat.lastMs += beats * periodMs;
      this.record(holder, beat.lastMs);
    }
  }

  private record(holder: Holder, heartbeatMs: number): void {
    if (typeof holder === "number") this.txnStore.txns.update(holder, { heartbeatMs });
    else this.backend.table(HIVE_LOCKS).update({ txnId: NO_TXN, agent: holder }, { heartbeatMs });
  }
}
