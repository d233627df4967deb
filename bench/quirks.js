// Prints how soon `hivesim fuzz` finds each bug that Hive once had, from fresh seeds on one core.
// Usage: npm run bench:quirks -- [--seeds 5] [--time 60] [QUIRK...]
import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { table } from "./measure.js";

const BIN = fileURLToPath(new URL("../bin/hivesim.js", import.meta.url));
const MAX_STEPS = 15;
const FIXED = [19927, 20264, 21197, 21598, 17608, 17183, 20629, 16990, 16813, 19340].map((number) => `HIVE-${number}`);

const CASES = [
  ...FIXED.map((name) => ({ name, flags: ["--quirk", name] })),
  // The shipped build has other quirks too, which may be found first.
  { name: "HIVE-27797", flags: ["--hive", "hdp-3.1.5", "--keep-going", "--runs", "100"], kind: "no-leaked-txns" },
];

const { values, positionals } = parseArgs({
  options: { seeds: { type: "string", default: "5" }, time: { type: "string", default: "60" } },
  allowPositionals: true,
});
const [seedCount, limitSeconds] = [Number(values.seeds), Number(values.time)];
const stray = positionals.find((name) => !CASES.some((known) => known.name === name));
if (stray || !(seedCount >= 1 && limitSeconds >= 1)) {
  console.error(`Usage: [--seeds N] [--time SECONDS] [${CASES.map(({ name }) => name).join(" | ")}]...`);
  process.exit(2);
}

function search({ flags, kind }, seed) {
  const common = ["--seed", seed, "--time", `${limitSeconds}s`, "--workers", 1, "--reporter", "json"].map(String);
  const startedMs = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, [BIN, "fuzz", ...flags, ...common], { encoding: "utf8" });
  if (!stdout) throw new Error(stderr);
  const seconds = (performance.now() - startedMs) / 1000;
  const finding = JSON.parse(stdout).findings.find((found) => !kind || found.kind === kind);
  console.error(`${flags.join(" ")} --seed ${seed}: ${finding ? `${finding.kind} in run ${finding.run}` : "nothing"}`);
  return finding?.replays && finding.kind !== "bug" && seconds < limitSeconds ? [{ ...finding, seconds }] : [];
}

function spread(found, key) {
  const sorted = found.map((finding) => Math.round(finding[key])).sort((a, b) => a - b);
  return sorted.length > 0 ? `${sorted[sorted.length >> 1]} (${sorted.at(-1)})` : "-";
}

// The first start may build the bundle.
spawnSync(process.execPath, [BIN, "--version"]);
const rows = CASES.filter(({ name }) => positionals.length === 0 || positionals.includes(name)).map((each) => {
  const found = Array.from({ length: seedCount }, () => search(each, randomInt(1, 1e9))).flat();
  if (found.filter(({ steps }) => steps <= MAX_STEPS).length < 0.8 * seedCount) process.exitCode = 1;
  const kinds = [...new Set(found.map(({ kind }) => `\`${kind}\``))].sort().join(", ");
  const figures = ["run", "seconds", "steps"].map((key) => spread(found, key));
  return [`\`${each.name}\``, `${found.length} of ${seedCount}`, ...figures, kinds];
});
const header = ["Quirk", "Found", "Runs", "Seconds", "Steps", "Caught by"];
console.log(table(header, rows));
console.log("\nEach figure is the median, with the highest in brackets. Seconds include start-up and shrinking.");
