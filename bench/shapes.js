// Uses that are easily quadratic, each as a whole `hivesim run` process in a small heap, beside a tenth of its size.
//   node bench/shapes.js [CASE...] [--size FRACTION] [--heap MB]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { bundleIfStale } from "../scripts/bundle.js";
import { installed, measureCommand, table } from "./measure.js";
import { START_UP } from "./scale-cases.js";
import { CASES } from "./shapes-cases.js";

/** A step for each target cluster, into which `--update` writes how many events the cluster has logged. */
const eventCounters = ({ clusters = { source: {}, replica: {} } }) =>
  Object.keys(clusters)
    .slice(1)
    .map((on) => ({ metastore: "SELECT max(EVENT_ID) FROM NOTIFICATION_LOG", on, rows: [] }));

function measure(scenario, { options = [], perEvent = false } = {}) {
  const counters = perEvent ? eventCounters(scenario) : [];
  return installed({ "case.yaml": { ...scenario, steps: [...scenario.steps, ...counters] } }, (cwd) => {
    const figures = measureCommand(cwd, ["run", "case.yaml", ...options, ...(perEvent ? ["--update"] : [])]);
    const { steps } = parse(readFileSync(join(cwd, "case.yaml"), "utf8"));
    const events = steps.slice(scenario.steps.length).reduce((sum, { rows }) => sum + Number(rows.flat()[0]), 0);
    return { ...figures, events };
  });
}

const show = ({ cpu, memory }) => `${cpu.toFixed(1)} s, ${Math.round(memory)} MB`;

async function rowOf(shape, fraction, startUp) {
  const size = Math.round(shape.size * fraction);
  const tenth = await measure(shape.scenario(Math.round(size / 10)), shape);
  const full = await measure(shape.scenario(size), shape);
  const growth = shape.perEvent ? full.events / tenth.events : 10;
  const ratio = (key) => (((full[key] - startUp[key]) / (tenth[key] - startUp[key]) / growth) * 10).toFixed(1);
  const events = shape.perEvent ? ` (${growth.toFixed(0)} times the events)` : "";
  return [
    `${size.toLocaleString("en-US")} ${shape.unit}${events}`,
    show(full),
    show(tenth),
    ...["cpu", "memory"].map(ratio),
  ];
}

/** A case that a limit of the run stops has missed the goal, and the other cases are still worth measuring. */
function stoppedRow({ unit }, error) {
  const [limit] = /The run .*? in a heap of [\d,]+ MB/.exec(error.message) ?? [];
  if (!limit) throw error;
  process.exitCode = 1;
  return [unit, limit, "", "", ""];
}

/** Runs the named cases, at a fraction of their sizes if one is given, and gives a Markdown table. */
export async function shapesTable(names = Object.keys(CASES), fraction = 1, heapMb = 512) {
  const { NODE_OPTIONS = "" } = process.env;
  process.env.NODE_OPTIONS = `${NODE_OPTIONS} --max-old-space-size=${heapMb}`;
  const starts = [];
  for (let round = 0; round < 3; round++) starts.push(await measure({ steps: START_UP }));
  const [, startUp] = starts.sort((a, b) => a.cpu - b.cpu);
  const rows = [];
  for (const name of names) {
    rows.push(await rowOf(CASES[name], fraction, startUp).catch((error) => stoppedRow(CASES[name], error)));
    console.error(rows.at(-1).join(" | "));
  }
  process.env.NODE_OPTIONS = NODE_OPTIONS;
  const headings = ["Case", "CPU, peak RSS", "A tenth", "CPU ratio", "Memory ratio"];
  return `${table(headings, rows)}\n\nStart-up, as a run that replicates one small table: ${show(startUp)}.`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const options = { size: { type: "string" }, heap: { type: "string" } };
  const { positionals, values } = parseArgs({ allowPositionals: true, options });
  const fraction = Number(values.size ?? 1);
  if (positionals.every((name) => Object.hasOwn(CASES, name)) && fraction > 0) {
    await bundleIfStale();
    console.log(await shapesTable(positionals.length > 0 ? positionals : undefined, fraction, values.heap));
  } else {
    console.error(`Usage: node bench/shapes.js [${Object.keys(CASES).join("|")}]... [--size FRACTION] [--heap MB]`);
    process.exitCode = 2;
  }
}
