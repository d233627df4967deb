import { plural } from "../../scenario/problem.js";
import { formatDuration } from "../../sim/duration.js";
import { printable, style } from "../terminal.js";
import { details } from "./details.js";
import { narration } from "./narration.js";
import { clustersOf, type Reporter, type RunReport, Tally, versionText } from "./reporter.js";

const STATUSES = {
  passed: { mark: "✓", word: "passed", paint: style.green },
  failed: { mark: "✗", word: "failed", paint: style.red },
  skipped: { mark: "-", word: "skipped", paint: style.dim },
  invalid: { mark: "!", word: "invalid", paint: style.yellow },
  bug: { mark: "!", word: "met a bug in hivesim", paint: style.magenta },
};

export function prettyReporter(): Reporter {
  const tally = new Tally();
  let endsInGap = true;
  return {
    add(report) {
      tally.add(report);
      const story = narration(report.trace ?? [], style);
      const body = [...(story.length > 0 ? [...story, ""] : []), ...details(report, style)];
      const lines = [
        style.dim(facts(report)),
        ...report.notices.map((notice) => style.yellow(printable(notice))),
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
      return `${endsInGap ? "" : "\n"}${counts.join(", ")}\n${versions.join("")}`;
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
  return parts.join(" · ");
}
