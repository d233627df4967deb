// What is left to do of a step whose process the user has crashed or killed. It becomes a step of its own, so that
// the later steps find what they need.
import type { YAMLMap } from "yaml";
import { escapeSemicolons, splitStatements } from "../../emulator/hiveql/parser/split.js";
import { escapeVariables } from "../../scenario/format/variables.js";
import type { RecordedStep, Recording } from "../../scenario/record/recording.js";
import type { ScenarioDocument } from "./scenario-document.js";

export interface Remainder {
  readonly step: YAMLMap;
  readonly notice: string;
}

/** The latest step, up to the moment `at`, that started work in the background under this name. */
export function starterOf({ steps }: Recording, name: string, at: number): RecordedStep | undefined {
  return steps.findLast((step) => step.as === name && step.first <= at);
}

/** The index of the `continue` that takes the result of a background step. It looks from the index `from` on. */
export function collectorOf(draft: ScenarioDocument, name: string, from: number): number | undefined {
  for (let top = from; top < draft.steps.length; top++) {
    const step = draft.mapAt(["steps", top]);
    if (top > from && step?.get("as") === name) break;
    if (step?.get("continue") === name && !step.has("hold") && !step.has("wait")) return top;
  }
  return undefined;
}

/** A REPL statement and a policy's run are safe to repeat, so they are tried again. Any other statement is not. */
export function remainderOf(
  draft: ScenarioDocument,
  recording: Recording,
  victim: RecordedStep,
  at: number,
): Remainder | undefined {
  const written = draft.mapAt(["steps", victim.top]);
  if (written?.has("replicate")) {
    const step = draft.create({ note: "The policy runs again.", replicate: String(written.get("replicate")) });
    return { step, notice: "A later step runs the policy again." };
  }
  if (!written?.has("sql")) return undefined;
  const ran = splitStatements(victim.text).map(({ text }) => text);
  const typed = splitStatements(String(written.get("sql"))).map(({ text }) => text);
  const dead = statementsBegun(recording, victim, at) - 1;
  const isRetried = /^repl\s/i.test(ran[dead] ?? "");
  // The statements keep their variables, unless one variable holds several of them.
  const rest = (typed.length === ran.length ? typed : ran.map(escapeVariables)).slice(isRetried ? dead : dead + 1);
  if (rest.length === 0) return undefined;
  const step = draft.create({
    note: isRetried ? "The same statement again, after the crash." : "The rest of the script, after the crash.",
    sql: rest.map(escapeSemicolons).join(";\n"),
  });
  for (const key of ["on", "cluster", "connection"])
    if (written.has(key)) draft.set(step, key, String(written.get(key)));
  return { step, notice: `A later step ${isRetried ? "tries the statement again" : "runs the rest of the script"}.` };
}

function statementsBegun({ moments }: Recording, { first }: RecordedStep, at: number): number {
  const statements = moments.slice(first, at + 1).filter(({ type }) => type === "statement");
  return statements.filter(({ process }) => process === statements[0]?.process).length;
}
