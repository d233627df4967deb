import { readScenario } from "../../scenario/read/read-scenario.js";
import { record } from "../../scenario/record/recorder.js";
import type { EngineReply, EngineRequest } from "./messages.js";
import { reconcile } from "./reconcile.js";
import { EditRefused, ScenarioDocument } from "./scenario-document.js";
import { sameBreakpoint, withoutRepeatAt } from "./unroll-repeat.js";
import { writeUserAction } from "./user-actions.js";

const ALTERED = "Later steps now turn out otherwise. What they expected was dropped, and their notes may not fit.";
const WRITTEN_OUT = "The repeat was written out, so that one round can fail.";

function readFile(): never {
  throw new Error("the playground has no files. Use sql instead.");
}

/** Runs the scenario from its first step, wherever the user's action goes in. `loadEngine` must have finished. */
export function answer({ text, userAction }: EngineRequest): EngineReply {
  const { scenario, problems } = readScenario(text, { readFile });
  if (!scenario) return { kind: "invalid", problems };
  const before = record(scenario);
  if (!userAction) return { kind: "recorded", text, json: JSON.stringify(before) };
  try {
    const writtenOut = userAction.kind === "crash" ? withoutRepeatAt(text, before, userAction.at) : undefined;
    const plain = writtenOut === undefined ? undefined : readScenario(writtenOut).scenario;
    if (writtenOut !== undefined && plain) {
      const reply = answer({
        text: writtenOut,
        userAction: { ...userAction, at: sameBreakpoint(before, userAction.at, record(plain)) },
      });
      if (reply.kind !== "recorded" || reply.notice?.startsWith(WRITTEN_OUT)) return reply;
      return { ...reply, notice: `${WRITTEN_OUT} ${reply.notice ?? ""}`.trim() };
    }
    const draft = new ScenarioDocument(text);
    const { top, notice } = writeUserAction(draft, before, userAction, userAction.at);
    const amended = reconcile(draft.toString(), top);
    const after = record(amended.scenario);
    // A crash is shown as it happens: by the end of its step, a policy may have made it good.
    const first = after.steps.find((step) => step.top === top)?.first ?? 0;
    const death = after.moments.findIndex(
      ({ type }, index) => type === "killed" && index >= Math.max(first, userAction.at),
    );
    return {
      kind: "recorded",
      text: amended.text,
      json: JSON.stringify(after),
      at: userAction.kind === "crash" && death >= 0 ? death : after.steps.findLast((step) => step.top === top)?.last,
      notice: [notice, amended.hasAlteredLater && ALTERED].filter(Boolean).join(" ") || undefined,
    };
  } catch (error) {
    if (error instanceof EditRefused) return { kind: "refused", message: error.message };
    throw error;
  }
}
