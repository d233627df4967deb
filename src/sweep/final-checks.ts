// The steps that a sweep adds after a scenario's own. They expect the results of the run without a fault,
// so a case that ends otherwise is a scenario that fails.

import { quoteName } from "../emulator/values/quote-name.js";
import type { Policy } from "../replicator/policy/policy.js";
import type { DataMap } from "../scenario/format/data.js";
import { escapeVariables } from "../scenario/format/variables.js";
import type { StepRunner } from "../scenario/run/step-runner.js";
import { executeWithinLimits } from "./limits.js";
import { runSchedulesByHand, schedulesOf } from "./schedules.js";
import { placeOf } from "./trace-watcher.js";

export interface FinalCheck {
  readonly data: DataMap;
  /** The database that the step reads, as `placeOf` names it. */
  readonly place?: string;
}

export interface FinalChecks {
  readonly checks: readonly FinalCheck[];
  /** For a case whose timing the fault has changed: the policies catch up, and the tables are checked again. */
  readonly catchUp?: {
    readonly steps: readonly DataMap[];
    readonly checks: readonly FinalCheck[];
    /** The replicas that the catch-up brings up to date. */
    readonly places: ReadonlySet<string>;
  };
}

/** Longer than a bootstrap waits for the transaction of a dump that crashed, by default. */
const QUIET_TIME = "2h";

export function recordFinalChecks(runner: StepRunner): FinalChecks {
  const stopped = [...runner.world.clusters.values()].filter((cluster) => !cluster.running);
  const starts = stopped.map(({ name }) => ({ data: { start: name } }));
  for (const { data } of starts) executeWithinLimits(runner, data);
  const checks = [...starts, ...recordChecks(runner)];
  return { checks, catchUp: recordCatchUp(runner) };
}

function recordChecks(runner: StepRunner): FinalCheck[] {
  const checks: FinalCheck[] = [];
  const record = (data: DataMap, place: string): void => {
    const rows = executeWithinLimits(runner, data).result?.rows.map((row) =>
      row.map((cell) => cell && escapeVariables(cell)),
    );
    // A table that cannot be read even without the fault is left out.
    if (rows) checks.push({ data: { ...data, rows }, place });
  };
  for (const [on, { catalog }] of runner.world.clusters) {
    for (const database of catalog.databases.names()) {
      const place = placeOf(on, database);
      const tables = catalog.tables.list(database);
      if (database === "default" && tables.length === 0) continue;
      record({ sql: `SHOW TABLES IN ${quoteName(database)}`, on }, place);
      for (const { tableName, partitionKeys, tableType } of tables) {
        const table = escapeVariables(`${quoteName(database)}.${quoteName(tableName)}`);
        record({ sql: `DESCRIBE ${table}`, on }, place);
        if (partitionKeys.length > 0) record({ sql: `SHOW PARTITIONS ${table}`, on }, place);
        if (tableType !== "VIRTUAL_VIEW") record({ sql: `SELECT * FROM ${table}`, on }, place);
      }
    }
  }
  for (const { name, route } of runner.policies) record({ status: name }, placeOf(route.to, route.into));
  return checks;
}

function recordCatchUp(runner: StepRunner): FinalChecks["catchUp"] {
  const steps: DataMap[] = [];
  const perform = (data: DataMap): boolean => {
    const { error } = executeWithinLimits(runner, data);
    steps.push(error ? { ...data, error: true } : data);
    return !error;
  };
  const policies = upstreamFirst(runner.policies.filter(({ state }) => state === "active"));
  const schedules = schedulesOf(runner);
  const isScheduled = schedules.some(({ statement }) => statement?.kind === "repl-load");
  if (policies.length === 0 && !isScheduled) return undefined;
  for (const { name, on } of schedules)
    perform({ sql: escapeVariables(`ALTER SCHEDULED QUERY ${quoteName(name)} DISABLE`), on });
  for (const { name } of policies) perform({ policy: name, every: null, "max-events": null });
  perform({ note: "Runs that are under way end, and then each policy catches up.", advance: QUIET_TIME });
  const places = new Set<string>();
  for (const { name, route } of policies) {
    if (perform({ replicate: name })) places.add(placeOf(route.to, route.into));
  }
  for (const place of runSchedulesByHand(schedules, perform)) places.add(place);
  return { steps, checks: recordChecks(runner), places };
}

function upstreamFirst(policies: readonly Policy[]): Policy[] {
  const depthOf = ({ route }: Policy, rest: readonly Policy[]): number => {
    const feeder = rest.find((other) => other.route.to === route.from && other.route.into === route.database);
    if (!feeder) return 0;
    const others = rest.filter((other) => other !== feeder);
    return 1 + depthOf(feeder, others);
  };
  return [...policies].sort((first, second) => depthOf(first, policies) - depthOf(second, policies));
}
