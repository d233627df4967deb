import { join, parse } from "node:path";
import type { VersionName } from "../../emulator/versions/versions.js";
import { loadEngine } from "../../host/load-engine.js";
import type { SweptCase } from "../../sweep/judge-case.js";
import type { Shard } from "../../sweep/shard.js";
import { caseFile, DEFAULT_SEED } from "../../sweep/sweep.js";
import { findScenarioFiles } from "../disk/find-scenarios.js";
import { checkFolder, makeFolder, writeNewFile } from "../disk/outputs.js";
import { type ShardLabel, shardLabel } from "../reporters/shard.js";
import { sweepEnding, sweepSection } from "../reporters/sweep.js";
import { type ScenarioEntry, scenarioEntry, sweepReport } from "../reporters/sweep-json.js";
import { complainOfFile } from "../terminal/complain.js";
import { EXIT, EXIT_BY_STATUS } from "../terminal/exit-status.js";
import { printableJson, showProgress } from "../terminal/terminal.js";
import { type SweptFile, sweepFiles } from "../threads/sweep-files.js";

export interface SweepFlags {
  readonly reporter: "pretty" | "json";
  readonly out?: string;
  readonly sample?: number;
  readonly seed?: number;
  readonly faults?: number;
  readonly workers?: number;
  readonly shard?: Shard;
  readonly var?: ReadonlyMap<string, string>;
  readonly hive?: VersionName;
}

export async function sweep(paths: readonly string[], flags: SweepFlags): Promise<number> {
  const { var: vars, hive, sample, seed, faults, shard, workers, out, reporter } = flags;
  try {
    if (out !== undefined) checkFolder(out);
  } catch (error) {
    return complainOfFile(`cannot write to ${out}`, error);
  }
  await loadEngine();
  const options = { vars, hive, sample, seed, faults, shard };
  const onProgress = (path: string, done: number, total: number): void => showProgress(`${done}/${total} ${path}`);
  const entries: ScenarioEntry[] = [];
  const digests: string[] = [];
  let status: number = EXIT.ok;
  for await (const swept of sweepFiles(findScenarioFiles(paths), options, workers, onProgress)) {
    showProgress("");
    const written = new Map<SweptCase, string>();
    try {
      if (out !== undefined) writeCases(swept, out, written);
    } catch (error) {
      status = Math.max(status, complainOfFile(`cannot write to ${out}`, error));
    }
    const entry = scenarioEntry(swept.fields, swept.cases, written);
    entries.push(entry);
    digests.push(swept.digest);
    if (reporter === "pretty") process.stdout.write(sweepSection(entry, swept.details));
    status = Math.max(status, EXIT_BY_STATUS[entry.status]);
  }
  const report = { ...sweepReport(entries), shard: labelOf(flags, digests) };
  process.stdout.write((reporter === "json" ? printableJson : sweepEnding)(report));
  return status;
}

/** `more` has the options that only a sweep with `--driver` takes. */
export function labelOf(
  flags: SweepFlags,
  digests: readonly string[],
  more: ShardLabel["campaign"] = {},
): ShardLabel | undefined {
  const { shard, hive, sample, seed = DEFAULT_SEED, faults = 1 } = flags;
  const options = { "--hive": hive, "--sample": sample, "--seed": seed, "--faults": faults, ...more };
  return shard && shardLabel(shard, "sweep", options, digests, flags.var);
}

/** Writes the first failing case of each point and kind. It replaces no file. */
function writeCases(file: SweptFile, folder: string, written: Map<SweptCase, string>): void {
  const { fields, title, baseline, cases } = file;
  const stems = new Set<string>();
  for (const swept of cases) {
    const stem = join(folder, `${parse(fields.file).name}-${swept.kind}-at-${swept.hit.point}`);
    const text = baseline && !stems.has(stem) ? caseFile({ ...baseline.setup, name: title }, swept) : undefined;
    if (text === undefined) continue;
    stems.add(stem);
    makeFolder(folder);
    written.set(swept, writeNewFile(stem, ".yaml", text));
  }
}
