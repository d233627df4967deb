import { expect, test } from "vitest";
import { parse } from "yaml";
import { runControlStep } from "../../src/server/control-step.js";
import { SALES, startServer } from "./harness.js";

const HELD = `${SALES}  - { sql: "INSERT INTO sales.orders VALUES (2, 'jam')", as: etl, hold: txn.commit }\n`;

test("a step's answer has its rows, its error or its failures", async () => {
  const { post } = await startServer();
  expect(await post({ sql: "USE sales" })).toMatchObject({ http: 200, status: "passed" });
  expect(await post({ sql: "SELECT * FROM orders", save: "first" })).toMatchObject({
    columns: ["orders.id", "orders.item"],
    rows: [["1", "tea"]],
  });
  expect(await post({ sql: "SELECT '${first.item}'", rows: ["jam"] })).toMatchObject({
    http: 422,
    failures: [{ kind: "expectation", diff: { missing: [["jam"]], unexpected: [["tea"]] } }],
  });
  expect(await post({ sql: "SELECT * FROM gone" })).toMatchObject({ http: 422, error: { code: 10001 } });
  expect(await post({ sql: "SELECT * FROM gone", error: 10001 })).toMatchObject({ http: 200 });
  expect(await post({ ls: "/gone" })).toMatchObject({ http: 422, status: "failed" });
  expect(await post({ sql: "SELECT 1", rows: [{ gone: 1 }] })).toMatchObject({ http: 422 });
  expect(await post({ close: "nobody" })).toMatchObject({ http: 422 });
});

test.each([[null], [[]], [{}], [{ sqll: "x" }], [{ continue: "x" }], [{ sql: "DROP TABLE sales.orders", count: "x" }]])(
  "%j is refused, and changes nothing",
  async (data) => {
    const { post, step } = await startServer();
    expect(await post(data)).toMatchObject({ http: 400, status: "invalid", failures: [{ kind: "invalid" }] });
    await step({ sql: "SHOW TABLES IN sales", rows: ["orders"] });
  },
);

test("a sql step and a continue wait without moving the clock", async () => {
  const { step } = await startServer(HELD);
  await step({ sql: "REPL DUMP sales", as: "dump" });
  const dumps = [step({ sql: "REPL DUMP sales", count: 1 }), step({ continue: "dump", count: 1 })];
  const openTxns = async () => (await step({ metastore: "SELECT count(*) FROM TXNS WHERE TXN_STATE = 'o'" })).rows;
  await expect.poll(openTxns).toEqual([["3"]]);
  // After a jump to the dump's timeout, it would have been aborted.
  await step({ continue: "etl" });
  await step({ advance: "2m" });
  await Promise.all(dumps);
});

test("a recording reads as a scenario that someone wrote", async () => {
  const { open, step, post, stop, problems } = await startServer(HELD);
  const { query, start, call } = await open();
  await query("SELECT '${x}', NULL");
  await expect(query("SELECT * FROM gone")).rejects.toThrow();
  await call("CancelOperation", await start("REPL DUMP sales"));
  await step({ fault: "load.event", on: "replica" });
  await post({ sql: "SELECT 1", fault: "dump.table" });
  await step({ sql: "SELECT * FROM gone", as: "lost" });
  const client = { on: "source", connection: "client-1" };
  const note = "A fault here was never reached, and is left out.";
  const { steps } = parse(stop());
  expect(steps.filter((each) => !each.advance).slice(2)).toEqual([
    { sql: "SELECT '$${x}', NULL", ...client, rows: [["$${x}", null]] },
    { sql: "SELECT * FROM gone", ...client, error: 10001 },
    { sql: "REPL DUMP sales", ...client, as: "statement-1" },
    { cancel: "statement-1" },
    { continue: "statement-1", error: "FAILED: command has been interrupted" },
    { note },
    { sql: "SELECT 1", note, rows: [[1]] },
    { sql: "SELECT * FROM gone", as: "lost" },
    { close: "client-1", on: "source" },
    { continue: "lost", error: true },
  ]);
  expect(problems.splice(0).map(({ kind }) => kind)).toEqual(["warning", "warning"]);
});

