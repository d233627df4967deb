import { plural } from "../../collections/plural.js";
import { describeChecks } from "../../scenario/summary/checks.js";
import { dormantQuirks, shippedBuildHint } from "../../scenario/summary/quirks.js";
import { remarksOf } from "../../scenario/summary/remarks.js";
import { formatDuration } from "../../sim/duration.js";
import type { RunReport } from "../scenario-files/run-file.js";
import { indented, printable, style } from "../terminal/terminal.js";
import { details } from "./details.js";
import { narration } from "./narration.js";
import {
  clustersOf,
  noticesOf,
  type ReportedCluster,
  type Reporter,
  StatusTally,
  sectionOf,
  versionText,
} from "./reporter.js";

const STATUSES = {
  passed: { mark: "✓", word: "passed", paint: style.green },
  failed: { mark: "✗", word: "failed", paint: style.red },
  skipped: { mark: "-", word: "skipped", paint: style.dim },
  invalid: { mark: "!", word: "invalid", paint: style.yellow },
  bug: { mark: "!", word: "met a bug in hivesim", paint: style.magenta },
};

interface PrettyBody {
  readonly text: string;
  readonly endsInGap: boolean;
  readonly dormantQuirks: readonly string[];
}

export function prettyReporter(): Reporter<PrettyBody> {
  const tally = new StatusTally();
  // Most runs that replicate meet the same few dormant quirks, so the report names each once, at its end.
  const filesByDormantQuirk = new Map<string, string[]>();
  let fileCount = 0;
  let endsInGap = true;
  return {
    render: (report) => sectionOf(report, bodyOf(report)),
    add(section) {
      const { file, body } = section;
      tally.add(section);
      fileCount++;
      for (const quirk of body.dormantQuirks) {
        filesByDormantQuirk.set(quirk, [...(filesByDormantQuirk.get(quirk) ?? []), file]);
      }
      endsInGap = body.endsInGap;
      return body.text;
    },
    end() {
      const counts = Object.entries(STATUSES).flatMap(([status, { word, paint }]) => {
        const count = tally.counts[status as RunReport["status"]] ?? 0;
        return count > 0 ? [paint(`${count} ${word}`)] : [];
      });
      const versions = tally.versions.map(
        ([name, explanation]) => `${style.dim(`${printable(name)}: ${explanation}`)}\n`,
      );
      const dormant = [...filesByDormantQuirk].map(([quirk, files]) =>
        fileCount === 1 ? quirk : `${quirk} (in ${files.length === 1 ? files[0] : `${files.length} files`})`,
      );
      const hint = shippedBuildHint(dormant).map((line) => `${style.yellow(printable(line))}\n`);
      return `${endsInGap ? "" : "\n"}${counts.join(", ")}\n${[...versions, ...hint].join("")}`;
    },
  };
}

function bodyOf(report: RunReport): PrettyBody {
  const summary = report.run?.summary;
  const story = narration(report.trace ?? [], style);
  const rest = [...(story.length > 0 ? [...story, ""] : []), ...details(report, style)];
  const lines = [
    style.dim(facts(report)),
    ...[...noticesOf(report), ...(summary ? remarksOf(summary) : [])].map((notice) => style.yellow(printable(notice))),
    ...(rest.length > 0 ? ["", ...rest] : []),
  ];
  const text = fileSection(report, lines);
  return { text, endsInGap: rest.length > 0, dormantQuirks: dormantQuirks(summary?.quirks ?? []) };
}

/** A file's mark and name, with these lines indented below. */
export function fileSection({ status, name }: Pick<RunReport, "status" | "name">, lines: readonly string[]): string {
  const { mark, paint } = STATUSES[status];
  return [`${paint(mark)} ${printable(name)}`, ...indented(lines), ""].join("\n");
}

/** The file's path, and the versions of its clusters. */
export function factsOf(file: string, clusters: readonly ReportedCluster[]): string[] {
  const versions = clusters.map((cluster) => `${cluster.name} ${versionText(cluster)}`);
  return [file, versions.join(", ")].filter(Boolean).map(printable);
}

function facts(report: RunReport): string {
  const { run } = report;
  const parts = factsOf(report.file, clustersOf(report));
  if (run) parts.push(plural(run.stepCount, "step"));
  if (run?.virtualMs) parts.push(`${formatDuration(run.virtualMs)} of virtual time`);
  if (run?.summary) parts.push(describeChecks(run.summary.checks));
  return parts.join(" · ");
}
