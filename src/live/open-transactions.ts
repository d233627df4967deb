// Hive 3's bootstrap dump waits for every older transaction on the cluster, and then aborts those that are still
// open, whoever's they are. Cancelling the dump does not stop that. So the waiting is done here, where it can end well.
import { setTimeout as sleep } from "node:timers/promises";
import type { ReplDump } from "../emulator/hiveql/ast/statement.js";
import { orUndefined } from "./connection.js";
import { Refusal } from "./errors.js";
import type { Server } from "./server.js";

const MAX_WAIT_MS = 30_000;
const POLL_MS = 500;

/** Under a pattern, any dump may bootstrap a table that was renamed. */
export function mayBootstrap({ from, policy, replace, with: settings = {} }: ReplDump): boolean {
  const isSwitched = Object.keys(settings).some((key) => key.startsWith("hive.repl.bootstrap."));
  return from === undefined || policy.include !== undefined || replace !== undefined || isSwitched;
}

/** Waits for the transactions that are open now to end, or throws a Refusal. */
export async function awaitOpenTransactions(server: Server): Promise<void> {
  const deadlineMs = performance.now() + Math.min(server.timeoutMs, MAX_WAIT_MS);
  const older = await openTransactions(server);
  while (older.length > 0) {
    const open = (await openTransactions(server)).filter((id) => older.includes(id));
    if (open.length === 0) return;
    if (performance.now() > deadlineMs) throw new Refusal(`would wait for transaction ${open[0]}, and then abort it`);
    await sleep(POLL_MS);
  }
}

async function openTransactions(server: Server): Promise<string[]> {
  const result = await orUndefined(server.ask("SHOW TRANSACTIONS"));
  if (!result) throw new Refusal("may abort other users' transactions, which SHOW TRANSACTIONS does not list here");
  return result.rows.flatMap(([id, state]) => (id && state === "OPEN" ? [id] : []));
}
