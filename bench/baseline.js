// This checkout beside another commit, as whole processes. They take turns, so that the machine's drift hits both.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installed, measureCommand, median, node, table, time } from "./measure.js";
import { CASES } from "./scale-cases.js";
import { twentySteps } from "./workload.js";

const FUZZ_RUNS = 200;
/** A short scenario is over in a moment, so one disturbance weighs more, and more turns cost little. */
const SHORT_TURNS = 5;

/** Runs `work` on the commit's own files and dependencies, in a temporary folder. A built checkout serves as it is. */
async function built(ref, work) {
  if (existsSync(join(ref, "dist/main.js"))) return work(ref);
  const folder = mkdtempSync(join(tmpdir(), "hivesim-baseline-"));
  try {
    execFileSync("git", ["archive", "--output", join(folder, "commit.tar"), "--end-of-options", ref]);
    execFileSync("tar", ["-xf", "commit.tar"], { cwd: folder });
    execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: folder });
    // In a checkout the first command builds the bundle.
    node(folder, "bin/hivesim.js", "--version");
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const runFile = (folder) => measureCommand(folder, ["run", "case.json"]);

/** Two commits may draw different runs from one seed, so the time is divided by the steps. */
const fuzzStep = (runs) => (folder) => {
  const args = `fuzz --seed 1 --runs ${runs} --workers 1 --reporter json`.split(" ");
  const { cpu, memory, stdout } = measureCommand(folder, args);
  return { cpu: cpu / JSON.parse(stdout).steps, memory };
};

function workloads({ size: fraction, rounds }) {
  const runs = Math.ceil(FUZZ_RUNS * fraction);
  const scaled = Object.entries(CASES).map(([name, { size, unit, steps }]) => {
    const count = Math.round(size * fraction);
    const title = `${count.toLocaleString("en-US")} ${unit}`;
    return [name, { title, turns: rounds, scenario: { steps: steps(count) }, measure: runFile }];
  });
  return {
    short: { title: "A scenario of 20 steps", turns: SHORT_TURNS * rounds, scenario: twentySteps(), measure: runFile },
    fuzz: { title: `A fuzz step, over ${runs} runs`, turns: rounds, measure: fuzzStep(runs) },
    ...Object.fromEntries(scaled),
  };
}

export const BASELINE_CASES = ["short", "fuzz", ...Object.keys(CASES)];

function figuresOf(pairs, key, show) {
  const sides = [0, 1].map((side) => show(median(pairs.map((pair) => pair[side][key]))));
  return [...sides, median(pairs.map(([ours, theirs]) => ours[key] / theirs[key])).toFixed(2)];
}

async function rowOf({ title, turns, scenario, measure }, baseline) {
  const files = scenario ? { "case.json": scenario } : {};
  const takeTurns = (ours, theirs) => Array.from({ length: turns }, () => [measure(ours), measure(theirs)]);
  const pairs = await installed(files, (ours) => installed(files, (theirs) => takeTurns(ours, theirs), baseline));
  return [
    title,
    ...figuresOf(pairs, "cpu", (seconds) => time(seconds * 1000)),
    ...figuresOf(pairs, "memory", (megabytes) => `${Math.round(megabytes)} MB`),
  ];
}

export function baselineTable({ baseline: ref, case: names = BASELINE_CASES, ...options }) {
  const all = workloads(options);
  return built(ref, async (baseline) => {
    const rows = [];
    for (const name of names) {
      rows.push(await rowOf(all[name], baseline));
      console.error(rows.at(-1).join(" | "));
    }
    return table(["Case", "CPU", ref, "Ratio", "Peak RSS", ref, "Ratio"], rows);
  });
}
