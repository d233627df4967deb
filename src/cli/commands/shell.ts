import { dirname, resolve } from "node:path";
import { plural } from "../../collections/plural.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import { loadEngine } from "../../host/load-engine.js";
import { BreaksLedger } from "../../scenario/expect/breaks.js";
import type { DataMap } from "../../scenario/format/data.js";
import { Mistake } from "../../scenario/format/problem.js";
import { withPaths, withVars } from "../../scenario/write/step-data.js";
import { showError } from "../shell/display/outcome.js";
import { openScenario } from "../shell/lessons/catalog.js";
import { readFromPipe } from "../shell/piped.js";
import { readFromTerminal } from "../shell/prompt.js";
import { Shell } from "../shell/shell.js";
import { UndoableRun } from "../shell/undoable-run.js";
import { EXIT } from "../terminal/exit-status.js";
import { print, wrap } from "../terminal/terminal.js";

export async function shell(start: string | undefined, { hive }: { readonly hive?: VersionName }): Promise<number> {
  await loadEngine();
  let run: UndoableRun;
  let hasFailed = false;
  try {
    const clusters = ["source", "replica"].map((name) => ({ name, version: hive }));
    if (start === undefined) run = new UndoableRun({ clusters });
    else ({ run, hasFailed } = runStartFile(start, hive));
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    print(showError(error.message), process.stderr);
    return EXIT.invalid;
  }
  const session = new Shell(run);
  if (hasFailed) session.status = EXIT.failed;
  if (!process.stdin.isTTY) return readFromPipe(session);
  const clusters = [...run.world.clusters.values()]
    .map(({ name, versionName }) => `${name} (${versionName})`)
    .join(", ");
  const { length } = run.steps;
  print(
    wrap(
      `Emulated Hive clusters: ${clusters}.${length > 0 ? ` !steps lists the ${plural(length, "step")} so far.` : ""}`,
    ),
  );
  print(wrap('End HiveQL with ";". Type !help for the rest.'));
  await readFromTerminal(session);
  return EXIT.ok;
}

/**
 * Runs the scenario that the shell starts from. If a step fails, the shell reports it and opens there, for the
 * user to find out why.
 */
function runStartFile(start: string, hive: VersionName | undefined): { run: UndoableRun; hasFailed: boolean } {
  const { scenario, path } = openScenario(start, hive);
  const run = new UndoableRun({ clusters: scenario.clusters, vars: scenario.vars });
  // The shell's run goes on after any violation, so the file's own `breaks` and `ignores` are applied here.
  const { breaks = [], stepBreaks = [], ignores } = scenario;
  const ledger = new BreaksLedger({ breaks: [...breaks, ...stepBreaks], ignores });
  for (const [index, step] of scenario.steps.entries()) {
    const { outcome, violations } = run.play(
      withPaths(step as DataMap, (file) => resolve(dirname(path), withVars(file, scenario.vars))),
    );
    const [failure] = [...outcome.failures, ...ledger.record(violations, outcome.path)];
    if (!failure) continue;
    const { line } = scenario.source.locate(["steps", index]);
    print(showError(`${path}:${line}: ${failure.message}\nThe steps after it have not run.`), process.stderr);
    return { run, hasFailed: true };
  }
  return { run, hasFailed: false };
}
