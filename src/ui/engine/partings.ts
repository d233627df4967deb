// Where two runs of one scenario part: the steps whose answer, violations or tables differ.
import { groupBy } from "../../collections/group-by.js";
import { plural } from "../../collections/plural.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import type { Row } from "../../scenario/expect/match-rows.js";
import { showCell } from "../../scenario/narration/printable.js";
import { applyPatches } from "../../scenario/record/patch.js";
import type { RecordedStep, Recording, WorldView } from "../../scenario/record/recording.js";
import { REMOVED, splitNote } from "./amendments.js";
import type { Comparison, Parting } from "./messages.js";
import { missingStatement } from "./missing-statement.js";

const MAX_SHOWN_ROWS = 4;
const MAX_DIFFERENCES = 6;
const ANSWER = "The step";
const VIOLATIONS = "Violated";
/** The results of REPL DUMP and REPL STATUS. Each version has its own paths and event ids, which tell nothing. */
const REPL_COLUMNS = ["dump_dir", "last_repl_id"];

/** Something that is true after a step. Two runs agree on it if their keys are equal. */
interface Fact {
  readonly key: string;
  readonly text: string;
}

const NO_TABLE: Fact = { key: "", text: "does not exist" };

class Run {
  private readonly worldViews: readonly WorldView[];

  constructor(private readonly recording: Recording) {
    this.worldViews = applyPatches<WorldView>(recording.moments.map(({ change }) => change));
  }

  get versions(): string {
    return [...new Set(this.worldViews.at(-1)?.clusters.map(({ version }) => version))].join(" and ");
  }

  versionAt({ first }: RecordedStep, cluster: string | undefined): VersionName {
    return this.worldViews[first]?.clusters.find(({ name }) => name === cluster)?.version as VersionName;
  }

  /** Gives the facts by their subjects. `isAmended` tells that an expectation of the step had to be dropped. */
  factsAfter(step: RecordedStep, isAmended: boolean): Map<string, Fact> {
    const { first, last = first } = step;
    const violated = this.recording.moments.slice(first, last).flatMap(({ violation }) => violation?.invariant ?? []);
    const names = [...new Set(violated)].sort().join(", ") || "nothing";
    const facts = new Map([
      [ANSWER, answerOf(step, isAmended)],
      [VIOLATIONS, { key: names, text: names }],
    ]);
    for (const cluster of this.worldViews[last]?.clusters ?? []) {
      for (const database of cluster.databases) {
        for (const { name, kind, rows, rowCount, fingerprint, error } of database.tables) {
          const text = `${kind}, ${error ?? describeRows(rows, rowCount)}`;
          facts.set(`${database.name}.${name} on ${cluster.name}`, {
            key: `${kind} ${error ? "unreadable" : fingerprint}`,
            text,
          });
        }
      }
    }
    return facts;
  }
}

function describeRows(rows: readonly Row[], rowCount: number): string {
  const shown = rows.slice(0, MAX_SHOWN_ROWS).map((row) => `(${row.map(showCell).join(", ")})`);
  return `${plural(rowCount, "row")}${rowCount > 0 ? ":" : ""} ${shown.join(", ")}${rowCount > shown.length ? ", ..." : ""}`.trim();
}

/** Messages hold ids and paths, so two failures are alike unless the step's own expectation tells them apart. */
function answerOf(step: RecordedStep, isAmended: boolean): Fact {
  const { result, error } = step;
  if (isRemoved(step)) return { key: "removed", text: "cannot run" };
  if (error !== undefined) return { key: isAmended ? error : "fails", text: `fails: ${error}` };
  if (!result) return { key: "succeeds", text: "succeeds" };
  const { columns, rows, rowCount, isOrdered } = result;
  const isIncidental = !isAmended && columns.every((column) => REPL_COLUMNS.includes(column));
  const lines = rows.map((row) => JSON.stringify(isIncidental ? row.map((cell) => cell === null) : row));
  return { key: `${rowCount} ${isOrdered ? lines : lines.sort()}`, text: `gives ${describeRows(rows, rowCount)}` };
}

function isRemoved({ note }: RecordedStep): boolean {
  return splitNote(note).amendments.some((amendment) => amendment.startsWith(REMOVED));
}

/** The scenario of `here` is that of `asWritten`, with each step at the same index. */
export function compareRuns(asWritten: Recording, here: Recording): Omit<Comparison, "version"> {
  const [ours, theirs] = [new Run(here), new Run(asWritten)];
  const counterparts = groupBy(asWritten.steps, ({ top }) => top);
  const obstacleAt = (step: RecordedStep, counterpart: RecordedStep): string | undefined => {
    const { action, text, cluster } = counterpart;
    const [before, now] = [theirs.versionAt(counterpart, cluster), ours.versionAt(step, cluster)];
    const missing = action === "sql" ? missingStatement(text, before, now) : undefined;
    return (
      missing ?? (isRemoved(step) && !isRemoved(counterpart) ? "This step cannot run on this version." : undefined)
    );
  };
  /** A table is listed when it starts to differ, and not again while it does. */
  let differing: string[] = [];
  let comparedSteps = 0;
  const partings = here.steps.flatMap((step, index): Parting[] => {
    const counterpart = counterparts.get(step.top)?.shift();
    // A repeat has no end of its own. If it was left out, the note in its place has one.
    if (!counterpart || step.last === undefined) return [];
    comparedSteps = index + 1;
    const isAmended = step.note !== counterpart.note;
    const [before, now] = [theirs.factsAfter(counterpart, isAmended), ours.factsAfter(step, isAmended)];
    const known = new Set(differing.filter((subject) => subject !== ANSWER && subject !== VIOLATIONS));
    differing = [...new Set([...before.keys(), ...now.keys()])].filter(
      (subject) => before.get(subject)?.key !== now.get(subject)?.key,
    );
    const differences = differing
      .filter((subject) => !known.has(subject))
      .slice(0, MAX_DIFFERENCES)
      .map((subject) => ({
        subject,
        asWritten: (before.get(subject) ?? NO_TABLE).text,
        here: (now.get(subject) ?? NO_TABLE).text,
      }));
    const obstacle = obstacleAt(step, counterpart);
    return obstacle || differences.length > 0 ? [{ step: index, obstacle, differences }] : [];
  });
  const hasFailedEarly = asWritten.failures.length > 0 && comparedSteps < here.steps.length;
  const isPartial = hasFailedEarly || asWritten.isCut || here.isCut;
  return { asWritten: theirs.versions, partings, comparedSteps: isPartial ? comparedSteps : undefined };
}
