// Sweeps of small programs, played in this thread. Most tests name one case, to be quick.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { playCase } from "../../src/driver-sweep/play-case.js";
import { runProgram } from "../../src/driver-sweep/program.js";
import { replayFile, sweepProgram } from "../../src/driver-sweep/sweep.js";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../src/scenario/run/scenario-runner.js";
import { Budget, LimitError } from "../../src/sim/budget.js";
import { scratchFolder } from "../server/harness.js";
import { expectEnded, hanging, ONE_CYCLE, program, SALES } from "./fixtures.js";
import { run as runInThread } from "./program.cjs";

beforeAll(() => loadEngine());

function run(given, variables) {
  const { command } = given;
  return command.startsWith(program())
    ? runInThread(variables, command.split(" "))
    : runProgram(given, variables, new AbortController().signal);
}

/** Several tests need the same run without a fault. */
const plays = new Map();

async function sweep(text, command, { timeoutMs = 60_000, ...options } = {}) {
  const { scenario, problems } = readScenario(text, { hive: "hdp-3.1.5" });
  expect(problems).toEqual([]);
  const folder = scratchFolder();
  const play = (task) => {
    const key = JSON.stringify([text, task]);
    if (!plays.has(key)) plays.set(key, playCase(task, folder, run));
    return plays.get(key);
  };
  const swept = await sweepProgram(scenario, { program: { command, timeoutMs }, play, workers: 2, ...options });
  expect(swept.run.failures).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
  const played = swept.cases[0] ?? swept.baseline;
  const replay = () => runScenario(readScenario(replayFile(scenario, played)).scenario);
  return { ...swept, played, finding: played?.verdict.finding, replay };
}

test("a correct program passes a sample of cases", async () => {
  const { cases, possible } = await sweep(SALES, program(), { sample: 4 });
  expect(cases.map(({ verdict }) => verdict.status)).toEqual(Array(4).fill("passed"));
  expect(possible).toBeGreaterThan(200);
});

test("a limit that stops the comparison after the program is no pass", async () => {
  const { scenario } = readScenario(ONE_CYCLE, { hive: "hdp-3.1.5" });
  const fillsTheHeap = async (...args) => {
    const ended = await run(...args);
    const spy = vi.spyOn(Budget.prototype, "hold").mockImplementation(() => {
      throw new LimitError("Too much.");
    });
    onTestFinished(() => spy.mockRestore());
    return ended;
  };
  const play = (task) => playCase(task, scratchFolder(), fillsTheHeap);
  const options = { program: { command: program(), timeoutMs: 60_000 }, play, workers: 1, sample: 1 };
  expect(await sweepProgram(scenario, options)).toMatchObject({ problems: [{ message: "Too much." }], cases: [] });
});

test("the cases are the same, and in the same order, for any number of workers", async () => {
  const casesWith = async (workers) => {
    plays.clear();
    const { cases } = await sweep(ONE_CYCLE, program("swallows-errors"), { sample: 4, workers });
    return cases.map(({ hit, kind, verdict, story }) => ({ hit, kind, verdict, attempts: story?.attempts }));
  };
  expect(await casesWith(4)).toEqual(await casesWith(1));
});

test("a correct program passes that speaks Hive 4's protocol", async () => {
  const text = `clusters: { source: { version: hive-4.0 }, replica: { version: hive-4.0 } }\n${ONE_CYCLE}`;
  const { cases, replay } = await sweep(text, program("hive-4"), { only: "1:dump.table:1:error" });
  expect(cases).toMatchObject([{ verdict: { status: "passed" } }]);
  expect(replay().failures).toEqual([]);
});

test.each([
  ["forgets-bootstrap", "1:load.checkpoint:2:crash", "REPL LOAD keeps failing with error 20017", "20017"],
  ["own-bookmark", "2:load.copy-file:1:crash", /^The invariant .* is violated$/, "is violated"],
  ["reloads-bootstrap", "1:server.reply:3:lost-reply", /^REPL LOAD keeps failing .* already done/, "already done"],
  ["swallows-errors", "2:dump.event:1:error", /^The program exits with 0, but/, "that it should lack"],
])("a program that %s fails %s, which a correct one passes", async (flaw, only, cause, replayed) => {
  const { played, finding, replay } = await sweep(SALES, program(flaw), { only });
  expect(finding.cause).toMatch(cause);
  expect(played.isHivesFault).toBe(false);
  expect(replay().failures[0].message).toContain(replayed);

  const correct = await sweep(SALES, program(), { only });
  expect(correct.cases).toMatchObject([{ verdict: { status: "passed" } }]);
  expect(correct.replay().failures).toEqual([]);
});

