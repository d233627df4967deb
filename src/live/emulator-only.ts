// What only the emulator can do.
import { mayWrite } from "../emulator/metastore/backend/sql-tokens.js";
import type { DataMap } from "../scenario/format/data.js";
import type { Problem } from "../scenario/format/problem.js";
import { LIVE_ACTIONS } from "./actions.js";

const EMULATED_MODIFIERS = ["hold", "fault", "as", "breaks"];

export function onlyEmulated(key: string): string {
  return `Only the emulator can do "${key}".`;
}

/** Why a step cannot run live, with a path within the step. */
export function obstacleOf(action: string, step: DataMap, hasMetastore: boolean): Problem | undefined {
  const at = (key: string, message = onlyEmulated(key)): Problem => ({ path: [key], message, atKey: true });
  if (action === "put") return at(action, 'A live run writes no files, so it cannot do "put".');
  if (!LIVE_ACTIONS.has(action) || (action === "metastore" && !hasMetastore)) return at(action);
  if (action === "metastore" && mayWrite(String(step.metastore)))
    return at(action, "Only the emulator lets a step change the metastore's rows.");
  const modifier = EMULATED_MODIFIERS.find((key) => step[key] !== undefined);
  if (modifier) return at(modifier);
  return action === "policy" && (step.every ?? "none") !== "none" ? at("every") : undefined;
}
