// The control endpoint: POST one scenario step as JSON, and get what came of it.

import type { Server } from "node:http";
import { abridge } from "../collections/abridge.js";
import { columnNames } from "../scenario/expect/match-rows.js";
import { type DataMap, isDataMap } from "../scenario/format/data.js";
import { SCENARIO_LIMITS } from "../scenario/format/limits.js";
import type { StepOutcome } from "../scenario/format/outcome.js";
import { containsAction, runControlStep } from "./control-step.js";
import { createPostServer } from "./http.js";
import { NO_FILES, type ServedRun } from "./served-run.js";

const HTTP_STATUS = { passed: 200, invalid: 400, failed: 422, bug: 500 };

/** A step must fit a recorded scenario too, where it lies below `steps`, a list item and its own key. */
const MAX_DEPTH = SCENARIO_LIMITS.nesting - 3;

interface ControlAnswer extends DataMap {
  readonly status: keyof typeof HTTP_STATUS;
}

export function createControlServer(served: ServedRun, hosts: readonly string[]): Server {
  return createPostServer({
    hosts,
    path: "",
    onBug: (error) => served.reportBug(error),
    async onPost(body, response) {
      const answer = await answerTo(body, served);
      response.writeHead(HTTP_STATUS[answer.status], { "content-type": "application/json" });
      response.end(`${JSON.stringify(answer)}\n`);
    },
  });
}

async function answerTo(body: Buffer, served: ServedRun): Promise<ControlAnswer> {
  let step: unknown;
  try {
    step = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch (error) {
    return invalid([`The body is not a step in JSON: ${(error as Error).message}`]);
  }
  if (isDeeperThan(step, MAX_DEPTH)) return invalid([`This is nested more than ${MAX_DEPTH} deep.`]);
  const problems = served
    .check(step)
    .map(({ path, message }) => (path.length ? `${path.join(".")}: ${message}` : message));
  if (problems.length > 0 || !isDataMap(step)) return invalid(problems);
  // The runner refuses `sql-file` too, but inside a repeat only after it has run the steps before it.
  if (containsAction(step, "sql-file")) {
    return invalid([`sql-file: ${NO_FILES}`]);
  }
  return answerOf(await runControlStep(step, served));
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}

function answerOf(outcomes: readonly StepOutcome[]): ControlAnswer {
  const last = outcomes.at(-1);
  if (!last) {
    return {
      status: "bug",
      failures: [{ kind: "bug", message: "This is a bug in hivesim. See the server's output." }],
    };
  }
  const { atMs, result, error } = last;
  const failures = outcomes.flatMap((outcome) => outcome.failures);
  const hasRows = result !== undefined && result.columns.length > 0;
  return {
    status: failures.length === 0 ? "passed" : "failed",
    atMs,
    columns: hasRows ? columnNames(result) : undefined,
    rows: hasRows ? result.rows : undefined,
    error: error && { code: error.code, message: abridge(error.message) },
    failures: failures.map(({ kind, message, violation, rows }) => ({
      kind,
      message,
      invariant: violation?.invariant,
      diff: rows && { columns: rows.columns, missing: rows.missing, unexpected: rows.unexpected },
    })),
  };
}

function invalid(messages: readonly string[]): ControlAnswer {
  return { status: "invalid", failures: messages.map((message) => ({ kind: "invalid", message: abridge(message) })) };
}
