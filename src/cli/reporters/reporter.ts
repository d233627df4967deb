import { DEFAULT_VERSION, VERSIONS } from "../../emulator/versions/versions.js";
import type { FileReport } from "../run-file.js";

/** Each method gives the text to print at that moment. */
export interface Reporter {
  add(report: FileReport): string;
  end(): string;
}

export class Tally {
  readonly counts: Record<FileReport["status"], number> = { passed: 0, failed: 0, invalid: 0, bug: 0 };
  private readonly seenVersions = new Set<string>();

  add(report: FileReport): void {
    this.counts[report.status]++;
    for (const version of clustersOf(report).flatMap(versionsOf)) this.seenVersions.add(version);
  }

  /** What each version that ran stands for. */
  get versions(): [string, string][] {
    return Object.entries(VERSIONS)
      .filter(([name]) => this.seenVersions.has(name))
      .map(([name, version]) => [name, version.description]);
  }
}

interface ReportedCluster {
  readonly name: string;
  /** As the scenario starts it. */
  readonly version: string;
  /** Absent unless the run upgraded it. */
  readonly upgradedTo?: readonly string[];
}

export function clustersOf({ scenario, run }: FileReport): ReportedCluster[] {
  return (scenario?.clusters ?? []).map(({ name, version = DEFAULT_VERSION }) => {
    const upgradedTo = run?.upgrades.filter(({ cluster }) => cluster === name).map(({ to }) => to) ?? [];
    return upgradedTo.length > 0 ? { name, version, upgradedTo } : { name, version };
  });
}

function versionsOf({ version, upgradedTo = [] }: ReportedCluster): string[] {
  return [version, ...upgradedTo];
}

/** `hdp-2.6.5 → hdp-3.1` for one that was upgraded. */
export function versionText(cluster: ReportedCluster): string {
  return versionsOf(cluster).join(" → ");
}
