// Whether a step passed, from what its action gave. It is the same for emulated clusters and for live ones.
import { NO_RESULT, type Result } from "../../emulator/values/result.js";
import type { Modifiers } from "../format/modifiers.js";
import type { Failure, StatementPlace, StepError } from "../format/outcome.js";
import { Mistake, type Path, type Problem } from "../format/problem.js";
import { judgeError, judgeResult } from "./judge-result.js";
import { columnNames, type SavedRows } from "./match-rows.js";

/** What a step's action did. */
interface ActionResult {
  readonly path: Path;
  readonly action: string;
  readonly result?: Result;
  readonly error?: StepError;
  /** The statement of the step's script that ran last. */
  readonly statement?: StatementPlace;
  /** The step has failed already, so its expectations are not judged. */
  readonly hasFailed: boolean;
}

type AcceptRows = (path: Path, result: Result) => boolean;

/** Gives the step's unmet expectations, and stores the row that its `save` asks for. */
export function judgeStep(step: Modifiers, done: ActionResult, saved: SavedRows, acceptRows?: AcceptRows): Failure[] {
  const { path, action, result, error, statement, hasFailed } = done;
  if (step.error !== undefined && !hasFailed) {
    const message = judgeError(step.error, error);
    return message ? [{ kind: "expectation", path: [...path, "error"], message }] : [];
  }
  if (error) return [{ kind: "error", path: [...path, action], message: error.message, statement }];
  return hasFailed ? [] : judgeRows(step, result ?? NO_RESULT, path, saved, acceptRows);
}

function judgeRows(step: Modifiers, result: Result, path: Path, saved: SavedRows, accept?: AcceptRows): Failure[] {
  let failures: Failure[];
  try {
    failures = judgeResult(step, result).map((failure) => ({ ...failure, path: [...path, ...failure.path] }));
  } catch (thrown) {
    if (!(thrown instanceof Mistake)) throw thrown;
    failures = [mistake(thrown, path)];
  }
  if (failures.some((failure) => failure.path[path.length] === "rows") && accept?.(path, result)) {
    return judgeRows({ ...step, rows: undefined }, result, path, saved);
  }
  if (step.save === undefined) return failures;
  const row = result.rows[result.headerRows ?? 0];
  if (row) saved.set(step.save, { columns: columnNames(result), row });
  else failures.push({ kind: "expectation", path: [...path, "save"], message: "There is no row to save." });
  return failures;
}

export function mistake({ message, path }: Problem, stepPath: Path): Failure {
  return { kind: "mistake", message, path: [...stepPath, ...path] };
}
