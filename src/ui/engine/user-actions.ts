// Writes what the user does into the scenario as ordinary steps, so that the file gives the same run anywhere.
import type { YAMLMap } from "yaml";
import { splitStatements } from "../../emulator/hiveql/parser/split.js";
import type { Moment, RecordedStep, Recording } from "../../scenario/record/recording.js";
import { SESSION_COMMAND } from "../../scenario/steps/sql.js";
import { crashBreakpoint, nextInStep } from "./breakpoints.js";
import { carryOnAfterKill, writeCrash } from "./crash.js";
import type { UserAction } from "./messages.js";
import {
  failpointSpec,
  moveExpectations,
  type Placement,
  type ScenarioDocument,
  type StepData,
} from "./scenario-document.js";

export function writeUserAction(
  draft: ScenarioDocument,
  recording: Recording,
  userAction: UserAction,
  at: number,
): Placement {
  if (userAction.kind === "crash") return writeCrash(draft, recording, at);
  const placement = insertStep(draft, recording, draft.create(stepOf(userAction)), at);
  if (userAction.kind !== "kill") return placement;
  return {
    ...placement,
    notice: placement.notice ?? carryOnAfterKill(draft, recording, userAction.name, placement.top, at),
  };
}

function insertStep(draft: ScenarioDocument, recording: Recording, node: YAMLMap, at: number): Placement {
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
  if (userAction.kind === "sql") return { sql: userAction.sql, on: userAction.cluster };
  return userAction.kind === "advance" ? { advance: userAction.duration } : { kill: userAction.name };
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
  if (action === "sql" && splitStatements(recorded.text).some(({ text }) => SESSION_COMMAND.test(text))) {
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
  moveExpectations(step, rest);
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
