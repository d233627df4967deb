// Runs the user's script on two clusters with the same tables and rows, of which one has been upgraded.

import { quoteName } from "../../emulator/values/quote-name.js";
import { lacksSetting } from "../../emulator/versions/dropped-settings.js";
import type { Quirk } from "../../emulator/versions/quirks.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import type { InputStatement } from "../input/beeline-script.js";
import { usedDatabase } from "../input/definitions.js";
import { namesIn, tablesIn } from "../input/mentioned-names.js";
import type { Warehouse } from "../input/warehouse.js";
import { haveSameRows } from "./comparison.js";
import { type Outcome, type Rehearsal, SCRIPT_CONNECTION } from "./rehearsal.js";
import { installWithRows } from "./sample-data.js";
import { sampleInsert } from "./sample-rows.js";
import {
  type BeforeAndAfter,
  changesRows,
  definitionChange,
  describeOutcome,
  type Effect,
  rowChanges,
  runStatement,
  snapshotsOf,
} from "./statement-effect.js";
import { upgrade } from "./upgrade-path.js";

export const SCRIPT_CLUSTERS = ["script-before", "script-after"] as const;

export interface StatementFinding extends BeforeAndAfter {
  readonly line: number;
  readonly statement: string;
  /** `fails` is on both sides. `not-checked` is what hivesim does not emulate, or has no rows to judge by. */
  readonly verdict: "changes" | "fails" | "not-checked" | "same";
  /** The quirk that acted on one side only. */
  readonly departure: Quirk | null;
}

type Finding = BeforeAndAfter & Pick<StatementFinding, "verdict">;

