// What running a step gives.

import { HiveError, HiveException, HiveSyntaxError, UnsupportedError } from "../../emulator/values/errors.js";
import type { Result } from "../../emulator/values/result.js";
import type { RowDifference, Violation } from "../../invariants/verdicts/violation.js";
import { LimitError } from "../../sim/budget.js";
import { CrashError, InjectedError } from "../../sim/process.js";
import { DeadlockError } from "../../sim/simulation.js";
import type { Path } from "./problem.js";

/** How a step's action failed, whether that was expected or not. */
export interface StepError {
  readonly kind: "hive" | "syntax" | "unsupported" | "crash" | "deadlock";
  readonly code?: number;
  /** What the statement returns, where that is not its code: 10 for a lock failure, for one. */
  readonly returnCode?: number;
  /** Only from a live server. */
  readonly sqlState?: string;
  readonly message: string;
}

/** One statement of a script. */
export interface StatementPlace {
  /** Within the script, from 1. */
  readonly line: number;
  /** The `sql-file` that holds the statement. */
  readonly file?: string;
}

/** A reason why a scenario fails. Only a live run has the last two kinds. */
export interface Failure {
  readonly kind: "expectation" | "error" | "invariant" | "unreached" | "mistake" | "limit" | "refused" | "connection";
  readonly message: string;
  /** The key of the scenario that the failure is about. */
  readonly path: Path;
  readonly statement?: StatementPlace;
  readonly rows?: RowDifference;
  readonly violation?: Violation;
}

export interface StepOutcome {
  readonly path: Path;
  /** Absent if the step was refused. */
  readonly action?: string;
  readonly cluster?: string;
  /** `${i}`, inside a repeat. */
  readonly iteration?: number;
  /** Virtual time since the run began, when the step ended. */
  readonly atMs: number;
  readonly result?: Result;
  readonly error?: StepError;
  /** Includes the violations that the scenario expects or ignores. */
  readonly violations: readonly Violation[];
  /** Empty if all is well. */
  readonly failures: readonly Failure[];
}

/** Describes an error that a step may meet. Any other is a bug in hivesim, and is thrown on. */
export function toStepError(error: unknown): StepError {
  if (error instanceof HiveSyntaxError) return { kind: "syntax", code: error.code, message: error.message };
  if (error instanceof HiveError && error.returnCode !== error.code) {
    return { kind: "hive", code: error.code, returnCode: error.returnCode, message: error.message };
  }
  if (error instanceof HiveError || error instanceof HiveException) {
    return { kind: "hive", code: error.code, message: error.message };
  }
  if (error instanceof InjectedError) return { kind: "hive", message: error.message };
  if (error instanceof UnsupportedError) return { kind: "unsupported", message: error.message };
  if (error instanceof CrashError) return { kind: "crash", message: error.message };
  if (error instanceof DeadlockError) return { kind: "deadlock", message: `The step is stuck, ${error.message}` };
  throw error;
}

/** Throws if a limit stopped the step. Such a step has no `error`, so a caller that reads only that would miss it. */
export function assertWithinLimits({ failures }: StepOutcome): void {
  const failure = failures.find(({ kind }) => kind === "limit");
  if (failure) throw new LimitError(failure.message);
}
