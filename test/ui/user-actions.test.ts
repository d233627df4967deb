import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../src/scenario/run/scenario-runner.js";
import { answer } from "../../src/ui/engine/answer.js";
import { crashBreakpoint } from "../../src/ui/engine/breakpoints.js";
import { openPlayback } from "../../src/ui/view/playback.js";

beforeAll(() => loadEngine());

const MANUAL = `# A comment.
steps:
  - sql: CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE d.t (id STRING); INSERT INTO d.t VALUES ('007')
  - { sql: INSERT INTO d.t VALUES ('late'), as: job, hold: txn.commit }
  - { sql: REPL DUMP d, save: dump }
  - sql: REPL LOAD d FROM '\${dump.dump_dir}'
    on: replica
  - { sql: SELECT * FROM d.t, on: replica, rows: [007] }
`;

const POLICY = `steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT)
  - { policy: dr, database: d, every: 1h }
  - { replicate: dr, as: first, hold: load.table }
  - continue: first
  - sql: INSERT INTO d.t VALUES (1)
  - advance: 90m
`;

const recordingOf = (text) => JSON.parse(answer({ text }).json);
const pointsUpTo = ({ moments }, at) => moments.slice(0, at + 1).flatMap(({ point, text }) => (point ? text : []));

/** Does the action, and checks that the scenario which comes of it passes as a file. */
function perform(text, userAction) {
  const reply = answer({ text, userAction });
  expect(reply.message).toBeUndefined();
  expect(runScenario(readScenario(reply.text).scenario).failures).toEqual([]);
  return { ...reply, recording: openPlayback(reply.json) };
}

test.each([
  ["by hand", MANUAL],
  ["by a policy", POLICY],
])("a crash hits exactly the chosen point, in replication %s", (_, text) => {
  const before = recordingOf(text);
  const breakpoints = before.moments.flatMap((_, at) => (crashBreakpoint(before, at) === at ? at : []));
  expect(breakpoints.length).toBeGreaterThan(10);
  for (const at of breakpoints.filter((_, index) => index % 3 === 0)) {
    const after = perform(text, { kind: "crash", at });
    expect(after.recording.moments[after.at].type).toBe("killed");
    expect(pointsUpTo(after.recording, after.at)).toEqual(pointsUpTo(before, at));
  }
});

test.each([
  ["by hand", MANUAL],
  ["by a policy", POLICY],
])("HiveQL runs at exactly the chosen point, or says that it could not, in replication %s", (_, text) => {
  const before = recordingOf(text);
  let exact = 0;
  for (const at of before.moments.flatMap(({ point }, at) => (point && at % 3 === 0 ? at : []))) {
    const after = perform(text, { kind: "sql", cluster: "replica", sql: "SET hive.txn.timeout", at });
    if (/was done after/.test(after.notice ?? "")) continue;
    expect(pointsUpTo(after.recording, after.at)).toEqual(pointsUpTo(before, at));
    exact++;
  }
  expect(exact).toBeGreaterThan(2);
});

test("an operator can abort the transaction for which a dump is waiting", () => {
  const before = recordingOf(MANUAL);
  const at = before.moments.findIndex(({ type }) => type === "waiting");
  const { id } = before.txns.find(({ state }) => state === "aborted");
  const { recording, text } = perform(MANUAL, { kind: "sql", cluster: "source", sql: `ABORT TRANSACTIONS ${id}`, at });
  expect([before, recording].map(({ moments }) => moments.at(-1).atMs)).toEqual([3_600_000, 60_000]);
  expect(text).toContain("# A comment.");
  expect(text).toContain("rows: [007]");
});

test("what later steps expect gives way, and their notes say so", () => {
  const at = recordingOf(MANUAL).steps[0].last;
  const { text, recording } = perform(MANUAL, {
    kind: "sql",
    cluster: "source",
    sql: "INSERT INTO d.t VALUES ('$${x}')",
    at,
  });
  expect(text).not.toContain("rows:");
  expect(recording.amendments).toEqual([{ step: 5, text: expect.stringMatching(/"rows" was dropped/) }]);
});

test("a step that can no longer run gives way to a note that names it, and stays as a comment", () => {
  const at = recordingOf(MANUAL).steps[1].last;
  const { text, recording } = perform(MANUAL, {
    kind: "sql",
    cluster: "source",
    sql: "ALTER DATABASE d SET DBPROPERTIES ('repl.source.for'='')",
    at,
  });
  expect(recording.amendments[1].text).toContain(
    "was left out (sql: REPL LOAD d FROM '${dump.dump_dir}', on: replica)",
  );
  expect(text).toContain("# - sql: REPL LOAD d FROM '${dump.dump_dir}'");
});

test("in a scenario on one line, only the step that cannot run is left out, and each change is told", () => {
  const text = `steps: [{ sql: CREATE TABLE t (id INT) }, { sql: SELECT count(*) FROM t, save: n }, { sql: "SELECT \${n}" }, { sql: SELECT 7 }]`;
  const at = recordingOf(text).steps[0].last;
  const { recording } = perform(text, { kind: "sql", cluster: "source", sql: "DROP TABLE t", at });
  expect(recording.amendments.map(({ step }) => step)).toEqual([2, 3]);
  expect(recording.steps.at(-1).result.rows).toEqual([["7"]]);
});

