// What the emulator's server cannot stand in for: other builds of Hive, and servers that misbehave.
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { NO_RESULT, textResult } from "../../src/emulator/values/result.js";
import { parseEndpoints } from "../../src/live/address.js";
import { LiveRunner } from "../../src/live/live-runner.js";
import { answerCall } from "../../src/thrift/answer-call.js";
import { toRowSet, toSchema } from "../../src/thrift/encode-result.js";

const SETUP = { clusters: [{ name: "source" }, { name: "replica" }] };
const ID = { guid: Buffer.alloc(16), secret: Buffer.alloc(16) };

async function listen(server) {
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => undefined)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return `hive2://127.0.0.1:${server.address().port}/`;
}

/** `answer` gives a statement's one row, or an error's code. */
async function mockHive(version, answer) {
  let result = NO_RESULT;
  const methods = {
    OpenSession: () => ({ serverProtocolVersion: 9, sessionHandle: { sessionId: ID } }),
    GetInfo: ({ infoType }) => ({ infoValue: { stringValue: infoType === 17 ? "Apache Hive" : version } }),
    ExecuteStatement({ statement }) {
      const row = answer(statement);
      if (typeof row === "number") return { status: { statusCode: 3, errorCode: row, errorMessage: "FAILED" } };
      result = row ? textResult(row, [row]) : NO_RESULT;
      return { operationHandle: { operationId: ID, operationType: 0, hasResultSet: row !== undefined } };
    },
    GetOperationStatus: () => ({ operationState: 2 }),
    GetResultSetMetadata: () => ({ schema: toSchema(result) }),
    FetchResults: () => ({ results: toRowSet({ ...result, rows: result.rows.splice(0) }) }),
  };
  const server = createHttpServer(async (request, response) => {
    const method = (name) => async (fields) => ({ status: { statusCode: 0 }, ...methods[name]?.(fields) });
    response.end(await answerCall(await buffer(request), method));
  });
  return `${await listen(server)};transportMode=http`;
}

async function mockPair(settings, sourceVersion, replicaVersion = sourceVersion) {
  const state = { sent: [], status: undefined, failure: undefined };
  const answer = (sql) => {
    const key = /^SET (.*)/.exec(sql)?.[1];
    if (key) return [key in settings ? `${key}=${settings[key]}` : `${key} is undefined`];
    if (sql.startsWith("REPL STATUS")) return [state.status ?? "NULL"];
    if (!sql.startsWith("REPL")) return undefined;
    state.sent.push(sql);
    if (sql.startsWith("REPL DUMP")) return state.failure ?? ["/dump", "5"];
    state.status = "5";
    return undefined;
  };
  const urls = [`source=${await mockHive(sourceVersion, answer)}`, `replica=${await mockHive(replicaVersion, answer)}`];
  const live = await LiveRunner.open(SETUP, parseEndpoints(urls, {}), { unguarded: true });
  const steps = async (...all) => {
    for (const step of all) expect((await live.execute(step)).failures).toEqual([]);
    return state.sent.splice(0);
  };
  return { live, state, steps };
}

const HIVE_4 = {
  "hive.repl.rootdir": "/repl/",
  "fs.defaultFS": "hdfs://nn",
  "hive.repl.bootstrap.acid.tables": "false",
};
const POLICY = { policy: "dr", database: "a", into: "b" };
const rootOf = (sql) => /'hive.repl.rootdir'='(hdfs:\/\/nn\/repl\/hivesim-[\w-]+)'/.exec(sql)[1];

test("Hive 4 has one root directory for dumps and loads, and a new one for each bootstrap", async () => {
  const { state, steps } = await mockPair(HIVE_4, "4.0.1");
  const first = await steps(POLICY, { replicate: "dr" });
  const clause = `WITH ('hive.repl.rootdir'='${rootOf(first[0])}', 'hive.repl.include.external.tables'='false')`;
  const cycle = [`REPL DUMP \`a\` ${clause}`, `REPL LOAD \`a\` INTO \`b\` ${clause}`];
  expect(first).toEqual([...cycle, ...cycle]);
  expect(await steps({ replicate: "dr" })).toEqual(cycle);

  const [switched] = await steps(
    { policy: "dr", "external-tables": true, "external-base-dir": "/x" },
    { replicate: "dr" },
  );
  expect(switched).toContain("base.dir'='hdfs://nn/x', 'hive.repl.bootstrap.external.tables'='true'");
  expect((await steps({ replicate: "dr" }))[0]).not.toContain("bootstrap");

  state.status = undefined;
  expect(rootOf((await steps({ replicate: "dr" }))[0])).not.toBe(rootOf(first[0]));
});

test("Hive 4's unrecoverable errors need an admin", async () => {
  const { state, steps } = await mockPair(HIVE_4, "4.0.1");
  state.failure = 40006;
  const sent = await steps(POLICY, { replicate: "dr", error: "40006" }, { status: "dr", rows: ["needs-admin"] });
  expect(sent).toHaveLength(1);
});

