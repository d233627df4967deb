// What a client does besides sending statements: it cancels one, or goes away.

import { ownsData } from "../../emulator/metastore/objects/kinds.js";
import { deleteData } from "../../emulator/metastore/operations/change-management.js";
import { name } from "../format/fields.js";
import { PLACED } from "../format/modifiers.js";
import { Mistake } from "../format/problem.js";
import type { BackgroundStep } from "../state/background-step.js";
import { BACKGROUND_STEP } from "../state/bindings.js";
import { connectionKey } from "../state/connections.js";
import { defineAction } from "./action.js";

export const cancel = defineAction({
  name: "cancel",
  keys: { cancel: name.describe("Interrupts the statement of a background step, which rolls back.") },
  modifiers: [],
  refersTo: [BACKGROUND_STEP],
  run(step, { state }) {
    const background = state.named(step.cancel, [BACKGROUND_STEP]) as BackgroundStep;
    if (!background.session) {
      throw new Mistake(`"${step.cancel}" runs no statements, so it can only be killed.`, ["cancel"]);
    }
    background.cancel();
  },
});

export const close = defineAction({
  name: "close",
  keys: { close: name.describe("Ends a connection: cancels its statements, rolls back, and drops temporary tables.") },
  modifiers: PLACED,
  run(step, { state, cluster }) {
    const key = connectionKey(cluster.name, step.close);
    const session = state.sessions.get(key);
    if (!session) throw notOpen(step.close, cluster.name);
    state.sessions.delete(key);
    for (const background of state.backgroundSteps) if (background.session === session) background.cancel();
    // A server that has stopped cleans up nothing.
    if (!cluster.running) return;
    session.explicitTxn?.rollback();
    for (const table of session.temporaryTables.values()) {
      if (ownsData(cluster.capabilities, table)) deleteData(cluster, table, table.sd.location, true);
    }
  },
});

export function notOpen(connection: string, cluster: string): Mistake {
  return new Mistake(`No connection named "${connection}" is open on ${cluster}.`, ["close"]);
}
