import { plural } from "../../scenario/format/problem.js";
import { describeChecks } from "../../scenario/summary/checks.js";
import { dormantQuirks, shippedBuildHint } from "../../scenario/summary/quirks.js";
import { remarksOf } from "../../scenario/summary/remarks.js";
import { formatDuration } from "../../sim/duration.js";
import type { RunReport } from "../scenario-files/run-file.js";
import { printable, style } from "../terminal/terminal.js";
import { details } from "./details.js";
import { narration } from "./narration.js";
import { clustersOf, noticesOf, type Reporter, StatusTally, versionText } from "./reporter.js";

const STATUSES = {
  passed: { mark: "✓", word: "passed", paint: style.green },
  failed: { mark: "✗", word: "failed", paint: style.red },
  skipped: { mark: "-", word: "skipped", paint: style.dim },
  invalid: { mark: "!", word: "invalid", paint: style.yellow },
  bug: { mark: "!", word: "met a bug in hivesim", paint: style.magenta },
};

export function prettyReporter(): Reporter {
  const tally = new StatusTally();
  // Most runs that replicate meet the same few dormant quirks, so the report names each once, at its end.
  const filesByDormantQuirk = new Map<string, string[]>();
  let fileCount = 0;
  let endsInGap = true;
  return {
    add(report) {
      tally.add(report);
      fileCount++;
      const summary = report.run?.summary;
      for (const quirk of dormantQuirks(summary?.quirks ?? [])) {
        filesByDormantQuirk.set(quirk, [...(filesByDormantQuirk.get(quirk) ?? []), report.file]);
      }
      const story = narration(report.trace ?? [], style);
      const body = [...(story.length > 0 ? [...story, ""] : []), ...details(report, style)];
      const lines = [
        style.dim(facts(report)),
        ...[...noticesOf(report), ...(summary ? remarksOf(summary) : [])].map((notice) =>
          style.yellow(printable(notice)),
        ),
        ...(body.length > 0 ? ["", ...body] : []),
      ];
      endsInGap = body.length > 0;
      return fileSection(report, lines);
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

/** A file's mark and name, with these lines indented below. */
export function fileSection({ status, name }: RunReport, lines: readonly string[]): string {
  const { mark, paint } = STATUSES[status];
  return `${paint(mark)} ${printable(name)}\n${lines.map((line) => `${line && `  ${line}`}\n`).join("")}`;
}

/** The file's path, and the versions of its clusters. */
export function fileFacts(report: RunReport): string[] {
  const clusters = clustersOf(report).map((cluster) => `${cluster.name} ${versionText(cluster)}`);
  return [report.file, clusters.join(", ")].filter(Boolean).map(printable);
}

function facts(report: RunReport): string {
  const { run } = report;
  const parts = fileFacts(report);
  if (run) parts.push(plural(run.stepCount, "step"));
  if (run?.virtualMs) parts.push(`${formatDuration(run.virtualMs)} of virtual time`);
  if (run?.summary) parts.push(describeChecks(run.summary.checks));
  return parts.join(" · ");
}
