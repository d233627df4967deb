// Where two runs of one scenario part: the steps whose answer, violations or tables differ.
import { groupBy } from "../../collections/group-by.js";
import type { Row } from "../../scenario/expect/match-rows.js";
import { plural } from "../../scenario/format/problem.js";
import { showCell } from "../../scenario/narration/printable.js";
import { applyPatches } from "../../scenario/record/patch.js";
import type { RecordedStep, Recording, WorldView } from "../../scenario/record/recording.js";
import { splitNote } from "./amendments.js";
import type { Parting } from "./messages.js";

const MAX_SHOWN_ROWS = 4;
const MAX_DIFFERENCES = 6;
const ANSWER = "The step";
const VIOLATIONS = "Violated";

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

  /** By their subjects. `isAmended` tells that an expectation of the step held in only one of the runs. */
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
          facts.set(`${database.name}.${name} on ${cluster.name}`, { key: `${kind} ${fingerprint}`, text });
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
function answerOf({ action, note, result, error }: RecordedStep, isAmended: boolean): Fact {
  if (error !== undefined) return { key: isAmended ? error : "fails", text: `fails: ${error}` };
  if (action === "note") return { key: "note", text: splitNote(note).amendments.length > 0 ? "cannot run" : "" };
  if (!result) return { key: "succeeds", text: "succeeds" };
  const { rows, rowCount } = result;
  const key = `${rowCount} ${rows.map((row) => JSON.stringify(row)).sort()}`;
  return { key, text: `gives ${describeRows(rows, rowCount)}` };
}

/** The scenario of `here` is that of `asWritten`, with each step at the same index. */
export function compareRuns(asWritten: Recording, here: Recording): { asWritten: string; partings: Parting[] } {
  const [ours, theirs] = [new Run(here), new Run(asWritten)];
  const counterparts = groupBy(asWritten.steps, ({ top }) => top);
  /** A table is listed when it starts to differ, and not again while it does. */
  let differing: string[] = [];
  const partings = here.steps.flatMap((step, index): Parting[] => {
    const counterpart = counterparts.get(step.top)?.shift();
    if (!counterpart || step.last === undefined) return [];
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
    return differences.length > 0 ? [{ step: index, differences }] : [];
  });
  return { asWritten: theirs.versions, partings };
}
