import { requireDatabase } from "../../emulator/metastore/operations/databases.js";
import { BIGINT } from "../../emulator/values/type-name.js";
import { healthOf } from "../../invariants/compare/health.js";
import { filledText } from "../format/fields.js";
import { PLACED, RETURNS_ROWS } from "../format/modifiers.js";
import { defineAction } from "./action.js";

export const health = defineAction({
  name: "health",
  keys: { health: filledText.describe("Measures a database, and its lag behind the one that it is linked to.") },
  modifiers: [...PLACED, ...RETURNS_ROWS, "error"],
  run(step, { cluster, state }) {
    const { name } = requireDatabase(cluster, step.health.toLowerCase());
    const measured = healthOf(cluster, name, state.links.into(cluster.name, name));
    const values = {
      lag_events: measured.lagEvents,
      lag_seconds: measured.lagSeconds,
      open_replayed_txns: measured.openReplayedTxns,
      deltas: measured.deltas,
      backend_rows: measured.backendRows,
    };
    return {
      columns: Object.keys(values).map((column) => ({ name: column, type: BIGINT })),
      rows: [Object.values(values).map((value) => value?.toString() ?? null)],
      ordered: false,
    };
  },
});
