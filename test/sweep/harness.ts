import { judgeCase } from "../../src/sweep/judge-case.js";
import { planSweep } from "../../src/sweep/sweep.js";

/** `only` picks the cases that a test looks at, which saves running the others. */
export function sweepScenario(scenario, { only = (_plan) => true, ...options } = {}) {
  const { baseline, plans, ...rest } = planSweep(scenario, options);
  return { ...rest, cases: plans.filter(only).map((plan) => judgeCase(baseline, plan)) };
}

export const SOURCE = `
  - sql: CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='p'); CREATE TABLE d.t (id INT)`;

// On a plain table the quirk does no harm until a load dies, so only a sweep shows it.
export const plainTables = (quirk) => `clusters:
  source:
    conf: &plain { hive.create.as.acid: false, hive.create.as.insert.only: false, hive.strict.managed.tables: false }
  replica: { conf: *plain, quirks: { HIVE-16990: ${quirk} } }`;
