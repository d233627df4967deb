import { setFlagsFromString } from "node:v8";
import { loadEngine } from "../../emulator/metastore/connection.js";
import { EXIT } from "../exit.js";
import { findScenarioFiles } from "../files.js";
import { jsonReporter } from "../reporters/json.js";
import { junitReporter } from "../reporters/junit.js";
import { prettyReporter } from "../reporters/pretty.js";
import { runFile } from "../run-file.js";

const REPORTERS = { pretty: prettyReporter, json: jsonReporter, junit: junitReporter };

const EXIT_BY_STATUS = { passed: EXIT.ok, failed: EXIT.failed, invalid: EXIT.invalid, bug: EXIT.bug };

interface RunOptions {
  readonly reporter: keyof typeof REPORTERS;
  readonly trace?: boolean;
  readonly update?: boolean;
  readonly html?: string;
  readonly var?: ReadonlyMap<string, string>;
}

export async function run(paths: readonly string[], options: RunOptions): Promise<number> {
  const files = findScenarioFiles(paths);
  if (options.html !== undefined && files.length !== 1) {
    process.stderr.write(`hivesim: --html draws one scenario, and there are ${files.length}.\n`);
    return EXIT.invalid;
  }
  // Optimising SQLite's WebAssembly nearly doubles the CPU time of a short run, and a long one does not earn it back.
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
  await loadEngine();
  const reporter = REPORTERS[options.reporter]();
  const unusedVars = new Set(options.var?.keys());
  let status: number = EXIT.ok;
  for (const file of files) {
    const report = runFile(file, {
      vars: options.var,
      update: options.update,
      keepsTrace: options.trace,
      keepsSteps: options.reporter === "json",
    });
    process.stdout.write(
      reporter.add({ ...report, notices: [...(report.scenario?.notices ?? []), ...report.notices] }),
    );
    status = Math.max(status, EXIT_BY_STATUS[report.status]);
    if (options.html !== undefined) {
      status = Math.max(status, await (await import("../reporters/html.js")).writeTimeline(options.html, report));
    }
    for (const name of report.scenario?.overridden ?? [...unusedVars]) unusedVars.delete(name);
  }
  process.stdout.write(reporter.end());
  for (const name of unusedVars) process.stderr.write(`hivesim: no scenario uses --var ${name}\n`);
  return status;
}
