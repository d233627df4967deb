// `npm run bench [-- PART...]`: prints the tables of docs/speed.md.
import { cpus } from "node:os";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { bundleIfStale } from "../scripts/bundle.js";
import { BASELINE_CASES, baselineTable } from "./baseline.js";
import { checkTable } from "./check.js";
import { coresTable } from "./cores.js";
import { fuzzTable } from "./fuzz.js";
import { latency } from "./latency.js";
import { againstRealHive } from "./real-hive.js";
import { scaleTable } from "./scale.js";
import { shapesTable } from "./shapes.js";

const RELEASE = "0dc92ea";

const PARTS = {
  baseline: baselineTable,
  latency,
  fuzz: () => fuzzTable(),
  scale: ({ size }) => scaleTable(undefined, size),
  shapes: ({ size }) => shapesTable(undefined, size),
  check: checkTable,
  cores: () => coresTable(),
  hive: againstRealHive,
};

function positive(text) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("It must be a number above 0.");
  return Number(text);
}

async function main(names, options) {
  await bundleIfStale();
  console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  for (const name of names.length > 0 ? names : Object.keys(PARTS))
    console.log(`\n## ${name}\n\n${await PARTS[name](options)}`);
}

await new Command("npm run bench --")
  .addArgument(new Argument("[part...]", "what to measure (default: all)").choices(Object.keys(PARTS)))
  .option("--size <fraction>", "the part of each case's full size", positive, 1)
  .option("--baseline <ref>", "baseline: the commit, or the folder of a built checkout, to compare with", RELEASE)
  .option("--rounds <n>", "baseline: the turns that each commit gets", (text) => Math.ceil(positive(text)), 3)
  .addOption(new Option("--case <name...>", "baseline: only these cases").choices(BASELINE_CASES))
  .action(main)
  .parseAsync();