test("a program that leaves the external bootstrap switch on fails without a fault", async () => {
  const { cases, finding, replay } = await sweep(SALES, program("switch-left-on"), { sample: 1 });
  expect(cases).toEqual([]);
  expect(finding.message).toMatch(/^converges is violated in sales.clicks/);
  expect(replay().failures[0].message).toBe(finding.message);
});

test("a violation is Hive's fault if hivesim's own policy meets it too", async () => {
  const { played, finding } = await sweep(SALES, program(), { only: "2:load.stamp:13:crash" });
  expect(finding.kind).toBe("invariant");
  expect(played.isHivesFault).toBe(true);
  expect(played.story.quirks).toContain("repeated-commit-deletes-deltas");
});

test.each([
  ["checks-the-copy", "1:query.read:1:crash", "no-leaked-txns", "  - advance: 1h\n  - replicate: p"],
  ["heartbeat", "1:write.log:1:crash", "converges", ""],
  ["polls", "1:dump.finish:2:crash", "no-leaked-txns", ""],
])(
  "so is one that a correct program (%s) meets by a statement or a wait of its own",
  async (habit, only, name, rest) => {
    const { played, finding } = await sweep(ONE_CYCLE + rest, program(habit), { only });
    expect(finding.cause).toBe(`The invariant ${name} is violated`);
    expect(played.isHivesFault).toBe(true);
  },
);

const RENAME = `${ONE_CYCLE}  - sql: ALTER TABLE d.t RENAME TO d.u`;

test("a step that fails after the fault is Hive's fault if it does so with hivesim's own policy", async () => {
  const { played, finding } = await sweep(RENAME, program(), { only: "1:dump.table:1:crash" });
  expect(finding.cause).toBe("The step at line 5 fails");
  expect(played.isHivesFault).toBe(true);
});

test("that does not excuse a program which fails before that step", async () => {
  const { played, finding } = await sweep(RENAME, program("swallows-errors"), { only: "1:dump.table:1:crash" });
  expect(finding.kind).toBe("behind");
  expect(played.isHivesFault).toBe(false);
});

test("a step that fails after the fault only with the program leaves the case unjudged", async () => {
  const text = `${ONE_CYCLE}  - { sql: "SELECT 1 WHERE unix_timestamp() < unix_timestamp('2020-01-01 00:00:20')", save: early }`;
  const { played } = await sweep(text, program(), { only: "1:server.reply:2:lost-reply" });
  expect(played.verdict).toEqual({ status: "unjudged", reason: expect.stringMatching(/^the step at line 5 fails/) });
});

test.each([
  ["does nothing", "true", "After cycle 1, in sales on replica: the database does not exist."],
  ["replicates only once", program("runs-once"), /^After cycle 2, in sales on replica: clicks .*; orders /],
])("a program that %s fails, although it exits with 0", async (_, command, message) => {
  const { finding, replay } = await sweep(SALES, command, { sample: 1 });
  expect(finding.message).toMatch(message);
  expect(replay().failures).toHaveLength(1);
});

test("a replica may lack what the policy leaves out, and nothing else", async () => {
  const withoutExternal = program("no-external");
  const only = "1:dump.finish:1:error";
  const excused = await sweep(SALES.replace("external-tables: true", "external-tables: false"), withoutExternal, {
    only,
  });
  expect(excused.cases).toMatchObject([{ verdict: { status: "passed" } }]);
  expect((await sweep(SALES, withoutExternal, { only })).finding.message).toMatch(/clicks is missing/);
});

