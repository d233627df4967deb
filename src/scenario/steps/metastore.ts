// What an operator does to a metastore's backend directly.
import {
  assertRestorable,
  backUpMetastore,
  type MetastoreBackup,
  restoreMetastore,
  runMetastoreSql,
} from "../../emulator/cluster/metastore-admin.js";
import { filledText, name } from "../format/fields.js";
import { PLACED, RETURNS_ROWS } from "../format/modifiers.js";
import type { Named } from "../state/bindings.js";
import { defineAction } from "./action.js";

const BACKUP = "backup";

interface NamedBackup extends Named, MetastoreBackup {}

export const metastore = defineAction({
  name: "metastore",
  keys: {
    metastore: filledText.describe("Runs SELECT, INSERT, UPDATE and DELETE on the backend tables, such as TXNS."),
  },
  modifiers: [...PLACED, ...RETURNS_ROWS, "error"],
  takesSql: true,
  run: (step, { cluster }) => runMetastoreSql(cluster, step.metastore),
});

export const backup = defineAction({
  name: "backup",
  keys: { backup: name.describe("Saves every row of a cluster's metastore under this name.") },
  modifiers: PLACED,
  declares: BACKUP,
  run(step, { cluster, state }) {
    // A later backup may take an earlier one's name, but not that of anything else.
    if (state.names.has(step.backup)) state.named(step.backup, [BACKUP]);
    const saved: NamedBackup = { kind: BACKUP, ...backUpMetastore(cluster) };
    state.names.set(step.backup, saved);
  },
});

export const restore = defineAction({
  name: "restore",
  keys: {
    restore: name.describe("Restarts the cluster of this backup on the backup's rows. Its files stay as they are."),
  },
  modifiers: ["error"],
  refersTo: [BACKUP],
  run(step, context) {
    const saved = context.state.named(step.restore, [BACKUP]) as NamedBackup;
    assertRestorable(saved);
    context.expectDeaths(saved.cluster);
    restoreMetastore(saved);
    // Transaction ids are given out again, so a connection that kept its own could commit another's.
    for (const session of context.state.sessions.values())
      if (session.server === saved.cluster) session.explicitTxn = undefined;
  },
});
