// `npm run conformance`: records the conformance scenarios on real Hive, and compares the emulator with them.
import { Command, Option } from "commander";
import { loadEngine } from "../src/emulator/cluster/world.js";
import { type Case, findCases, writeRecording } from "./cases.js";
import { compare, complaint } from "./compare.js";
import { exitOnHarnessError } from "./errors.js";
import { Pair } from "./hive/pair.js";
import { RELEASE_NAMES, type Release } from "./hive/releases.js";
import { record } from "./record.js";

function report({ id, release }: Case, summary: string, problems: readonly string[]): void {
  console.log(`${problems.length === 0 ? "✓" : "✗"} ${id} on ${release}: ${summary}`);
  for (const problem of problems) console.log(problem.replace(/^/gm, "    "));
  if (problems.length > 0) process.exitCode = 1;
}

function check(of: Case): void {
  const comparisons = compare(of);
  const agreeing = comparisons.filter(({ agrees }) => agrees).length;
  report(of, `${agreeing} of ${comparisons.length} steps agree`, comparisons.flatMap(complaint));
}

async function recordAll(pair: Pair, cases: readonly Case[]): Promise<void> {
  for (const of of cases) {
    const { recording, surprises } = await record(pair, of.scenario);
    if (surprises.length > 0) report(of, "not recorded, as Hive did not do what the steps expect", surprises);
    else {
      writeRecording(of, recording);
      check(of);
    }
  }
}

async function serve(release: Release): Promise<void> {
  const pair = await Pair.start(release);
  pair.offer();
  for (const [name, { url, log }] of Object.entries(pair.clusters)) console.log(`${name}=${url}  (log: ${log})`);
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => pair.stop().then(() => process.exit()));
}

async function main(paths: string[], options: { serve?: Release; compare?: boolean }): Promise<void> {
  if (options.serve) return serve(options.serve);
  await loadEngine();
  const cases = findCases(paths.length > 0 ? paths : undefined);
  if (options.compare) return cases.forEach(check);
  for (const release of RELEASE_NAMES) {
    const chosen = cases.filter((of) => of.release === release);
    if (chosen.length > 0) await Pair.use(release, (pair) => recordAll(pair, chosen));
  }
}

await new Command("npm run conformance --")
  .argument("[path...]", "files or folders under conformance/scenarios (default: all)")
  .option("--compare", "only compare with the recordings, without Java")
  .addOption(new Option("--serve <release>", "keep two clusters up, for later runs to use").choices(RELEASE_NAMES))
  .action(main)
  .parseAsync()
  .catch(exitOnHarnessError);
