// The control endpoint: POST one scenario step as JSON, and get what came of it.
import type { Server } from "node:http";
import { MAIN_CONNECTION } from "../scenario/connections.js";
import { type DataMap, isDataMap } from "../scenario/data.js";
import { columnNames } from "../scenario/match-rows.js";
import type { StepOutcome } from "../scenario/outcome.js";
import { createPostServer } from "./http.js";
import { isWork, type LiveRun } from "./live-run.js";
import { EXPECTATIONS } from "./recording.js";

const HTTP_STATUS = { passed: 200, invalid: 400, failed: 422, bug: 500 };

interface Answer extends DataMap {
  readonly status: keyof typeof HTTP_STATUS;
}

export function createControlServer(live: LiveRun, hosts: readonly string[]): Server {
  return createPostServer({
    hosts,
    path: "",
    onBug: (error) => live.tellBug(error),
    async onPost(body, response) {
      const answer = await answerTo(body, live);
      response.writeHead(HTTP_STATUS[answer.status], { "content-type": "application/json" });
      response.end(`${JSON.stringify(answer)}\n`);
    },
  });
}

async function answerTo(body: Buffer, live: LiveRun): Promise<Answer> {
  let step: unknown;
  try {
    step = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch (error) {
    return invalid([`The body is not a step in JSON: ${(error as Error).message}`]);
  }
  const problems = live
    .check(step)
    .map(({ path, message }) => (path.length ? `${path.join(".")}: ${message}` : message));
  if (problems.length > 0 || !isDataMap(step)) return invalid(problems);
  if (readsFile(step)) return invalid(["sql-file: A running server reads none of the host's files. Use sql instead."]);
  return describe(await perform(step, live));
}

/** The run would refuse it too, but inside a repeat only after the steps before it. */
function readsFile(step: unknown): boolean {
  return isDataMap(step) && ("sql-file" in step || (Array.isArray(step.steps) && step.steps.some(readsFile)));
}

/** A statement that has to wait does so in wall time, like a client's. Gives nothing after a bug. */
async function perform(step: DataMap, live: LiveRun): Promise<readonly StepOutcome[] | undefined> {
  if ("sql" in step && !("as" in step)) {
    const part = (isExpectation: boolean): DataMap =>
      Object.fromEntries(Object.entries(step).filter(([key]) => EXPECTATIONS.includes(key) === isExpectation));
    const started = live.start({ ...part(false), connection: step.connection ?? MAIN_CONNECTION }, part(true));
    if (!isWork(started)) return started && [started];
    const outcomes = await started.ended;
    return outcomes.at(-1)?.action === "continue" ? outcomes : undefined;
  }
  if (live.isWaiting(step.continue)) {
    await new Promise<void>((resolve) => {
      const unwatch = live.watch(() => {
        if (live.isWaiting(step.continue)) return;
        unwatch();
        resolve();
      });
    });
  }
  const outcome = live.execute(step);
  return outcome && [outcome];
}

function describe(outcomes: readonly StepOutcome[] | undefined): Answer {
  const last = outcomes?.at(-1);
  if (!outcomes || !last) {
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
    error: error && { code: error.code, message: error.message },
    failures: failures.map(({ kind, message, violation, rows }) => ({
      kind,
      message,
      invariant: violation?.invariant,
      diff: rows && { columns: rows.columns, missing: rows.missing, unexpected: rows.unexpected },
    })),
  };
}

function invalid(messages: readonly string[]): Answer {
  return { status: "invalid", failures: messages.map((message) => ({ kind: "invalid", message })) };
}
