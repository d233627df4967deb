import { findFiles } from "../disk/find-scenarios.js";
import { checkShards, type SavedShard } from "../merge/check-shards.js";
import { joinFuzz, joinSweep } from "../merge/join.js";
import { isFuzzShard, readReport, type SweepShard } from "../merge/read-report.js";
import type { DriverEntry } from "../reporters/driver-sweep-json.js";
import { prettyFuzzReport } from "../reporters/fuzz.js";
import { exitStatusOf } from "../reporters/fuzz-json.js";
import { sweepEnding, sweepSection } from "../reporters/sweep.js";
import type { ScenarioEntry } from "../reporters/sweep-json.js";
import { complain, complainOfFile } from "../terminal/complain.js";
import { EXIT, EXIT_BY_STATUS } from "../terminal/exit-status.js";
import { printableJson, printableLines } from "../terminal/terminal.js";

export function merge(paths: readonly string[], { reporter }: { readonly reporter: "pretty" | "json" }): number {
  const saved: SavedShard[] = [];
  let status: number = EXIT.ok;
  for (const file of findFiles(paths, [".json"])) {
    try {
      saved.push({ path: file.path, report: readReport(file) });
    } catch (error) {
      status = complainOfFile(file.path, error);
    }
  }
  for (const problem of checkShards(saved)) status = complain(problem);
  // A report on only some of the shards could be taken for a pass, so none is printed.
  if (status !== EXIT.ok) return complain("There is no verdict without every shard of one campaign, each once.");

  const shards = saved.map(({ report }) => report).sort((a, b) => a.shard.index - b.shard.index);
  if (shards.every(isFuzzShard)) {
    const report = joinFuzz(shards);
    process.stdout.write(reporter === "json" ? printableJson(report) : prettyFuzzReport(report));
    return exitStatusOf(report);
  }
  const report = joinSweep(shards as SweepShard[]);
  const sections = (): string => report.scenarios.map((entry) => sweepSection(entry, problemLines(entry))).join("");
  process.stdout.write(reporter === "json" ? printableJson(report) : sections() + sweepEnding(report));
  return Math.max(...report.scenarios.map((entry) => EXIT_BY_STATUS[entry.status]));
}

function problemLines({ file, problems, withoutFault }: ScenarioEntry & Pick<DriverEntry, "withoutFault">): string[] {
  const placed = problems.map(({ message, line }) => `${file}${line === undefined ? "" : `:${line}`}: ${message}`);
  return [...placed, ...(withoutFault ? [`Even without a fault: ${withoutFault.message}`] : [])].flatMap(
    printableLines,
  );
}