test.each([[[]], [["async"]], [["polls"]]])(
  "the clock jumps while a program %j waits for a crashed dump",
  async (manner) => {
    const text = ONE_CYCLE.replace("database: d", "database: d, retry-delay: 1s");
    const { cases, replay } = await sweep(text, program(...manner), { only: "1:dump.table:1:crash" });
    expect(cases).toMatchObject([{ verdict: { status: "passed" } }]);
    const polls = cases[0].story.attempts[1].statements.filter(({ sql }) => sql === "SHOW TRANSACTIONS");
    expect(polls.length > 3).toBe(manner.includes("polls"));
    const { failures, virtualMs } = replay();
    expect(failures).toEqual([]);
    expect(virtualMs).toBeGreaterThanOrEqual(300_000);
  },
);

test("the program gets its addresses, and a state folder that lasts through a case's retries", async () => {
  const log = join(scratchFolder(), "log");
  const text = `clusters: { a: {}, b: {}, c: {} }\n${ONE_CYCLE.replace("database: d", "database: d, to: c, into: e, retries: 2")}`;
  const command = `echo x >> "$HIVESIM_STATE_DIR/runs"; env | grep ^HIVESIM_ > ${log}; wc -l < "$HIVESIM_STATE_DIR/runs"; exit 7`;
  const { played, finding } = await sweep(text, command);
  expect(finding.kind).toBe("no-start");
  expect(played.story.attempts.map(({ exit, output }) => [exit, Number(output)])).toEqual([1, 2, 3].map((n) => [7, n]));

  const lines = readFileSync(log, "utf8").trim().split("\n");
  const variables = Object.fromEntries(lines.map((line) => line.replace("HIVESIM_", "").split("=")));
  const side = (name) => ({
    [`${name}_HOST`]: "127.0.0.1",
    [`${name}_JDBC`]: `jdbc:hive2://127.0.0.1:${variables[`${name}_PORT`]}/default`,
  });
  expect(variables).toMatchObject({ ...side("SOURCE"), ...side("TARGET"), DATABASE: "d", TARGET_DATABASE: "e" });
  expect(existsSync(variables.STATE_DIR)).toBe(false);
});

test("with no retries, only the attempt that met the fault is made again", async () => {
  const text = ONE_CYCLE.replace("database: d", "database: d, to: replica, into: e, retries: 0");
  const { played } = await sweep(text, program("forgets-bootstrap"), { only: "1:load.checkpoint:1:crash" });
  expect(played.story.attempts).toMatchObject([
    { number: 1, statements: expect.arrayContaining([expect.objectContaining({ wasHit: true })]) },
    { number: 2, output: expect.stringMatching(/20017.*on port \$HIVESIM_TARGET_PORT/) },
  ]);
});

test("the scenario's own faults, outages and expectations apply to the program", async () => {
  const text = `${ONE_CYCLE.replace("database: d", "database: d, retries: 1")}
  - { runs: p, count: 1 }
  - sql: INSERT INTO d.t VALUES (2)
  - stop: replica
  - { replicate: p, error: true }
  - start: replica
  - { replicate: p, fault: load.copy-file }
  - { sql: SELECT * FROM d.t, on: replica, rows: [1, 2] }`;
  const { played } = await sweep(text, program(), { only: "1:dump.finish:2:error" });
  expect(played.verdict.status).toBe("passed");
  const exits = played.story.attempts.map(({ cycle, exit }) => `${cycle}: ${exit}`);
  expect(exits).toEqual(["1: 1", "1: 0", "2: 1", "2: 1", "3: 1", "3: 0"]);
});

test("the sweep's fault leaves the scenario's own fault its retry", async () => {
  const text = ONE_CYCLE.replace("database: d", "database: d, retries: 1").replace(
    "replicate: p",
    "{ replicate: p, fault: load.copy-file }",
  );
  const { played } = await sweep(text, program(), { only: "1:server.reply:1:lost-reply" });
  expect(played.verdict.status).toBe("passed");
  expect(played.story.attempts.map(({ exit }) => exit)).toEqual([1, 1, 0]);
});

test("a program that retries by itself may get through a cycle that the policy fails", async () => {
  const text = `steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT); CREATE EXTERNAL TABLE d.left_out (id INT)
  - { policy: p, database: d, retries: 0 }
  - { replicate: p, fault: load.table, error: true }
  - replicate: p`;
  const { baseline } = await sweep(text, program("tries-twice", "no-external"), { sample: 0 });
  expect(baseline.verdict).toEqual({ status: "passed" });
});

