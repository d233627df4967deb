// Writes what the user does into the scenario as ordinary steps, so that the file gives the same run anywhere.
import type { YAMLMap } from "yaml";
import { splitStatements } from "../../emulator/hiveql/parser/split.js";
import { RETURNS_ROWS } from "../../scenario/format/modifiers.js";
import { escapeVariables } from "../../scenario/format/variables.js";
import type { Moment, PointPassage, RecordedStep, Recording } from "../../scenario/record/recording.js";
import { EXPECTATIONS } from "../../scenario/write/outcome-to-keys.js";
import { crashBreakpoint, nextInStep } from "./breakpoints.js";
import type { UserAction } from "./messages.js";
import { EditRefused, type ScenarioDocument, type StepData } from "./scenario-document.js";

export interface Placement {
  /** The index of the step at whose end the user's action is complete. */
  readonly top: number;
  readonly notice?: string;
}

export function writeUserAction(
  draft: ScenarioDocument,
  recording: Recording,
  userAction: UserAction,
  at: number,
): Placement {
  if (userAction.kind === "crash") return writeCrash(draft, recording, at);
  const node = draft.create(stepOf(userAction));
  const moment = recording.moments[at] as Moment;
  const step = recording.steps[moment.step];
  const insert = (top: number, notice?: string): Placement => {
    draft.steps.splice(top, 0, node);
    return { top, notice };
  };
  if (!step) return insert(0);
  const isFirst = recording.steps[moment.step - 1]?.top !== step.top;
  const isLast = recording.steps[moment.step + 1]?.top !== step.top;
  if (isFirst && at === step.first) return insert(step.top);
  if (!isLast || !isFirst)
    return insert(step.top + 1, isLast && at === step.last ? undefined : "It was done after the repeat.");
  const breakpoint = nextInStep(recording, at, ({ point, isOwnWait }) => point?.isOwn === true || isOwnWait === true);
  const late = "This step cannot be paused here, so it was done after it.";
  if (breakpoint === undefined)
    return insert(step.top + 1, crashBreakpoint(recording, at) === undefined ? undefined : late);
  const top = interrupt(draft, recording, step, breakpoint);
  return top === undefined ? insert(step.top + 1, late) : insert(top);
}

function stepOf(userAction: Exclude<UserAction, { kind: "crash" }>): StepData {
  if (userAction.kind === "sql") return { sql: escapeVariables(userAction.sql), on: userAction.cluster };
  return userAction.kind === "advance" ? { advance: userAction.duration } : { kill: userAction.name };
}

function failpointSpec(point: string, nth: number): StepData[string] {
  return nth === 1 ? point : { at: point, nth: String(nth) };
}

function writeCrash(draft: ScenarioDocument, recording: Recording, at: number): Placement {
  const breakpoint = crashBreakpoint(recording, at);
  if (breakpoint === undefined)
    throw new EditRefused("Nothing is running here. Go point by point into a dump, load or write.");
  const moment = recording.moments[breakpoint] as Moment;
  const { name, nth } = moment.point as PointPassage;
  const { top } = recording.steps[moment.step] as RecordedStep;
  const step = draft.mapAt(["steps", top]);
  if (!step?.has("sql") || step.has("as") || step.has("fault")) {
    const fault = draft.create({});
    draft.set(fault, "fault", failpointSpec(name, nth));
    draft.steps.splice(top, 0, fault);
    return { top: top + 1 };
  }
  const statements = splitStatements(String(step.get("sql")));
  const isRetried = statements.length === 1 && /^repl\s/i.test(statements[0]?.text ?? "");
  if (isRetried) {
    const retry = step.clone() as YAMLMap;
    retry.commentBefore = undefined;
    retry.delete("ask");
    draft.set(retry, "note", "The same statement again, after the crash.");
    draft.steps.splice(top + 1, 0, retry);
  }
  for (const key of [...RETURNS_ROWS, "breaks"]) step.delete(key);
  draft.set(step, "fault", failpointSpec(name, nth));
  draft.set(step, "error", "true");
  return { top, notice: isRetried ? "The next step tries the statement again." : undefined };
}

/** Splits a step in two at a point or a wait, and gives the index of the second half. */
function interrupt(
  draft: ScenarioDocument,
  recording: Recording,
  recorded: RecordedStep,
  breakpoint: number,
): number | undefined {
  const { top, action, first } = recorded;
  const step = draft.mapAt(["steps", top]);
  if (!step || !["sql", "replicate", "advance", "continue"].includes(action)) return undefined;
  if (["as", "hold", "fault", "wait"].some((key) => step.has(key))) return undefined;
  // A background step has its own connection, so a USE, SET or RESET in it would not reach later steps.
  if (action === "sql" && splitStatements(recorded.text).some(({ text }) => /^(use|set|reset)\b/i.test(text))) {
    return undefined;
  }

  const { moments } = recording;
  const { point, atMs } = moments[breakpoint] as Moment;
  const startMs = (moments[first] as Moment).atMs;
  // A step with `as` returns at its first wait, so a point after that wait needs a `continue` with a `hold`.
  const isAfterWait = atMs > startMs && (action === "sql" || action === "replicate");
  if (isAfterWait && !point) return undefined;
  const passages = moments
    .slice(first, breakpoint + 1)
    .filter((moment) => moment.point?.isOwn && moment.point.name === point?.name)
    .filter((moment) => !isAfterWait || moment.atMs > startMs);

  const name = action === "continue" ? String(step.get("continue")) : freeName(draft);
  if (action !== "continue") draft.set(step, "as", name);
  const holder = isAfterWait ? draft.create({ continue: name }) : step;
  if (point) draft.set(holder, "hold", failpointSpec(point.name, passages.length));
  const rest = draft.create({ continue: name });
  for (const key of [...EXPECTATIONS, "breaks"]) {
    if (step.has(key)) rest.set(key, step.get(key, true));
    step.delete(key);
  }
  const added = isAfterWait ? [holder, rest] : [rest];
  draft.steps.splice(top + 1, 0, ...added);
  return top + added.length;
}

function freeName(draft: ScenarioDocument): string {
  const text = draft.toString();
  let number = 1;
  while (text.includes(`paused${number}`)) number++;
  return `paused${number}`;
}
