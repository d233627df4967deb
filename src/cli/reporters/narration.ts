// The trace as a story: virtual time, cluster, and what happened.
import type { ChalkInstance } from "chalk";
import { plural } from "../../collections/plural.js";
import { columnNames } from "../../scenario/expect/match-rows.js";
import { isNoise, narrate } from "../../scenario/narration/narrate.js";
import { formatDuration } from "../../sim/duration.js";
import type { TraceEvent } from "../../sim/trace.js";
import { printableLines } from "../terminal/terminal.js";
import { diff, table } from "./details.js";

const MAX_ROWS = 10;

const ALARMING: readonly string[] = ["fault", "killed", "statement-failed", "violation"];
const NOTABLE: readonly string[] = ["held", "waiting"];

export function narration(trace: readonly TraceEvent[], style: ChalkInstance): string[] {
  const timeWidth = trace.reduce((width, event) => Math.max(width, formatDuration(event.atMs).length), 0);
  const clusterWidth = trace.reduce((width, event) => Math.max(width, event.cluster?.length ?? 0), 0);
  const margin = " ".repeat(timeWidth + clusterWidth + 4);
  const lines = trace.flatMap((event) => {
    const words = event.type === "step" ? [...aside("#", event.note, style), ...aside("?", event.ask, style)] : [];
    if (words.length > 0) words.unshift("");
    if (isNoise(event)) return words;
    const time = style.dim(formatDuration(event.atMs).padStart(timeWidth));
    const origin = `${time}  ${style.cyan((event.cluster ?? "").padEnd(clusterWidth))}  `;
    return words.concat(tell(event, style).map((line, number) => (number === 0 ? origin : margin) + line));
  });
  return lines[0] === "" ? lines.slice(1) : lines;
}

function aside(mark: string, text: string | undefined, style: ChalkInstance): string[] {
  return text ? printableLines(text).map((line) => style.magenta(`${mark} ${line}`)) : [];
}

/** What the scenario asks for stands out, and what Hive does about it is indented below. */
function tell(event: TraceEvent, style: ChalkInstance): string[] {
  if (event.type === "result") {
    const { rows } = event.result;
    const lines = rows.length === 0 ? ["no rows"] : table(columnNames(event.result), rows.slice(0, MAX_ROWS));
    if (rows.length > MAX_ROWS) lines.push(`and ${plural(rows.length - MAX_ROWS, "more row")}`);
    return lines.map((line) => style.green(`  ${line}`));
  }
  const lines = printableLines(narrate(event));
  if (event.type === "step" || event.type === "statement") return lines.map((line) => style.bold(line));
  let paint = style.dim;
  if (ALARMING.includes(event.type)) paint = style.red;
  else if (NOTABLE.includes(event.type) || (event.type === "txn" && event.state === "aborted")) paint = style.yellow;
  const told = lines.map((line) => paint(`  ${line}`));
  if (event.type === "difference" && event.rows) told.push(...diff(event.rows, style));
  if (event.type === "violation" && event.violation.rows) told.push(...diff(event.violation.rows, style));
  return told;
}
