// Why a case fails, in words. Cases whose findings have the same `cause` are reported together.

import { plural } from "../collections/plural.js";
import type { RowDifference } from "../invariants/verdicts/violation.js";
import type { Failure } from "../scenario/format/outcome.js";
import type { SentStatement } from "./cycle-watcher.js";
import { type ProgramRun, TIMED_OUT } from "./program.js";
import type { Cycle } from "./script.js";
import type { Loss } from "./source-rows.js";

export interface Finding {
  readonly kind: "invariant" | "stuck" | "behind" | "source" | "hang" | "step" | "no-start" | "unrepeatable" | "bug";
  /** Leaves out what differs from case to case. */
  readonly cause: string;
  readonly message: string;
  readonly rows?: RowDifference;
}

/** One run of the program. */
export interface Attempt extends ProgramRun {
  readonly cycle: number;
  /** From 1, within the cycle. */
  readonly number: number;
  /** The last statements that it sent. */
  readonly statements: readonly SentStatement[];
  /** How many it sent before those. */
  readonly omitted: number;
}

const MAX_GIST_LENGTH = 140;

export function describeExit(exit: ProgramRun["exit"]): string {
  if (exit === TIMED_OUT) return "was ended at the timeout";
  return typeof exit === "number" ? `exited with ${exit}` : `was killed by ${exit}`;
}

export function violated({ violation, message, rows }: Failure): Finding {
  return { kind: "invariant", cause: `The invariant ${violation?.invariant} is violated`, message, rows };
}

/** `last` is the last attempt of a cycle in which all have failed. */
export function stuck({ cycle, number, exit, statements }: Attempt): Finding {
  const failed = statements.findLast(({ error }) => error);
  const summary = `Cycle ${cycle} failed ${plural(number, "time")}, which violates progress.`;
  if (!failed?.error) {
    const cause = "The program keeps failing, though none of its statements fails";
    return { kind: "stuck", cause, message: `${summary} In the last attempt the program ${describeExit(exit)}.` };
  }
  const verb = /^\s*(REPL\s+)?\w+/i.exec(failed.sql)?.[0].trim().toUpperCase() ?? "A statement";
  const { code = 0, message } = failed.error;
  // Only codes from 10000 to 39999 say what went wrong.
  const what = code >= 10_000 && code < 40_000 ? `error ${code}` : `"${gistOf(message)}"`;
  return {
    kind: "stuck",
    cause: `${verb} keeps failing with ${what}`,
    message: `${summary} In the last attempt ${verb} failed with ${what}.`,
  };
}

export function behind({ number, route }: Cycle, differences: readonly string[]): Finding {
  return {
    kind: "behind",
    cause: "The program exits with 0, but the replica differs from its source",
    message: `After cycle ${number}, in ${route.into} on ${route.to}: ${differences.join("; ")}.`,
  };
}

export function harmedSource({ number, route }: Cycle, losses: readonly Loss[]): Finding {
  const words = losses.map(({ table, wanted, left }) =>
    left === undefined ? `${table} is gone` : `${table} has ${plural(left, "row")} of ${wanted}`,
  );
  return {
    kind: "source",
    cause: "The program removes data from the source",
    message: `After cycle ${number}, in ${route.database} on ${route.from}: ${words.join("; ")}.`,
  };
}

export function hung({ cycle }: Attempt, timeoutMs: number): Finding {
  const message = `In cycle ${cycle} the program still ran after ${timeoutMs / 1000}s, and was ended. If it is only slow, raise --timeout.`;
  return { kind: "hang", cause: "The program hangs", message };
}

export function failedStep({ message, rows }: Failure, line: number): Finding {
  return { kind: "step", cause: `The step at line ${line} fails`, message, rows };
}

export function unjudgedReason({ cause, message }: Finding): string {
  return `${cause.toLowerCase()} after the fault, with "${gistOf(message)}"`;
}

export function notStarted({ exit }: Attempt): Finding {
  const message = `It ${describeExit(exit)} before it had sent any statement. Its addresses are in HIVESIM_SOURCE_HOST, _PORT and _JDBC, and the same for HIVESIM_TARGET.`;
  return { kind: "no-start", cause: "The program does not start", message };
}

/** For a finding that comes before the case's fault, where the run without a fault had none. */
export function unrepeatable({ message, rows }: Finding): Finding {
  const cause =
    "The program fails before the fault, where it passed at first. Does it keep state outside HIVESIM_STATE_DIR?";
  return { kind: "unrepeatable", cause, message, rows };
}

export function bug(stack: string): Finding {
  return { kind: "bug", cause: "This is a bug in hivesim", message: stack };
}

/** An error's first line, without the task that it came from, its paths and its numbers. */
function gistOf(message: string): string {
  const [line = ""] = message.replace(/^FAILED: Execution Error, return code \d+ from \S+ /, "").split("\n");
  const gist = line
    .replace(/\.$/, "")
    .replace(/\S*\/\S+/g, "...")
    .replace(/\b\d+\b/g, "N");
  return gist.length > MAX_GIST_LENGTH ? `${gist.slice(0, MAX_GIST_LENGTH)}...` : gist;
}
