import type { VersionName } from "../../emulator/versions/versions.js";
import { readScenario } from "../../scenario/read/read-scenario.js";
import { applyPatch } from "../../scenario/record/patch.js";
import { record } from "../../scenario/record/recorder.js";
import type { Recording, WorldView } from "../../scenario/record/recording.js";
import type { ComparedRecording, RunReply, RunRequest, UserAction } from "./messages.js";
import { withVersion } from "./other-version.js";
import { compareRuns } from "./partings.js";
import { reconcile } from "./reconcile.js";
import { EditRefused, ScenarioDocument } from "./scenario-document.js";
import { sameBreakpoint, withoutRepeatAt } from "./unroll-repeat.js";
import { writeUserAction } from "./user-actions.js";

type Recorded = RunReply & { kind: "recorded" };

const WRITTEN_OUT = "The repeat was written out, so that one round can fail.";

function readFile(): never {
  throw new Error("the playground has no files. Use sql instead.");
}

/** Runs the scenario from its first step, wherever the user's action goes in. `loadEngine` must have finished. */
export function answer({ text, userAction, version }: RunRequest): RunReply {
  const { scenario, problems } = readScenario(text, { readFile });
  if (!scenario) return { kind: "invalid", problems };
  const before = record(scenario);
  try {
    if (userAction) return withAction(text, before, userAction, userAction.at);
    return version ? onVersion(text, before, version) : { kind: "recorded", text, json: JSON.stringify(before) };
  } catch (error) {
    if (error instanceof EditRefused) return { kind: "refused", message: error.message };
    throw error;
  }
}

function withAction(text: string, before: Recording, userAction: UserAction, at: number): Recorded {
  const writtenOut = userAction.kind === "crash" ? withoutRepeatAt(text, before, at) : undefined;
  const plain = writtenOut === undefined ? undefined : readScenario(writtenOut).scenario;
  if (writtenOut !== undefined && plain) {
    const unrolled = record(plain);
    const reply = withAction(writtenOut, unrolled, userAction, sameBreakpoint(before, at, unrolled));
    if (reply.notice?.startsWith(WRITTEN_OUT)) return reply;
    return { ...reply, notice: `${WRITTEN_OUT} ${reply.notice ?? ""}`.trim() };
  }
  const draft = new ScenarioDocument(text);
  const { top, notice } = writeUserAction(draft, before, userAction, at);
  const amended = reconcile(draft.toString(), top);
  const after = record(amended.scenario);
  // A crash is shown as it happens: by the end of its step, a policy may have made it good.
  const first = after.steps.find((step) => step.top === top)?.first ?? 0;
  const death = after.moments.findIndex(({ type }, index) => type === "killed" && index >= Math.max(first, at));
  return {
    kind: "recorded",
    text: amended.text,
    json: JSON.stringify(after),
    at: userAction.kind === "crash" && death >= 0 ? death : after.steps.findLast((step) => step.top === top)?.last,
    notice,
  };
}

function onVersion(text: string, asWritten: Recording, version: VersionName): Recorded {
  const { clusters } = applyPatch(undefined, asWritten.moments[0]?.change) as WorldView;
  const amended = reconcile(withVersion(text, clusters, version), -1);
  const here = record(amended.scenario);
  const compared: ComparedRecording = { ...here, comparison: { version, ...compareRuns(asWritten, here) } };
  return { kind: "recorded", text: amended.text, json: JSON.stringify(compared) };
}
