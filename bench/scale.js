// Large warehouses, each as a whole `hivesim run` process beside a tenth of its size.
//   node bench/scale.js [CASE...] [--size FRACTION]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { bundleIfStale } from "../scripts/bundle.js";
import { CASES, START_UP } from "./scale-cases.js";

const HIVESIM = fileURLToPath(new URL("../bin/hivesim.js", import.meta.url));

/** Loaded into the run, to tell at its exit what all its threads have used. */
const REPORT_USAGE = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

function measure(steps) {
  const folder = mkdtempSync(join(tmpdir(), "hivesim-scale-"));
  try {
    const file = join(folder, "case.json");
    writeFileSync(file, JSON.stringify({ steps }, null, 2));
    const start = performance.now();
    const { status, output } = spawnSync(process.execPath, ["--import", REPORT_USAGE, HIVESIM, "run", file], {
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    const wall = (performance.now() - start) / 1000;
    if (status !== 0) throw new Error(`The scenario failed:\n${output[1]}${output[2]}`);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]);
    return { wall, cpu: (userCPUTime + systemCPUTime) / 1e6, memory: maxRSS / 1024 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const FIGURES = ["wall", "cpu", "memory"];
const show = ({ wall, cpu, memory }) => [`${wall.toFixed(1)} s`, `${cpu.toFixed(1)} s`, `${Math.round(memory)} MB`];
const line = (cells) => `| ${cells.join(" | ")} |`;

/** Runs the named cases, at a fraction of their sizes if one is given, and gives a Markdown table. */
export async function scaleTable(names = Object.keys(CASES), fraction = 1) {
  await bundleIfStale();
  const [, startUp] = [0, 1, 2].map(() => measure(START_UP)).sort((a, b) => a.wall - b.wall);
  const rows = names.map((name) => {
    const { size, unit, steps } = CASES[name];
    const [tenth, full] = [0.1, 1].map((share) => measure(steps(Math.round(size * fraction * share))));
    const ratios = (less) => FIGURES.map((key) => ((full[key] - less(key)) / (tenth[key] - less(key))).toFixed(1));
    return [
      `${Math.round(size * fraction).toLocaleString("en-US")} ${unit}`,
      ...show(full),
      ...[show(tenth), ratios(() => 0), ratios((key) => startUp[key])].map((cells) => cells.join(", ")),
    ];
  });
  const header = ["Case", "Wall", "CPU", "Peak RSS", "A tenth", "Ratios", "Ratios less start-up"];
  const [wall, cpu, memory] = show(startUp);
  const note = `Start-up, measured as a run that replicates one small table: ${wall} of wall time, ${cpu} of CPU and ${memory}.`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line), "", note].join("\n");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { positionals, values } = parseArgs({ allowPositionals: true, options: { size: { type: "string" } } });
  const fraction = Number(values.size ?? 1);
  if (positionals.every((name) => Object.hasOwn(CASES, name)) && fraction > 0) {
    console.log(await scaleTable(positionals.length > 0 ? positionals : undefined, fraction));
  } else {
    console.error(`Usage: node bench/scale.js [${Object.keys(CASES).join("|")}]... [--size FRACTION]`);
    process.exitCode = 2;
  }
}