test("a program that empties a table of the source fails, although the replica matches. One that adds a row passes", async () => {
  const only = "1:load.copy-file:1:crash";
  const { played, finding, replay } = await sweep(ONE_CYCLE, program("cleans-the-source"), { only });
  expect(finding.message).toBe("After cycle 1, in d on source: t has 0 rows of 1.");
  expect(played.isHivesFault).toBe(false);
  expect(replay().failures).toMatchObject([{ kind: "expectation" }]);
  expect((await sweep(ONE_CYCLE, program("heartbeat"), { only })).played.verdict).toEqual({ status: "passed" });
});

const SCHEDULED = `steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT)
  - { policy: p, database: d, every: 1h }
  - advance: 90m
  - sql: INSERT INTO d.t VALUES (1)
  - suspend: p
  - advance: 2h
  - { replicate: p, error: skipped }
  - { sql: SELECT * FROM d.t, on: replica, rows: [] }
  - resume: p
  - advance: 100m
  - { runs: p, count: 3 }
  - { sql: SELECT * FROM d.t, on: replica, rows: [1] }`;

test("the program runs whenever a scheduled policy would, and not while it is suspended", async () => {
  const { played, replay } = await sweep(SCHEDULED, program(), { only: "2:server.reply:1:lost-reply" });
  expect(played.verdict.status).toBe("passed");
  expect(played.cycle.line).toBe(11);
  const marks = played.story.steps.flatMap(({ advance, note }) => advance ?? /^Cycle \d, attempt 1/.exec(note) ?? []);
  const cycle = (number) => `Cycle ${number}, attempt 1`;
  expect(marks).toEqual(["1h", cycle(1), "30m", "2h", "30m", cycle(2), "30s", "1h", cycle(3), "10m"]);
  expect(replay().failures).toEqual([]);
  expect((await sweep(SCHEDULED, program("runs-once"))).finding.message).toMatch(/^After cycle 2/);
});

test("a scenario that needs a scheduled run to go on beside its steps is refused", async () => {
  const text = `steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT)
  - { policy: p, database: d, every: 1h }
  - stop: replica
  - advance: 1h10s
  - start: replica
  - advance: 1m
  - { sql: SHOW TABLES IN d, on: replica, rows: [t] }`;
  const { problems } = await sweep(text, "true");
  expect(problems).toMatchObject([{ line: 8, message: expect.stringContaining("runs between the steps") }]);
});

test("a program that hangs is ended with its children", async () => {
  const folder = scratchFolder();
  const { finding } = await sweep(ONE_CYCLE, hanging(folder), { timeoutMs: 2000 });
  expect(finding.cause).toBe("The program hangs");
  expectEnded(folder);
});

test("so is a child that a program leaves running. It has no input, and the end of its output is kept", async () => {
  const folder = scratchFolder();
  const { played } = await sweep(ONE_CYCLE, `sleep 600 & echo $! > ${folder}/pids; cat; seq 500000`);
  expect(played.story.attempts).toMatchObject([{ exit: 0, output: expect.stringMatching(/^.{7993}500000\n$/s) }]);
  expectEnded(folder);
});

test("a case that the program does not have is refused", async () => {
  const { problems } = await sweep(ONE_CYCLE, program(), { only: "9:load.table:1:crash" });
  expect(problems).toEqual([{ message: expect.stringContaining("has no case 9:load.table:1:crash") }]);
});

test("a program that keeps state elsewhere is told so", async () => {
  const marker = join(scratchFolder(), "done");
  const { finding } = await sweep(ONE_CYCLE, `test -e ${marker} || { ${program()}; touch ${marker}; }`, { sample: 1 });
  expect(finding.cause).toContain("outside HIVESIM_STATE_DIR");
});

test.each([
  ["database: d", "database: d, max-events: 50", 3, 'Leave "max-events" out'],
  ["replicate: p", "{ replicate: p, as: job }", 4, 'Leave "as" out'],
  ["replicate: p", "advance: 1h", 1, "No policy runs here"],
])("a scenario that changes %s to %s is refused", async (from, to, line, message) => {
  const { problems, baseline } = await sweep(ONE_CYCLE.replace(from, to), "true");
  expect(problems).toMatchObject([{ line, message: expect.stringContaining(message) }]);
  expect(baseline).toBeUndefined();
});
