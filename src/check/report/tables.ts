// A line of the report for each table and view.
import { groupBy } from "../../collections/group-by.js";
import { isMaterializedView, kindOf, type TableKind } from "../../emulator/metastore/objects/kinds.js";
import { DEPARTURES } from "../../emulator/versions/departures/registry.js";
import { createdName } from "../input/definitions.js";
import { HIVE_USER } from "../input/owners.js";
import type { Warehouse } from "../input/warehouse.js";
import type { Comparison } from "../rehearsal/comparison.js";
import type { Observations } from "../rehearsal/replication.js";
import { judge } from "./judge.js";
import { type Standing, VERDICTS, type Verdict, WORST_FIRST } from "./verdicts.js";

/** One side of the upgrade. Null is what the rehearsal could not show. */
export interface TableState {
  readonly kind: TableKind | "materialized-view" | null;
  readonly replicated: boolean | null;
}

export interface TableFinding {
  /** `db.name`. */
  readonly table: string;
  readonly verdict: Verdict;
  readonly standing: Standing;
  readonly before: TableState;
  /** Null without an upgrade. */
  readonly after: TableState | null;
  readonly compared: Comparison["compared"];
  readonly problem: string | null;
  /** The id of the departure that did the harm, and its symptom. */
  readonly departure: string | null;
  readonly symptom: string | null;
  readonly remedy: string | null;
  /** The owner of its directory, if a listing names one. */
  readonly owner: string | null;
  /** Where it is defined. */
  readonly file: string | null;
  readonly line: number | null;
}

/** Worst first, and then by name. */
export function tableFindings({ definitions, owners }: Warehouse, seen: Observations): TableFinding[] {
  const creations = groupBy(definitions, createdName);
  const names = new Set([...seen.before.keys(), ...seen.refused.keys(), ...seen.setAside.keys()]);
  const findings = [...names].sort().map((name): TableFinding => {
    const { verdict, problem, remedy, departure: id } = judge(name, seen);
    const { standing } = VERDICTS[verdict];
    const [before, after] = [seen.before.get(name), seen.after?.get(name)];
    const origin = creations.get(name)?.[0];
    const departure = id && DEPARTURES[id];
    const location = seen.refused.has(name) ? undefined : before?.table.sd.location;
    const owner = (location?.startsWith("hdfs:") && owners.of(location)) || null;
    const turnsExternal = stateOf(before).kind === "managed" && stateOf(after).kind === "external";
    const ownership = turnsExternal && owner && owner !== HIVE_USER ? ` Its directory belongs to ${owner}.` : "";
    return {
      table: name,
      verdict,
      standing,
      before: stateOf(before),
      after: seen.after ? stateOf(after) : null,
      compared: (after ?? before)?.compared ?? "nothing",
      problem: problem === undefined ? null : problem + ownership,
      departure: id ?? null,
      symptom: departure?.symptom ?? null,
      remedy: departure?.remedy ?? remedy ?? null,
      owner,
      file: origin?.file ?? null,
      line: origin?.line ?? null,
    };
  });
  return findings.sort((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
}

function stateOf(comparison: Comparison | undefined): TableState {
  if (!comparison) return { kind: null, replicated: null };
  const { table, replicated, runError, blockedBy } = comparison;
  return {
    kind: isMaterializedView(table) ? "materialized-view" : kindOf(table),
    replicated: runError?.kind === "unsupported" ? null : replicated && !blockedBy,
  };
}
