import { DEFAULT_VERSION, VERSIONS } from "../../emulator/versions/versions.js";
import { withIgnoredSettings } from "../../scenario/summary/remarks.js";
import type { FileReport, RunReport } from "../scenario-files/run-file.js";

const LIVE_SERVER = "a live server. Invariants are not checked there.";

/** Each method gives the text to print at that moment. */
export interface Reporter {
  add(report: RunReport): string;
  end(): string;
}

export class StatusTally {
  /** Only a live run counts `skipped`. */
  readonly counts: Record<FileReport["status"], number> & { skipped?: number } = {
    passed: 0,
    failed: 0,
    invalid: 0,
    bug: 0,
  };
  private readonly seenServers = new Set<string>();
  private readonly seenVersions = new Set<string>();

  add(report: RunReport): void {
    if (report.servers) this.counts.skipped ??= 0;
    this.counts[report.status] = (this.counts[report.status] ?? 0) + 1;
    for (const version of report.servers?.values() ?? []) this.seenServers.add(version);
    for (const version of clustersOf(report).flatMap(versionsOf)) this.seenVersions.add(version);
  }

  /** What each version that ran stands for. */
  get versions(): [string, string][] {
    if (this.seenServers.size > 0) return [...this.seenServers].map((version) => [version, LIVE_SERVER]);
    return Object.entries(VERSIONS)
      .filter(([name]) => this.seenVersions.has(name))
      .map(([name, version]) => [name, version.description]);
  }
}

/** The notices about settings, about `--update`, and about what a live run left behind. */
export function noticesOf({ scenario, notices, run }: RunReport): string[] {
  return withIgnoredSettings([...(scenario?.notices ?? []), ...notices], run?.summary);
}

interface ReportedCluster {
  readonly name: string;
  /** The cluster's version at the start of the scenario. */
  readonly version: string;
  /** Absent unless the run upgraded the cluster. */
  readonly upgradedTo?: readonly string[];
}

export function clustersOf({ scenario, run, servers }: RunReport): ReportedCluster[] {
  if (servers) return [...servers].map(([name, version]) => ({ name, version }));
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
