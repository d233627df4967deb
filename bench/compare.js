// The CPU time of this checkout beside another built one. They take turns, so that the machine's drift hits both.
//   node bench/compare.js PATH [--rounds 3] [--size FRACTION]
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bundleIfStale } from "../scripts/bundle.js";
import { installed, measureCommand, median, table, time } from "./measure.js";
import { CASES } from "./scale-cases.js";
import { twentySteps } from "./workload.js";

const { positionals, values } = parseArgs({
  options: { rounds: { type: "string", default: "3" }, size: { type: "string", default: "1" } },
  allowPositionals: true,
});
const [other] = positionals;
const [rounds, size] = [Number(values.rounds), Number(values.size)];
if (positionals.length !== 1 || !existsSync(join(other, "dist/main.js")) || !(rounds >= 1 && size > 0)) {
  console.error("Usage: node bench/compare.js PATH [--rounds N] [--size FRACTION], with PATH a built checkout");
  process.exit(2);
}

const [runs, partitions] = [200, 2000].map((count) => Math.ceil(count * size));
const scenarios = { "short.json": twentySteps(), "partitions.json": { steps: CASES.partitions.steps(partitions) } };

const runMs = (file) => (folder) => measureCommand(folder, ["run", file]).cpu * 1000;

/** Two checkouts may draw different runs from one seed, so the time is divided by the steps. */
function fuzzStepMs(folder) {
  const { cpu, stdout } = measureCommand(folder, `fuzz --seed 1 --runs ${runs} --workers 1 --reporter json`.split(" "));
  return (cpu * 1000) / JSON.parse(stdout).steps;
}

const WORKLOADS = [
  // It is over in a moment, so one disturbance weighs more, and more turns cost little.
  { name: "A scenario of 20 steps", turns: 5 * rounds, cpuMs: runMs("short.json") },
  { name: `A fuzz step, over ${runs} runs`, turns: rounds, cpuMs: fuzzStepMs },
  { name: `${partitions.toLocaleString("en-US")} partitions`, turns: rounds, cpuMs: runMs("partitions.json") },
];

function rowOf({ name, turns, cpuMs }, ours, theirs) {
  const pairs = Array.from({ length: turns }, () => [cpuMs(ours), cpuMs(theirs)]);
  const times = [0, 1].map((side) => time(median(pairs.map((pair) => pair[side]))));
  return [name, ...times, median(pairs.map(([our, their]) => our / their)).toFixed(2)];
}

await bundleIfStale();
const rows = await installed(scenarios, (ours) =>
  installed(scenarios, (theirs) => WORKLOADS.map((workload) => rowOf(workload, ours, theirs)), other),
);
console.log(table(["Case", "This checkout", other, "Ratio"], rows));
console.log("\nMedians of user and system time, as whole processes. The ratio is the median of the turns' ratios.");
