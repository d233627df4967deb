// A scenario as one plain list of steps, so that a fault and a retry can go between any two.

import { type DataMap, isDataMap, valueAt } from "../scenario/format/data.js";
import type { Path } from "../scenario/format/problem.js";
import { readSqlFile } from "../scenario/format/sql-file.js";
import { escapeVariables } from "../scenario/format/variables.js";
import type { Scenario } from "../scenario/read/read-scenario.js";
import { runScenario, type ScenarioRun } from "../scenario/run/scenario-runner.js";
import type { ReadFile } from "../scenario/state/bindings.js";
import { withRound } from "../scenario/write/step-data.js";

export interface FlatStep {
  readonly data: DataMap;
  /** The step's place in the scenario file. */
  readonly path: Path;
  readonly line: number;
  readonly iteration?: number;
}

/** Runs the scenario, because only a run tells how often a repeat goes round. `steps` is complete if the run passed. */
export function flatten(scenario: Scenario, readFile?: ReadFile): { run: ScenarioRun; steps: FlatStep[] } {
  const steps: FlatStep[] = [];
  const repeatStarts: number[] = [];
  let argument: unknown;
  const run = runScenario(scenario, {
    readFile,
    keepsSteps: true,
    onTrace(event) {
      if (event.type !== "step") return;
      argument = event.argument;
      if (event.action === "repeat") repeatStarts.push(steps.length);
    },
    onStep({ path, action, cluster, iteration, failures }) {
      if (failures.length > 0) return;
      const { line } = scenario.source.locate(path);
      const step = valueAt(scenario, path);
      let data = without((iteration === undefined ? step : withRound(step, iteration)) as DataMap, ["breaks"]);
      if (action === "repeat") {
        const start = repeatStarts.pop() as number;
        if (data.fault) steps.splice(start, 0, { data: { fault: data.fault }, path, line, iteration });
        return;
      }
      if (action === "sql-file") data = inline(data, readFile?.(String(argument)) ?? "", scenario);
      // A step that is only a `fault` does not inherit its repeat's cluster.
      if (action !== "fault" && cluster !== undefined && cluster !== scenario.clusters[0]?.name) {
        data = { ...without(data, ["cluster"]), on: cluster };
      }
      steps.push({ data, path, line, iteration });
    },
  });
  return { run, steps };
}

export function without(data: DataMap, keys: readonly string[]): DataMap {
  return Object.fromEntries(Object.entries(data).filter(([key]) => !keys.includes(key)));
}

/** The value of `sql` that runs these statements as they are. */
export function scriptOf(statements: readonly string[]): string {
  return escapeVariables(statements.join(";\n"));
}

function inline(data: DataMap, text: string, { vars }: Scenario): DataMap {
  const written = (value: unknown): string =>
    String(value).replace(/\$\{([^}]*)\}/g, (whole, name: string) => vars?.get(name) ?? whole);
  const rewrite = Object.entries(isDataMap(data.rewrite) ? data.rewrite : {}).map(([from, to]) => [from, written(to)]);
  const statements = readSqlFile(text, Object.fromEntries(rewrite)).map((statement) => statement.text);
  return { sql: scriptOf(statements) || "-- An empty file.", ...without(data, ["sql-file", "rewrite"]) };
}
