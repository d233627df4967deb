// A server on free loopback ports, and a bare TCLIService client for it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import hiveDriver from "hive-driver";
import thrift from "thrift";
import { expect, onTestFinished } from "vitest";
import { loadEngine } from "../../src/host/load-engine.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../src/scenario/run/scenario-runner.js";
import { writeScenario } from "../../src/scenario/write/write-scenario.js";
import { listen } from "../../src/server/listen.js";
import { ServedRun } from "../../src/server/served-run.js";

export const BIN = resolve("bin/hivesim.js");
export const types = hiveDriver.thrift.TCLIService_types;

export const SALES = `steps:
  - sql: |
      CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
      CREATE TABLE sales.orders (id INT, item STRING);
      INSERT INTO sales.orders VALUES (1, 'tea');
`;

function controlOf(addresses) {
  const post = async (step) => {
    const response = await fetch(addresses.control, { method: "POST", body: JSON.stringify(step) });
    return { http: response.status, ...(await response.json()) };
  };
  /** Posts a step that must pass. */
  const step = async (data) => {
    const answer = await post(data);
    expect(answer.failures).toEqual([]);
    return answer;
  };
  return { addresses, post, step };
}

/** In this process. Whatever the test does, its recording must replay, and nothing may be reported unasked. */
export async function startServer(setUp = SALES) {
  await loadEngine();
  const { scenario } = readScenario(setUp);
  const problems = [];
  const served = new ServedRun(scenario, {
    records: true,
    onProblem: (kind, message) => problems.push({ kind, message }),
  });
  expect(served.setUp(scenario.steps)).toEqual([]);
  const server = await listen(served, { host: "127.0.0.1", port: 0, allowedHosts: ["hive.test"] });
  let recorded: string | undefined;
  const stop = () => {
    if (recorded !== undefined) return recorded;
    server.close();
    served.stop();
    recorded = writeScenario(served.recorder.toScenario(scenario));
    return recorded;
  };
  const expected = { isReplayable: true };
  onTestFinished(() => {
    const replay = readScenario(stop());
    expect(problems).toEqual([]);
    expect(replay.problems).toEqual([]);
    if (expected.isReplayable) expect(runScenario(replay.scenario).failures).toEqual([]);
  });
  const open = (cluster = "source", request = {}) => openSession(server.addresses.clusters[cluster].port, request);
  return { ...controlOf(server.addresses), served, problems, expected, stop, open };
}

export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "hivesim-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** The command, as a user starts it. */
export async function spawnServer(cwd, args) {
  const child = spawn(process.execPath, [BIN, "serve", "--port", "0", ...args], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));
  const exited = once(child, "close").then(([status]) => ({ status, stderr }));
  const [line] = await Promise.race([
    once(createInterface(child.stdout), "line"),
    exited.then(() => Promise.reject(new Error(stderr))),
  ]);
  const stop = () => {
    child.kill("SIGTERM");
    return exited;
  };
  return { ...controlOf(JSON.parse(line)), stop };
}

/** A NOSASL session. A call rejects with the reply's status if that is an error. */
export async function openSession(port, request = {}) {
  const connection = thrift.createConnection("127.0.0.1", port, {});
  const client = thrift.createClient(hiveDriver.thrift.TCLIService, connection);
  const dropped = new Promise((drop) => connection.on("close", drop).on("error", drop));
  onTestFinished(() => void connection.destroy());
  let sessionHandle: unknown;
  const call = async (method, fields = {}) => {
    const sent = promisify(client[method]).call(client, new types[`T${method}Req`]({ sessionHandle, ...fields }));
    const reply = await Promise.race([sent, dropped.then(() => Promise.reject(new Error("The connection dropped")))]);
    if (reply.status.statusCode !== 0) throw Object.assign(new Error(reply.status.errorMessage), reply.status);
    return reply;
  };
  const opened = await call("OpenSession", { client_protocol: 9, ...request });
  sessionHandle = opened.sessionHandle;

  const start = async (statement, fields = {}) => {
    const { operationHandle } = await call("ExecuteStatement", { statement, runAsync: true, ...fields });
    return { operationHandle };
  };
  const page = async (handle, fields = {}) => {
    const { results } = await call("FetchResults", { ...handle, orientation: 0, maxRows: 1000, ...fields });
    const columns = results.columns.map((column) => Object.values(column).find(Boolean));
    const isNull = (nulls, row) => nulls[row >> 3] & (1 << (row & 7));
    return (columns[0]?.values ?? []).map((_, row) =>
      columns.map(({ values, nulls }) => (isNull(nulls, row) ? null : values[row])),
    );
  };
  const query = async (statement, fields = {}) => page(await start(statement, { runAsync: false, ...fields }));
  const state = async (handle) => {
    const { operationState } = await call("GetOperationStatus", handle);
    return Object.keys(types.TOperationState).find((name) => types.TOperationState[name] === operationState);
  };
  return { opened, call, start, page, query, state, dropped, drop: () => connection.destroy() };
}