test("Apache Hive 3 is asked for its ACID tables, and told where the dump is", async () => {
  const { steps } = await mockPair({ "fs.defaultFS": "hdfs://nn/" }, "3.1.3");
  const clause = "WITH ('hive.repl.dump.include.acid.tables'='true')";
  const load = "REPL LOAD `b` FROM 'hdfs://nn/dump'";
  const sent = await steps(POLICY, { replicate: "dr" });
  expect(sent).toEqual([`REPL DUMP \`a\` ${clause}`, load, `REPL DUMP \`a\` FROM 5 ${clause}`, load]);
});

test("a policy does not mix Hive 3 and Hive 4", async () => {
  const { live } = await mockPair({}, "3.1.3", "4.0.1");
  expect((await live.execute(POLICY)).failures[0].message).toMatch(/from Apache Hive 3.1.3 to Apache Hive 4.0.1/);
});

const answering = (bytes) => createServer((socket) => socket.once("data", () => socket.end(bytes)));
const denying = (status) => createHttpServer((_, response) => response.writeHead(status).end("<html>"));

test.each([
  ["is silent", () => createServer(), "", /did not answer within 0.3s/],
  ["hangs up", () => answering(""), "", /closed the connection/],
  ["refuses the login", () => answering("\x03\0\0\0\x02no"), "", /refused the login \(no\)/],
  ["speaks another protocol", () => answering("SSH-2.0-x\r\n"), "", /does not speak SASL/],
  ["speaks no Thrift", () => answering("SSH-2.0-x\r\n"), ";auth=noSasl", /not Thrift/],
  ["speaks no TLS", () => answering("SSH-2.0-x\r\n"), ";ssl=true", /version/],
  ["wants another password", () => denying(401), ";transportMode=http", /refused the login/],
  ["is a web page", () => denying(200), ";transportMode=http", /not Thrift/],
])("a server that %s gives a clear error", async (_, server, suffix, reason) => {
  const addresses = parseEndpoints([`source=${await listen(server())}${suffix}`], { HIVESIM_PASSWORD: "s3cret" });
  const { name, message } = await LiveRunner.open(SETUP, addresses, { timeoutMs: 300 }).catch((error) => error);
  expect(name).toBe("LiveError");
  expect(message).toMatch(/^Cannot connect to source at 127.0.0.1:\d+: /);
  expect(message).toMatch(reason);
  expect(message).not.toContain("s3cret");
});

test("the user and password reach the server", async () => {
  let received = "";
  const server = createServer((socket) =>
    socket.on("data", (chunk) => {
      received += chunk;
      if (received.includes("etl")) socket.end();
    }),
  );
  const addresses = parseEndpoints([`source=${await listen(server)};user=etl`], { HIVESIM_PASSWORD: "s3cret" });
  await expect(LiveRunner.open(SETUP, addresses)).rejects.toThrow("closed");
  expect(received).toContain("\0etl\0s3cret");
});

/** A server with no database but `default`, whose `dfs` lists only `files`, or is forbidden without them. */
async function guardedMock(version, files) {
  const settings = { ...HIVE_4, "hive.metastore.warehouse.dir": "/wh" };
  let database = "default";
  const answer = (sql) => {
    const key = /^SET (.*)/.exec(sql)?.[1];
    if (key) return [key in settings ? `${key}=${settings[key]}` : `${key} is undefined`];
    const listed = /^dfs -ls hdfs:\/\/nn(.*)/.exec(sql)?.[1];
    if (listed) return files?.[listed] ? [`drwxr-xr-x - a b 0 2020-01-01 00:00 ${files[listed]}`] : 1;
    database = /^(?:CREATE DATABASE|REPL LOAD \w+ INTO) (\w+)/.exec(sql)?.[1] ?? database;
    if (sql === "SHOW DATABASES") return [database];
    if (sql === `DESCRIBE DATABASE \`${database}\``) return [database, "", `hdfs://nn/wh/${database}.db`];
    return sql.startsWith("REPL DUMP") ? ["/dump", "5"] : undefined;
  };
  const live = await LiveRunner.open(SETUP, parseEndpoints([`source=${await mockHive(version, answer)}`], {}));
  return async (sql) => (await live.execute({ sql })).failures[0]?.message;
}

test("on Hive 4 a run neither continues nor loads the dumps of an earlier database of the same name", async () => {
  const failureOf = await guardedMock("4.0.1", { "/": "/repl", "/repl": "/repl/YQ==", "/repl/YQ==": "/repl/YQ==/old" });
  const fresh = "WITH ('hive.repl.rootdir'='/repl/fresh')";
  expect(await failureOf("CREATE DATABASE a")).toBeUndefined();
  expect(await failureOf("REPL DUMP a")).toMatch(/goes on from the dumps in hdfs:\/\/nn\/repl\/YQ==/);
  expect(await failureOf(`REPL DUMP a ${fresh}`)).toBeUndefined();
  expect(await failureOf("REPL LOAD a INTO b")).toMatch(/dump that this run did not make/);
  expect(await failureOf(`REPL LOAD a INTO b ${fresh}`)).toBeUndefined();
});

test("where dfs is forbidden, no database is created", async () => {
  const failureOf = await guardedMock("3.1.3");
  expect(await failureOf("CREATE DATABASE a")).toMatch(/wh\/a.db, and dfs cannot tell what is there/);
});
