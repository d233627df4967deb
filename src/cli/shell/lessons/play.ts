import type { Violation } from "../../../invariants/verdicts/violation.js";
import type { DataMap } from "../../../scenario/format/data.js";
import type { Failure, StepOutcome } from "../../../scenario/format/outcome.js";
import { StepRunner } from "../../../scenario/run/step-runner.js";
import { printableLines, style, wrap, wrapAfter } from "../../terminal/terminal.js";
import { paintCluster } from "../display/cluster-colours.js";
import { showError, showFailure, showResult, showViolation } from "../display/outcome.js";
import { spellStep } from "../display/step.js";
import type { Opened } from "./catalog.js";
import { StatementCommentaries } from "./statement-commentaries.js";

/** What a lesson shows in one piece. If `asks`, it ends in a question, and the answer comes next. */
export interface Passage {
  readonly lines: readonly string[];
  readonly asks?: boolean;
}

/** Gives the lesson piece by piece, and at the end whether it met its expectations. */
export function* playLesson({ scenario, readFile, lesson, path }: Opened): Generator<Passage, boolean> {
  const clusters = scenario.clusters.map(({ name }) => name);
  let commentaries = new StatementCommentaries();
  let violations: Violation[] = [];
  const runner = new StepRunner(scenario, {
    readFile,
    onTrace: (event) => commentaries.hear(event),
    onStep: (outcome) => violations.push(...outcome.violations),
  });
  try {
    const title = wrap(`${lesson ? `Lesson ${lesson.number}: ` : ""}${scenario.name ?? path}`);
    yield { lines: [...title.map((line) => style.bold.underline(line)), ...wrap(scenario.about ?? "")] };
    let failures: readonly Failure[] = [];
    for (const step of scenario.steps as DataMap[]) {
      commentaries = new StatementCommentaries();
      violations = [];
      const outcome = runner.execute(step);
      const { earlier, latest, argument } = commentaries;
      const commands = showCommands(step, outcome, argument, clusters);
      const begun = commands.splice(0, earlier.length + 1);
      const opening = [
        ...showProse(step.note),
        ...begun.flatMap((lines, index) => [...lines, ...(earlier[index]?.lines() ?? [])]),
      ];
      const answer = [
        ...latest.lines(),
        // The statements after one that is held will still run. Those after one that failed will not.
        ...(outcome.error ? [] : commands.flat()),
        ...showResult(outcome.result),
        ...(outcome.error && outcome.failures.length === 0 ? showError(outcome.error.message) : []),
        ...violations.flatMap(showViolation),
      ];
      if (step.ask === undefined) yield { lines: [...opening, ...answer] };
      else {
        const lines = [...opening, ...wrapAfter("? ", String(step.ask)).map((line) => style.bold.yellow(line))];
        yield { lines: step.note === undefined ? ["", ...lines] : lines, asks: true };
        yield { lines: answer };
      }
      failures = outcome.failures;
      if (failures.length > 0) break;
    }
    if (failures.length === 0) failures = runner.finish();
    yield { lines: failures.flatMap(showFailure) };
    return failures.length === 0;
  } finally {
    runner.close();
  }
}

function showProse(note: unknown): string[] {
  return note === undefined ? [] : ["", ...wrap(String(note)).map((line) => style.bold(line))];
}

/** The lines of each statement, or of the one command, after their prompts. */
function showCommands(step: DataMap, outcome: StepOutcome, argument: unknown, clusters: readonly string[]): string[][] {
  if (outcome.action === "note" || outcome.action === "ask") return [];
  const cluster = outcome.cluster ?? clusters[0] ?? "";
  const prompt = (isFirst: boolean): string =>
    paintCluster(cluster, clusters, `${isFirst ? cluster : ".".repeat(cluster.length)}> `);
  return spellStep(step, argument).map((text) => printableLines(text).map((line, index) => prompt(index === 0) + line));
}
