// The report of `hivesim sweep` for people.

import { plural } from "../../collections/plural.js";
import type { Shard } from "../../sweep/shard.js";
import { replayLine } from "../terminal/command-line.js";
import { alignColumns, printable, printableLines, style } from "../terminal/terminal.js";
import { diff } from "./details.js";
import { factsOf, fileSection } from "./pretty.js";
import type { FailureEntry, FileFields, ScenarioEntry, Tallies } from "./sweep-json.js";

const MAX_SHOWN_CASES = 3;

/** `details` tells why the file was not swept. */
export function sweepSection(entry: ScenarioEntry, details: readonly string[]): string {
  const { failures } = entry;
  const lines = [...openingLines(entry), ...details, ...failures.slice(0, MAX_SHOWN_CASES).flatMap(failureLines)];
  if (failures.length > MAX_SHOWN_CASES) lines.push(`And ${plural(failures.length - MAX_SHOWN_CASES, "more case")}.`);
  if (failures.length > 0 && !failures.some(({ file }) => file))
    lines.push("--out DIR writes them out as scenario files.");
  return fileSection(entry, lines);
}

export function openingLines(entry: Omit<ScenarioEntry, "failures">): string[] {
  const { file, clusters, status, summary, possible, unjudged, stopped } = entry;
  let outcome = summary.cases < possible ? `a sample of ${possible}: ${counts(summary)}` : counts(summary);
  if (possible === 0) outcome = status === "passed" ? "no dump or load to sweep" : "not swept";
  return [
    style.dim([...factsOf(file, clusters), outcome].join(" · ")),
    ...unjudged.map(({ reason, cases }) => style.yellow(printable(`${cases} not judged: ${reason}.`))),
    ...stopped.map(({ reason, cases }) => style.red(printable(`${cases} stopped at a limit. ${reason}`))),
  ];
}

interface Ending extends Tallies {
  readonly scenarios: readonly Pick<FileFields, "status" | "possible">[];
  readonly interrupted?: boolean;
  readonly shard?: Shard;
}

export function sweepEnding({ summary, points, scenarios, interrupted, shard }: Ending): string {
  const hives = summary.hiveFaults === undefined ? [] : ["Hive's"];
  const ifStopped = <T>(cell: T): T[] => (summary.stopped > 0 ? [cell] : []);
  const rows = points.map(({ point, cases, passed, failed, hiveFaults = [], unjudged, stopped }) =>
    [point, cases, passed, failed, hiveFaults, unjudged, ifStopped(stopped)]
      .flat()
      .map((cell) => printable(String(cell))),
  );
  const header = ["point", "cases", "passed", "failed", ...hives, "not judged", ...ifStopped("stopped")];
  const unswept = scenarios.filter(({ status, possible }) => status !== "passed" && possible === 0).length;
  const remarks = [
    counts(summary),
    unswept > 0 && `${plural(unswept, "file")} could not be swept`,
    shard && `shard ${shard.index}/${shard.count}`,
    interrupted && "interrupted",
  ];
  const table = rows.length > 0 ? [...alignColumns([header, ...rows]), ""] : [];
  return ["", ...table, remarks.filter(Boolean).join("; "), ""].join("\n");
}

function counts({ cases, passed, failed, hiveFaults, unjudged, stopped }: Tallies["summary"]): string {
  const hives = hiveFaults ? `, ${plural(hiveFaults, "fault")} of Hive's` : "";
  const atLimit = stopped ? `, ${stopped} stopped at a limit` : "";
  return `${plural(cases, "case")}, ${passed} passed, ${failed} failed${hives}, ${unjudged} not judged${atLimit}`;
}

function failureLines({ description, message, diff: rows, file }: FailureEntry): string[] {
  return [
    "",
    style.bold(printable(description)),
    ...printableLines(message),
    ...(rows ? diff(rows, style) : []),
    ...(file ? [replayLine(file)] : []),
  ];
}