test("text that YAML or variables could change replays as it was sent", async () => {
  const { query } = await (await startServer()).open();
  const texts = [
    "",
    "null",
    "~",
    "007",
    "1e3",
    "true",
    " a ",
    "a #b",
    "a: b",
    "$${x}",
    "\n\n a\n",
    "\t",
    "\0",
    "\u0085\u2028",
  ];
  for (const text of texts) {
    expect(await query(`  SELECT -- a comment #1\n\t'${text}' `)).toEqual([[text]]);
    expect(await query(`SELECT '${text}'`)).toEqual([[text]]);
  }
});

const MINUTE_MS = 60_000;
const openTxnsOf = (step) => async () =>
  (await step({ metastore: "SELECT count(*) FROM TXNS WHERE TXN_STATE = 'o'" })).rows;

test("a policy's run waits in wall time, so it does not abort a client's open transaction", async () => {
  const { step, open } = await startServer(`${SALES}  - { policy: dr, database: sales }\n`);
  const { query } = await open();
  await query("SET hive.in.test=true");
  await query("START TRANSACTION");
  await query("INSERT INTO sales.orders VALUES (2, 'jam')");
  const run = step({ replicate: "dr" });
  await expect.poll(openTxnsOf(step)).toEqual([["2"]]);
  await query("COMMIT");
  await step({ advance: "1m" });
  expect((await run).atMs).toBeLessThan(2 * MINUTE_MS);
  await step({ sql: "SELECT id FROM sales.orders", on: "replica", rows: [1, 2] });
});

test("a policy's run that still waits for its retry at shutdown is recorded", async () => {
  const { step, post } = await startServer(`${SALES}  - { policy: dr, database: sales }\n`);
  post({ replicate: "dr", fault: "load.copy-file" }).catch(() => undefined);
  await expect.poll(async () => (await step({ sql: "SHOW DATABASES", on: "replica" })).rows).toContainEqual(["sales"]);
  await step({ runs: "dr", rows: [] });
});

test("the steps of a repeat wait without moving the clock", async () => {
  const { step } = await startServer(HELD);
  const repeat = step({ repeat: 2, steps: [{ repeat: 1, steps: [{ sql: "REPL DUMP sales" }] }] });
  await expect.poll(openTxnsOf(step)).toEqual([["2"]]);
  await step({ continue: "etl" });
  await step({ advance: "1m" });
  expect(await repeat).toEqual({ http: 200, status: "passed", atMs: expect.any(Number), failures: [] });
  expect((await repeat).atMs).toBeLessThan(2 * MINUTE_MS);
});

test("a repeat keeps its cluster and its rounds' numbers, and stops at a failure", async () => {
  const { step, post } = await startServer();
  await step({ sql: "CREATE TABLE t (id INT, s STRING)", on: "replica" });
  const steps = [{ sql: "INSERT INTO t VALUES (${i}, '$${i}')" }, { sql: "SELECT 1", rows: ["${i}"] }];
  expect(await post({ repeat: 3, on: "replica", steps })).toMatchObject({ http: 422 });
  expect((await step({ sql: "SELECT * FROM t", on: "replica" })).rows.map(String)).toEqual(["1,${i}", "2,${i}"]);
});

const HELD_DUMP = `${HELD}  - { sql: "INSERT INTO sales.orders VALUES (3, 'ham'); REPL DUMP sales", as: job, hold: txn.commit }\n`;

test.each([
  [{ count: 1 }, "done", { status: "passed", columns: ["dump_dir", "last_repl_id"] }],
  [{ hold: "dump.table" }, "held", { status: "passed" }],
  [{ fault: "dump.table", error: "crashed at dump.table" }, "failed", { status: "passed" }],
  [{ hold: "load.event" }, "done", { status: "failed", failures: [{ kind: "unreached" }] }],
])("a held step that is continued with %j waits in wall time", async (keys, state, answer) => {
  const { step, post } = await startServer(HELD_DUMP);
  const continued = post({ continue: "job", ...keys });
  await expect.poll(async () => (await step({ status: "job" })).rows).toEqual([["waiting"]]);
  // After a jump to the dump's timeout, it would have been aborted.
  await step({ continue: "etl" });
  await step({ advance: "1m" });
  expect(await continued).toMatchObject(answer);
  expect((await continued).atMs).toBeLessThan(2 * MINUTE_MS);
  await step({ status: "job", rows: [state] });
});