/** A statement that calls one of these gives other rows each time. */
const VOLATILE = /\b(rand|uuid)\s*\(/i;
/** Statements that change no table. */
const READS_ONLY = /^(select|set|reset|use|show|desc|describe|explain)\b/i;
/** Statements whose whole outcome is the rows that they give or store. */
const ABOUT_ROWS = /^(select|with|from|insert|update|delete|merge)\b/i;
const SET_HIVE_KEY = /^set\s+(?:hiveconf:)?(hive\.[^\s=]+)\s*=/i;
/** Such as `dt = '2024-01-01'` or `` t.`year` >= 2024 ``, which a row with that very value passes. */
const FILTER = /(\w+)`?\s*(?:[<>]?=|\bbetween\b|\bin\s*\()\s*(?:'([^'\\]+)'|"([^"\\]+)"|(\d+)\b)/gi;

export function rehearseScript(
  rehearsal: Rehearsal,
  warehouse: Warehouse,
  script: readonly InputStatement[],
  path: readonly VersionName[],
): StatementFinding[] {
  let database = "default";
  const statements = script.map((statement) => {
    database = usedDatabase(statement) ?? database;
    return {
      ...statement,
      names: [...namesIn(statement.text, database)],
      tables: [...tablesIn(statement.text, database)],
    };
  });
  const needed = new Set(statements.flatMap(({ names }) => names));
  rehearsal.note("The script gets two clusters with the tables that it names, and one of them is upgraded.");
  for (const on of SCRIPT_CLUSTERS) {
    installWithRows(rehearsal, on, warehouse, needed);
    // The script may use a database of which it names no table.
    for (const name of new Set(warehouse.definitions.flatMap(({ subject }) => subject?.dbName ?? []))) {
      if (!rehearsal.cluster(on).catalog.databases.get(name))
        rehearsal.attempt({ sql: `CREATE DATABASE ${quoteName(name)}`, on });
    }
  }
  for (const to of path) upgrade(rehearsal, SCRIPT_CLUSTERS[1], to);

  const randomTables = new Set<string>();
  return Array.from(rehearsal.each("running the script", statements), ({ text, line, names, tables }) => {
    seedFilteredPartitions(rehearsal, text, tables);
    const watched = READS_ONLY.test(text) ? [] : names;
    const [before, after] = SCRIPT_CLUSTERS.map((on) => runStatement(rehearsal, on, text, watched)) as [Effect, Effect];
    const isVolatile = VOLATILE.test(text) || tables.some((name) => randomTables.has(name));
    if (isVolatile) for (const name of rowChanges(before, after).keys()) randomTables.add(name);
    const finding = refusedSetting(rehearsal, text) ?? compare(text, before, after, isVolatile);
    const [old, acted] = [quirksOf(before), quirksOf(after)];
    const departure = finding.verdict === "changes" ? acted.find((quirk) => !old.includes(quirk)) : undefined;
    return { line, statement: text, ...finding, departure: departure ?? null };
  });
}

/** A nightly job reads one day's partition. Unless that has rows, it gets some on both sides. */
function seedFilteredPartitions(rehearsal: Rehearsal, text: string, tables: readonly string[]): void {
  const conditions = /\bwhere\b.*/is.exec(text)?.[0] ?? "";
  const values = new Map(
    Array.from(conditions.matchAll(FILTER), ([, key = "", ...forms]) => [key.toLowerCase(), forms.join("")]),
  );
  if (values.size === 0) return;
  for (const { table, parts } of snapshotsOf(rehearsal, SCRIPT_CLUSTERS[0], tables).values()) {
    const wanted = table.partitionKeys.map(({ name }) => values.get(name));
    const hasRows = parts().some(
      ({ partition, fingerprint }) =>
        fingerprint !== 0 && wanted.every((value, index) => value === undefined || value === partition?.values[index]),
    );
    if (hasRows || wanted.every((value) => value === undefined)) continue;
    for (const on of SCRIPT_CLUSTERS) rehearsal.attempt({ sql: sampleInsert([table], 1, values), on });
  }
}

/** The emulator takes a SET of any key, so the versions' own lists say where Hive would refuse it. */
function refusedSetting(rehearsal: Rehearsal, text: string): Finding | undefined {
  const key = SET_HIVE_KEY.exec(text)?.[1];
  if (key === undefined) return undefined;
  const validates = (on: string): boolean => {
    const { result } = rehearsal.attempt({ sql: "SET hive.conf.validation", on, connection: SCRIPT_CONNECTION });
    return !/=false$/i.test(String(result?.rows[0]?.[0]));
  };
  const [before, after] = SCRIPT_CLUSTERS.map(
    (on) => lacksSetting(rehearsal.cluster(on).profile, key) && validates(on),
  );
  if (!before && !after) return undefined;
  const tell = (isRefused?: boolean): string =>
    isRefused ? `fails: hive configuration ${key} does not exists.` : "succeeds";
  return { verdict: before && after ? "fails" : "changes", before: tell(before), after: tell(after) };
}

function quirksOf({ events }: Outcome): Quirk[] {
  return events.flatMap((event) => (event.type === "quirk" && event.acted ? [event.quirk] : []));
}

function compare(text: string, before: Effect, after: Effect, isVolatile: boolean): Finding {
  const told = { before: describeOutcome(before), after: describeOutcome(after) };
  const notChecked = (reason: string): Finding => ({ verdict: "not-checked", before: reason, after: reason });
  if ([before, after].some(({ error }) => error?.kind === "unsupported")) return { verdict: "not-checked", ...told };
  if (before.error && after.error) return { verdict: "fails", ...told };
  if (before.error || after.error) return { verdict: "changes", ...told };
  const ofDefinition = definitionChange(before, after);
  if (ofDefinition) return { verdict: "changes", ...ofDefinition };
  const [ofRows] = haveSameRows(before.result, after.result) ? rowChanges(before, after).values() : [told];
  if (ofRows) return isVolatile ? notChecked("succeeds, but its rows are random") : { verdict: "changes", ...ofRows };
  if (ABOUT_ROWS.test(text) && !before.result?.rows.length && !changesRows(before))
    return notChecked("succeeds, but gives or changes no sample row");
  return { verdict: "same", ...told };
}
