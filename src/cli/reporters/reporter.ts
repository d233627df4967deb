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
    for (const { version } of clustersOf(report)) this.seenVersions.add(version);
  }

  /** What each version that ran stands for. */
  get versions(): [string, string][] {
    return Object.entries(VERSIONS)
      .filter(([name]) => this.seenVersions.has(name))
      .map(([name, version]) => [name, version.description]);
  }
}

/** The clusters as the scenario starts them. */
export function clustersOf({ scenario }: FileReport): { name: string; version: string }[] {
  return scenario?.clusters.map(({ name, version = DEFAULT_VERSION }) => ({ name, version })) ?? [];
}