test.each([
  [{ hold: "load.event", fault: "dump.table" }, { count: 1 }],
  [{}, { hold: "load.event", fault: "dump.table" }],
])("a step that waits, and then fails before its hold, is recorded as it went: %j", async (keys, continueKeys) => {
  const { step, served } = await startServer(HELD);
  await step({ sql: "REPL DUMP sales", as: "dump", ...keys });
  const continued = runControlStep({ continue: "dump", ...continueKeys }, served);
  await step({ continue: "etl" });
  await step({ advance: "1m" });
  expect((await continued).flatMap(({ failures }) => failures)).toMatchObject([{ kind: "unreached" }]);
  await step({ continue: "dump", error: "crashed" });
});

test("the fault of a continue hits a step that is waiting already", async () => {
  const { step, served } = await startServer(`${HELD}  - { sql: REPL DUMP sales, as: dump }\n`);
  const continued = runControlStep({ continue: "dump", fault: "dump.table", error: "crashed" }, served);
  await step({ continue: "etl" });
  await step({ advance: "1m" });
  expect((await continued).flatMap(({ failures }) => failures)).toEqual([]);
});

test("the hold of a continue still waits for the compactor once the step has ended", async () => {
  const { step } = await startServer();
  const sql = "INSERT INTO sales.orders VALUES (2, 'jam'); ALTER TABLE sales.orders COMPACT 'major'";
  await step({ sql, as: "job", hold: "txn.commit" });
  await step({ continue: "job", hold: "compact.write" });
  await step({ advance: "10m" });
  await step({ status: "job", rows: ["held"] });
});

test("a continue that never waits is recorded as one step", async () => {
  const { step, stop } = await startServer(HELD);
  await step({ continue: "etl" });
  const { steps } = parse(stop());
  expect(steps.filter((each) => !each.advance).slice(2)).toEqual([{ continue: "etl" }]);
});

test("a step that can only run to its end says so if it moved the clock", async () => {
  const { step, problems } = await startServer(HELD);
  await step({ repeat: 2, steps: [{ advance: "1s" }] });
  expect(problems).toEqual([]);
  await step({ repeat: 1, fault: "dump.table", steps: [{ sql: "REPL DUMP sales", error: true }] });
  expect(problems.splice(0)).toEqual([
    { kind: "warning", message: expect.stringMatching(/jumped .* to 1h.*"repeat"/) },
  ]);
});

test("whatever nesting is taken can be recorded, and the rest is refused", async () => {
  const { addresses } = await startServer();
  const statusAt = async (depth) => {
    const body = `${'{"repeat":1,"steps":['.repeat(depth)}{"note":"deep"}${"]}".repeat(depth)}`;
    return (await fetch(addresses.control, { method: "POST", body })).status;
  };
  expect(await Promise.all([30, 31, 5000].map(statusAt))).toEqual([200, 400, 400]);
});

test.each([
  ["INSERT INTO sales.orders VALUES (9, 'own')", []],
  ["SELECT 1", [{ message: "Expected this step to break committed-only, but it held." }]],
])("the breaks of a step that waits is judged when it ends: %s", async (last, failures) => {
  const { step, served } = await startServer(`${SALES}  - { policy: dr, database: sales }\n  - replicate: dr\n`);
  const on = "replica";
  await step({ sql: "CREATE TABLE t (id INT)", on });
  await step({ sql: "INSERT INTO t VALUES (1)", on, as: "etl", hold: "txn.commit" });
  const breaks = failures.length > 0 ? ["committed-only"] : ["committed-only", "point-in-time", "write-ids"];
  const waiting = runControlStep({ sql: `DROP TABLE t; ${last}`, on, breaks }, served);
  await step({ status: "statement-1", rows: ["waiting"] });
  await step({ continue: "etl" });
  await step({ advance: "1m" });
  expect((await waiting).flatMap((outcome) => outcome.failures)).toMatchObject(failures);
});

test("a breaks that was not met does not fail the replay", async () => {
  const { post, step } = await startServer(`${SALES}  - { policy: dr, database: sales }\n  - replicate: dr\n`);
  expect(await post({ sql: "SELECT 1", breaks: ["committed-only", "point-in-time", "write-ids"] })).toMatchObject({
    http: 422,
  });
  await step({ sql: "INSERT INTO sales.orders VALUES (9, 'own')", on: "replica" });
});
