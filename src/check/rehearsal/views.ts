// Judges a view by its query on both clusters, and by the tables and views that it reads.
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { Definition } from "../input/definitions.js";
import { namesIn, tablesIn } from "../input/mentioned-names.js";
import { type Comparison, haveSameRows } from "./comparison.js";
import { sqlName } from "./install.js";
import { REPLICA, SOURCE } from "./policies.js";
import type { Rehearsal } from "./rehearsal.js";

/** For each view, its query's error on the source, or whether the replica gives the same rows. */
export type ViewResults = ReadonlyMap<string, { readonly error?: StepError; readonly isSame: boolean }>;

export function queryViews(rehearsal: Rehearsal, comparisons: ReadonlyMap<string, Comparison>): ViewResults {
  const views = [...comparisons.values()].filter(({ table }) => kindOf(table) === "view");
  return new Map(
    Array.from(rehearsal.each("querying views", views), ({ table }) => {
      const sql = `SELECT * FROM ${sqlName(table)}`;
      const { result, error } = rehearsal.attempt({ sql, on: SOURCE });
      const isSame = !error && haveSameRows(result, rehearsal.attempt({ sql, on: REPLICA }).result);
      return [qualifiedName(table), { error, isSame }];
    }),
  );
}

/**
 * A view is only as safe as what it reads, even if its query happens to select no sample row. `refused` has the
 * definitions that could not be created, and for which stand-ins were replicated.
 */
export function withViewRows(
  comparisons: ReadonlyMap<string, Comparison>,
  results: ViewResults,
  refused: ReadonlyMap<string, { readonly definition: Definition }>,
): Map<string, Comparison> {
  const judged = new Map<string, Comparison>();
  const judge = (name: string): Comparison | undefined => {
    const [own, result] = [comparisons.get(name), results.get(name)];
    if (!own || judged.has(name)) return judged.get(name);
    judged.set(name, own);
    if (!result) return own;
    const real = refused.get(name)?.definition;
    const names = real ? tablesIn(real.text, real.database) : namesIn(own.table.viewExpandedText ?? "", "");
    const bases = [...names].flatMap((base) => (base === name ? [] : (judge(base) ?? [])));
    const unreplicated = bases.find(({ replicated }) => !replicated);
    const weak = unreplicated ?? bases.find(({ compared, doubt }) => compared !== "rows" || doubt);
    judged.set(name, {
      ...own,
      replicated: own.replicated && !unreplicated,
      compared: result.isSame && !weak && !real ? "rows" : "definition",
      error: result.error,
      weakBase: weak && qualifiedName(weak.table),
    });
    return judged.get(name);
  };
  for (const name of comparisons.keys()) judge(name);
  return judged;
}
