// Runs each runaway as a whole `hivesim run` process in a small heap, and tells how it ended.
//   node bench/runaways.js [CASE...] [--heap MB]
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { bundleIfStale } from "../scripts/bundle.js";
import { installed, REPORT_USAGE, table } from "./measure.js";
import { CASES } from "./runaway-cases.js";

/** A limit's failure has its place, the limit and how to raise it. A JSON report has the place after the message. */
const AT_LIMIT = [
  /case\.json:\d+:\d+: The run (.*?), which is the limit .*--max-old-space-size/,
  /"The run (.*?), which is the limit .*--max-old-space-size[^}]*"line": ?\d/,
];

function measure(cwd, flags, heapMb) {
  const node = [`--max-old-space-size=${heapMb}`, "--import", REPORT_USAGE];
  const { status, signal, output } = spawnSync(
    process.execPath,
    [...node, "bin/hivesim.js", "run", "case.json", ...flags],
    {
      cwd,
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      maxBuffer: Number.POSITIVE_INFINITY,
    },
  );
  if (signal) {
    process.exitCode = 1;
    return [signal, "", "", ""];
  }
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
  const limit = AT_LIMIT.map((pattern) => pattern.exec(output[1])?.[1]).find(Boolean);
  if (status !== 0 && !limit) process.exitCode = 1;
  return [
    status,
    limit ?? "meets no limit",
    `${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s`,
    `${Math.round(maxRSS / 1024)} MB`,
  ];
}

async function runawayTable(names = Object.keys(CASES), heapMb = 512) {
  const rows = [];
  for (const name of names) {
    const { flags = [], ...scenario } = CASES[name];
    rows.push([name, ...(await installed({ "case.json": scenario }, (cwd) => measure(cwd, flags, heapMb)))]);
    console.error(rows.at(-1).join(", "));
  }
  return table(["Runaway", "Exit status", "The run", "CPU", "Peak RSS"], rows);
}

const { positionals, values } = parseArgs({ allowPositionals: true, options: { heap: { type: "string" } } });
if (positionals.every((name) => Object.hasOwn(CASES, name))) {
  await bundleIfStale();
  console.log(await runawayTable(positionals.length > 0 ? positionals : undefined, values.heap));
} else {
  console.error(`Usage: node bench/runaways.js [CASE...] [--heap MB]\n${Object.keys(CASES).join("\n")}`);
  process.exitCode = 2;
}
