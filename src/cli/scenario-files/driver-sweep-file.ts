import type { PlayedCase } from "../../driver-sweep/play-case.js";
import { type DriverSweep, type DriverSweepOptions, sweepProgram } from "../../driver-sweep/sweep.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import { SHIPPED_VERSION } from "../../emulator/versions/versions.js";
import { ScenarioDigest } from "../disk/digest.js";
import type { FoundFile } from "../disk/find-scenarios.js";
import { type FileReport, fieldsOfError, openFile } from "./run-file.js";

export interface DriverReport extends FileReport, Omit<DriverSweep, "run" | "problems"> {
  readonly digest: string;
  /** Where cases were written. */
  readonly written: ReadonlyMap<PlayedCase, string>;
}

interface DriverFileOptions extends DriverSweepOptions {
  readonly vars?: ReadonlyMap<string, string>;
  readonly hive?: VersionName;
}

/** Never rejects, so that one bad file does not stop the others. */
export async function sweepFileWithDriver(
  file: FoundFile,
  options: DriverFileOptions,
): Promise<Omit<DriverReport, "written">> {
  // A real program meets a shipped build, and not Hive as documented.
  const { report, opened } = openFile(file, { vars: options.vars, hive: options.hive ?? SHIPPED_VERSION });
  const unswept = { ...report, possible: 0, cases: [], digest: "" };
  if (!opened) return unswept;
  try {
    const digest = new ScenarioDigest(opened.scenario.source.text, opened.readFile);
    const swept = await sweepProgram(opened.scenario, { ...options, readFile: digest.readFile });
    return { ...report, ...swept, digest: digest.value, status: statusOf(swept) };
  } catch (error) {
    return { ...unswept, ...fieldsOfError(error) };
  }
}

function statusOf({ run, problems, baseline, cases }: DriverSweep): FileReport["status"] {
  const own = [...(baseline ? [baseline] : []), ...cases.filter(({ isHivesFault }) => !isHivesFault)];
  const kinds = own.flatMap(({ verdict }) => ("finding" in verdict ? verdict.finding.kind : []));
  if (kinds.includes("bug")) return "bug";
  const isStopped = cases.some(({ verdict }) => verdict.status === "stopped");
  if (problems.length > 0 || kinds.includes("no-start") || isStopped) return "invalid";
  return run.failures.length > 0 || kinds.length > 0 ? "failed" : "passed";
}
