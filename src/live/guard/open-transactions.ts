// Replication reaches transactions that have nothing to do with the run.
import { setTimeout as sleep } from "node:timers/promises";
import type { ReplDump } from "../../emulator/hiveql/ast/statement.js";
import { Refusal } from "../errors.js";
import { orUndefined } from "../hive-connection.js";
import type { LiveServer } from "../live-server.js";

const MAX_WAIT_MS = 30_000;
const POLL_MS = 500;

/** Under a pattern, any dump may bootstrap a table that was renamed. */
export function mayBootstrap({ from, pattern, replace }: ReplDump): boolean {
  return from === undefined || pattern.include !== undefined || replace !== undefined;
}

/**
 * Waits for the transactions that are open now to end, or throws a Refusal. Hive 3's bootstrap dump would wait too,
 * and then abort them, whoever's they are. Cancelling the dump does not stop that.
 */
export async function awaitOpenTransactions(server: LiveServer): Promise<void> {
  const deadlineMs = performance.now() + Math.min(server.timeoutMs, MAX_WAIT_MS);
  const older = await requireOpenTransactions(server);
  while (older.length > 0) {
    const open = (await requireOpenTransactions(server)).filter((id) => older.includes(id));
    if (open.length === 0) return;
    if (performance.now() > deadlineMs) throw new Refusal(`would wait for transaction ${open[0]}, and then abort it`);
    await sleep(POLL_MS);
  }
}

/**
 * An incremental load replays the opening of each of the source's transactions. Only a later load would end one: it
 * never times out, and the Cleaner waits for it. A client cannot tell it from any other, so the run aborts none.
 */
export class ReplayedTransactions {
  private readonly suspects = new Set<string>();

  constructor(private readonly server: LiveServer) {}

  async watch<T>(load: () => Promise<T>): Promise<T> {
    const before = (await openTransactions(this.server)) ?? [];
    try {
      return await load();
    } finally {
      // A lost connection must not hide how the load ended.
      const after = await openTransactions(this.server).catch(() => undefined);
      for (const id of after ?? []) if (!before.includes(id)) this.suspects.add(id);
    }
  }

  async notices(): Promise<string[]> {
    if (this.suspects.size === 0) return [];
    const open = (await openTransactions(this.server).catch(() => undefined)) ?? [];
    const ids = open.filter((id) => this.suspects.has(id)).join(" ");
    if (ids === "") return [];
    return [
      `A load on ${this.server.name} may have left replayed transactions open, which never time out. If SHOW TRANSACTIONS tells that these are no one else's: ABORT TRANSACTIONS ${ids}`,
    ];
  }
}

async function requireOpenTransactions(server: LiveServer): Promise<string[]> {
  const ids = await openTransactions(server);
  if (!ids) throw new Refusal("may abort other users' transactions, which SHOW TRANSACTIONS does not list here");
  return ids;
}

async function openTransactions(server: LiveServer): Promise<string[] | undefined> {
  const result = await orUndefined(server.ask("SHOW TRANSACTIONS"));
  return result?.rows.flatMap(([id, state]) => (id && state === "OPEN" ? [id] : []));
}
