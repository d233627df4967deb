// Large warehouses, each as a whole `hivesim run` process beside a tenth of its size.
//   node bench/scale.js [CASE...] [--size FRACTION]
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { bundleIfStale } from "../scripts/bundle.js";
import { installed, measureCommand, table } from "./measure.js";
import { CASES, START_UP } from "./scale-cases.js";

const measure = (steps) => installed({ "case.json": { steps } }, (cwd) => measureCommand(cwd, ["run", "case.json"]));

const FIGURES = ["wall", "cpu", "memory"];
const show = ({ wall, cpu, memory }) => [`${wall.toFixed(1)} s`, `${cpu.toFixed(1)} s`, `${Math.round(memory)} MB`];

async function rowOf({ size, unit, steps }, fraction, startUp) {
  const tenth = await measure(steps(Math.round((size * fraction) / 10)));
  const full = await measure(steps(Math.round(size * fraction)));
  const ratios = (less) => FIGURES.map((key) => ((full[key] - less(key)) / (tenth[key] - less(key))).toFixed(1));
  return [
    `${Math.round(size * fraction).toLocaleString("en-US")} ${unit}`,
    ...show(full),
    ...[show(tenth), ratios(() => 0), ratios((key) => startUp[key])].map((cells) => cells.join(", ")),
  ];
}

/** Runs the named cases, at a fraction of their sizes if one is given, and gives a Markdown table. */
export async function scaleTable(names = Object.keys(CASES), fraction = 1) {
  const starts = [await measure(START_UP), await measure(START_UP), await measure(START_UP)];
  const [, startUp] = starts.sort((a, b) => a.wall - b.wall);
  const rows = [];
  for (const name of names) {
    rows.push(await rowOf(CASES[name], fraction, startUp));
    console.error(rows.at(-1).slice(0, 2).join(": "));
  }
  const headings = ["Case", "Wall", "CPU", "Peak RSS", "A tenth", "Ratios", "Ratios less start-up"];
  const [wall, cpu, memory] = show(startUp);
  return `${table(headings, rows)}\n\nStart-up, as a run that replicates one small table: ${wall}, ${cpu} of CPU and ${memory}.`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { positionals, values } = parseArgs({ allowPositionals: true, options: { size: { type: "string" } } });
  const fraction = Number(values.size ?? 1);
  if (positionals.every((name) => Object.hasOwn(CASES, name)) && fraction > 0) {
    await bundleIfStale();
    console.log(await scaleTable(positionals.length > 0 ? positionals : undefined, fraction));
  } else {
    console.error(`Usage: node bench/scale.js [${Object.keys(CASES).join("|")}]... [--size FRACTION]`);
    process.exitCode = 2;
  }
}
