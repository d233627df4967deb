import { readScenario } from "../../scenario/read/read-scenario.js";
import { record } from "../../scenario/record/record.js";
import { writeDeed } from "./deeds.js";
import { Draft, Refusal } from "./draft.js";
import type { Reply, Request } from "./protocol.js";
import { reconcile } from "./reconcile.js";
import { sameSpot, withoutRepeatAt } from "./write-out.js";

const ALTERED = "Later steps now turn out otherwise. What they expected was dropped, and their notes may not fit.";
const WRITTEN_OUT = "The repeat was written out, so that one round can fail.";

function readFile(): never {
  throw new Error("the playground has no files. Use sql instead.");
}

/** Runs from the beginning, however late the deed is. `loadEngine` must have finished. */
export function answer({ text, deed }: Request): Reply {
  const { scenario, problems } = readScenario(text, { readFile });
  if (!scenario) return { kind: "invalid", problems };
  const before = record(scenario);
  if (!deed) return { kind: "recorded", text, json: JSON.stringify(before) };
  try {
    const writtenOut = deed.kind === "crash" ? withoutRepeatAt(text, before, deed.at) : undefined;
    const plain = writtenOut === undefined ? undefined : readScenario(writtenOut).scenario;
    if (writtenOut !== undefined && plain) {
      const reply = answer({ text: writtenOut, deed: { ...deed, at: sameSpot(before, deed.at, record(plain)) } });
      if (reply.kind !== "recorded" || reply.notice?.startsWith(WRITTEN_OUT)) return reply;
      return { ...reply, notice: `${WRITTEN_OUT} ${reply.notice ?? ""}`.trim() };
    }
    const draft = new Draft(text);
    const { top, notice } = writeDeed(draft, before, deed, deed.at);
    const amended = reconcile(draft.toString(), top);
    const after = record(amended.scenario);
    // A crash is shown as it happens: by the end of its step, a policy may have made it good.
    const first = after.steps.find((step) => step.top === top)?.first ?? 0;
    const death = after.moments.findIndex(({ type }, index) => type === "killed" && index >= Math.max(first, deed.at));
    return {
      kind: "recorded",
      text: amended.text,
      json: JSON.stringify(after),
      at: deed.kind === "crash" && death >= 0 ? death : after.steps.findLast((step) => step.top === top)?.last,
      notice: [notice, amended.hasAlteredLater && ALTERED].filter(Boolean).join(" ") || undefined,
    };
  } catch (error) {
    if (error instanceof Refusal) return { kind: "refused", message: error.message };
    throw error;
  }
}
