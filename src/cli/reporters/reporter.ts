import { abridge } from "../../collections/abridge.js";
import { DEFAULT_VERSION, VERSIONS } from "../../emulator/versions/versions.js";
import { withIgnoredSettings } from "../../scenario/summary/remarks.js";
import type { FileReport, RunReport } from "../scenario-files/run-file.js";

const LIVE_SERVER = "a live server. Invariants are not checked there.";

/** One file's part of a report. It is plain data, so that a worker thread can make it. */
export interface Section<Body = unknown> {
  readonly file: string;
  readonly status: RunReport["status"];
  readonly isLive: boolean;
  /** The versions that ran, of the emulator or of live servers. */
  readonly versions: readonly string[];
  /** The names given with `--var` that the file uses. Absent if it is invalid. */
  readonly overridden?: readonly string[];
  readonly body: Body;
}

export interface Reporter<Body = unknown> {
  /** Depends on no other file. */
  render(report: RunReport): Section<Body>;
  /** This and `end` give the text to print at that moment. */
  add(section: Section<Body>): string;
  end(): string;
}

export function sectionOf<Body>(report: RunReport, body: Body): Section<Body> {
  const { file, status, servers, scenario } = report;
  const versions = clustersOf(report).flatMap(versionsOf);
  return { file, status, isLive: servers !== undefined, versions, overridden: scenario?.overridden, body };
}

export class StatusTally {
  /** Only a live run counts `skipped`. */
  readonly counts: Record<FileReport["status"], number> & { skipped?: number } = {
    passed: 0,
    failed: 0,
    invalid: 0,
    bug: 0,
  };
  private readonly seenVersions = new Set<string>();

  add({ status, isLive, versions }: Section): void {
    if (isLive) this.counts.skipped ??= 0;
    this.counts[status] = (this.counts[status] ?? 0) + 1;
    for (const version of versions) this.seenVersions.add(version);
  }

  /** What each version that ran stands for. */
  get versions(): [string, string][] {
    if (this.counts.skipped !== undefined) return [...this.seenVersions].map((version) => [version, LIVE_SERVER]);
    return Object.entries(VERSIONS)
      .filter(([name]) => this.seenVersions.has(name))
      .map(([name, version]) => [name, version.description]);
  }
}

/** The notices about settings, about `--update`, and about what a live run left behind. */
export function noticesOf({ scenario, notices, run }: RunReport): string[] {
  return withIgnoredSettings([...(scenario?.notices ?? []), ...notices], run?.summary).map(abridge);
}

export interface ReportedCluster {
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