test("typed HiveQL can use the scenario's variables", () => {
  const userAction = { kind: "sql", cluster: "source", at: recordingOf(MANUAL).moments.length - 1 };
  const { recording } = perform(MANUAL, { ...userAction, sql: "SELECT '${dump.dump_dir}'" });
  expect(recording.steps.at(-1).result.rows[0][0]).toMatch(/^hdfs:/);
  expect(answer({ text: MANUAL, userAction: { ...userAction, sql: "SELECT '${dupm}'" } }).message).toMatch(/dump/);
});

const lesson = (name) => readFileSync(`scenarios/lessons/${name}.yaml`, "utf8");
const momentOf = (text, name) => recordingOf(text).moments.findIndex(({ point }) => point?.name === name);

test.each([
  ["05-crash-mid-load", "dump.event"],
  ["05-crash-mid-load", "load.event"],
])("%s goes on unchanged after a crash at %s", (name, point) => {
  const { recording } = perform(lesson(name), { kind: "crash", at: momentOf(lesson(name), point) });
  expect(recording.amendments).toEqual([]);
  expect(recording.steps).toHaveLength(recordingOf(lesson(name)).steps.length + 1);
});

test("the statements after a crashed one still run, and a write is not tried again", () => {
  const text =
    "steps: [{ sql: CREATE TABLE t (id INT) }, { sql: INSERT INTO t VALUES (1); INSERT INTO t VALUES (2); SELECT * FROM t }]";
  const at = recordingOf(text).moments.findIndex(({ point, step }) => point && step === 1);
  expect(perform(text, { kind: "crash", at }).recording.steps.at(-1).result.rows).toEqual([["2"]]);
});

test("a load that was paused is tried again after a kill, and after a crash when it has gone on", () => {
  const text = lesson("03-incremental");
  const paused = perform(text, {
    kind: "sql",
    cluster: "replica",
    sql: "SELECT 1",
    at: momentOf(text, "load.commit-txn"),
  });
  for (const action of [
    { kind: "kill", name: "paused1", at: paused.at },
    { kind: "crash", at: paused.at + 1 },
  ]) {
    const { recording, notice } = perform(paused.text, action);
    expect([notice, recording.amendments]).toEqual(["A later step tries the statement again.", []]);
  }
});

test("a statement that Hive fails is kept with its error, and a typing mistake is refused", () => {
  const userAction = { kind: "sql", cluster: "source", at: 0 };
  expect(perform(MANUAL, { ...userAction, sql: "SELECT * FROM nowhere" }).recording.steps[0].error).toMatch(
    /not found/,
  );
  expect(answer({ text: MANUAL, userAction: { ...userAction, sql: "SELEC 1" } })).toMatchObject({ kind: "refused" });
  const refusal = answer({ text: MANUAL, userAction: { kind: "advance", duration: "soon", at: 0 } });
  expect(refusal).toMatchObject({ kind: "refused", message: expect.stringMatching(/duration/i) });
});

const repeated = (count) =>
  `steps: [{ sql: CREATE TABLE t (id INT) }, { repeat: ${count}, steps: [{ sql: INSERT INTO t VALUES (1) }] }]`;

test("inside a repeat, HiveQL waits for its end", () => {
  const at = recordingOf(repeated(2)).moments.findLastIndex(({ point }) => point);
  const { notice } = perform(repeated(2), { kind: "sql", cluster: "source", sql: "SELECT 1", at });
  expect(notice).toMatch(/after the repeat/);
});

test("a crash writes out the repeats around its statement, unless they are too long", () => {
  const text = `steps:
  - { sql: "CREATE TABLE t (id INT, s STRING)", on: replica }
  - repeat: 2
    on: replica
    steps:
      - sql: INSERT INTO t VALUES (\${i}0, '$\${i}')
      - { repeat: "\${i}", steps: [{ sql: "INSERT INTO t VALUES (\${i}, NULL)" }] }
  - { sql: SELECT * FROM t, on: replica }
`;
  const before = recordingOf(text);
  const at = before.moments.findLastIndex(
    ({ point }, at) => point?.name === "txn.commit" && at < before.steps.at(-1).first,
  );
  const { recording, notice, at: death } = perform(text, { kind: "crash", at });
  expect(notice).toBe("The repeat was written out, so that one round can fail.");
  expect(pointsUpTo(recording, death)).toEqual(pointsUpTo(before, at));
  expect(recording.steps.at(-1).result.rows.map(String)).toEqual(["10,${i}", "1,", "20,${i}", "1,"]);

  const first = recordingOf(repeated(101)).moments.findIndex(({ point, step }) => point && step > 1);
  expect(answer({ text: repeated(101), userAction: { kind: "crash", at: first } }).message).toMatch(
    /one round of a repeat/,
  );
});

test("a lesson survives an action that keeps its invariant from breaking", () => {
  const text = lesson("06-aborted-replayed-transaction");
  const at = recordingOf(text).steps.find((step) => step.text.includes("as job")).last;
  expect(perform(text, { kind: "kill", name: "job", at }).recording.amendments).not.toEqual([]);
});
