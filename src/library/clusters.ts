import { resolve } from "node:path";
import { readTextFile } from "../cli/disk/read-text.js";
import { diff } from "../cli/reporters/details.js";
import { PLAIN } from "../cli/terminal/terminal.js";
import type { Result } from "../emulator/values/result.js";
import { loadEngine } from "../host/load-engine.js";
import { columnNames } from "../scenario/expect/match-rows.js";
import type { Failure } from "../scenario/format/outcome.js";
import { escapeVariables } from "../scenario/format/variables.js";
import { printable } from "../scenario/narration/printable.js";
import { readScenario } from "../scenario/read/read-scenario.js";
import { StepRunner } from "../scenario/run/step-runner.js";
import { summaryLines, withIgnoredSettings } from "../scenario/summary/remarks.js";
import { summarize } from "../scenario/summary/summary.js";
import type { Clusters, Row, Setup, Step, Violation } from "./public-types.js";
import { StepFailure } from "./step-failure.js";

function failIf(failures: readonly Failure[], code?: number): void {
  if (failures.length === 0) return;
  const lines = failures.flatMap(({ message, rows }) => [message, ...(rows ? diff(rows, PLAIN) : [])]);
  throw new StepFailure(lines.join("\n"), code);
}

/** `orders.id` is `id`, unless a join makes that ambiguous. No two columns get one key. */
function keysOf(result: Result): string[] {
  const names = columnNames(result);
  const wanted = result.columns.map(({ name }, index, all) =>
    all.filter((other) => other.name === name).length > 1 ? (names[index] as string) : name,
  );
  const taken = new Set(wanted);
  return wanted.map((name, index) => {
    if (wanted.indexOf(name) === index) return name;
    let number = 2;
    while (taken.has(`${name}_${number}`)) number++;
    taken.add(`${name}_${number}`);
    return `${name}_${number}`;
  });
}

/** Makes fresh clusters: `source` and `replica`, unless told otherwise. Everything after this is synchronous. */
export async function createClusters(setup: Setup = {}): Promise<Clusters> {
  await loadEngine();
  const { scenario, problems } = readScenario(JSON.stringify({ ...setup, steps: [] }));
  if (!scenario) throw new TypeError(problems.map(({ message }) => message).join("\n"));
  const violations: Violation[] = [];
  // By message, as a repeat ends with the failures of its step, and a retry may meet a violation again.
  const forbidden = new Map<string, Failure>();
  const runner = new StepRunner(scenario, {
    readFile: (path) => readTextFile(resolve(path)).text,
    onStep({ violations: seen, failures }) {
      for (const { invariant, table, point, message } of seen) violations.push({ invariant, table, point, message });
      for (const failure of failures) if (failure.kind === "invariant") forbidden.set(failure.message, failure);
    },
  });
  const summary = summarize(runner);
  let isClosed = false;
  const assertOpen = (): void => {
    if (isClosed) throw new StepFailure("The clusters are closed.");
  };

  const step = (data: Step): Row[] => {
    assertOpen();
    const { failures, error, result } = runner.execute(data);
    failIf(failures, error?.code);
    if (!result) return [];
    const keys = keysOf(result);
    return result.rows
      .slice(result.headerRows ?? 0)
      .map((row) => Object.fromEntries(keys.map((key, index) => [key, row[index] ?? null])));
  };
  return {
    violations,
    step,
    sql: (text, modifiers) => step({ ...modifiers, sql: escapeVariables(text) }),
    summary: () => {
      assertOpen();
      const now = runner.withinLimits(summary, ({ message }) => {
        throw new StepFailure(message);
      });
      return {
        checks: now.checks.map(({ invariant, held, violated, skipped }) => ({
          invariant,
          held,
          violated,
          skipped: { ...skipped },
        })),
        text: [...summaryLines(now), ...withIgnoredSettings(scenario.notices, now)].map(printable).join("\n"),
      };
    },
    finish: () => failIf([...forbidden.values(), ...runner.finish()]),
    close: () => {
      isClosed = true;
      runner.close();
    },
  };
}
