import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../../src/scenario/run/scenario-runner.js";
import { StepRunner } from "../../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

function failuresOf(text, options?) {
  const { scenario, problems } = readScenario(text);
  expect(problems).toEqual([]);
  return runScenario(scenario, options).failures.map(({ line, message }) => `${line}: ${message}`);
}

/** The first of the steps is on line 3. */
const withTable = (...steps) => ["steps:", "sql: CREATE TABLE t (id INT)", ...steps].join("\n  - ");
const HELD = "{ sql: INSERT INTO t VALUES (1), as: etl, hold: txn.commit }";
const count = (n) => `{ sql: SELECT * FROM t, count: ${n} }`;
const state = (expected) => `{ status: etl, rows: [${expected}] }`;

test.each([
  ["a held step goes on", [HELD, state("held"), count(0), "continue: etl", state("done"), count(1)]],
  ["a killed step needs no continue", [HELD, "kill: etl", state("failed"), count(0)]],
  ["nor does one that dies with its cluster", [HELD, "stop: source", "start: source", count(0)]],
  ["a held step names its transaction", [HELD, "sql: ABORT TRANSACTIONS ${etl.txn}", "{ continue: etl, error: true }"]],
  ["a fault can hit a step where it is held", [HELD, "{ continue: etl, fault: txn.commit, error: crashed }"]],
  ["a lone fault waits", ["fault: txn.commit", "{ sql: INSERT INTO t VALUES (1), error: true }", count(0)]],
  ["a background step keeps its USE", ["{ sql: CREATE DATABASE d; USE d, as: etl }", count(0)]],
  [
    "a step goes from hold to hold",
    [
      "{ sql: INSERT INTO t VALUES (1); SELECT * FROM t, as: etl, hold: txn.commit }",
      "{ continue: etl, hold: query.read }",
      state("held"),
      "{ continue: etl, rows: [1] }",
    ],
  ],
  [
    "a repeat counts from 1, and passes its cluster on",
    [
      '{ repeat: 2, on: replica, steps: [{ repeat: 3, steps: [{ note: x }] }, { put: "/d/${i}", text: "a\\nb\\n" }] }',
      "{ ls: /d, cluster: replica, rows: [1, 2] }",
      "{ cat: hdfs://replica:8020/d/2, rows: [a, b] }",
    ],
  ],
  [
    "a saved value is not expanded again, and NULL stays NULL",
    [
      "{ metastore: \"SELECT '$${x}' AS a, NULL AS b\", save: s }",
      '{ metastore: "SELECT \'${s}\', ${s.B}", rows: [["$${x}", "${s.b}"]] }',
    ],
  ],
  [
    "the network can be cut",
    [
      "disconnect: [source, replica]",
      "{ ls: hdfs://replica:8020/, error: No route }",
      "reconnect: [replica, source]",
      "ls: hdfs://replica:8020/",
    ],
  ],
])("%s", (_, steps) => {
  expect(failuresOf(withTable(...steps))).toEqual([]);
});

test.each([
  [["sql: |\n      SELECT 1;\n\n      SELECT * FROM missing;\n      SELECT 2"], /^6: .*missing/],
  [["{ sql: SELECT 1, error: true }"], /^3: Expected a failure, but the step succeeded/],
  [["{ sql: SELEC 1, error: true }"], /^3: .*accepts no syntax error/],
  [["{ sql: SELECT 1, fault: load.table }"], /^3: The fault at load.table was never reached/],
  [["{ sql: SELECT 1, as: etl, hold: load.table }"], /^3: The hold at load.table was never reached/],
  [["{ sql: SELECT 1, as: etl, hold: compact.write }", "note: x"], /^3: The hold at compact.write was never/],
  [["{ sql: INSERT INTO t VALUES (1), fault: { at: txn.commit, nth: 2 } }"], /passed 1 time/],
  [["fault: load.table", "note: x"], /^3: The fault at load.table was never reached/],
  [["{ sql: SELECT * FROM missing, as: etl }", "kill: etl"], /^3: etl failed, and no "continue"/],
  [[HELD, HELD], /^4: "etl" is still held/],
  [["{ sql: SELECT * FROM t, save: s }"], /^3: There is no row to save/],
  [["{ sql: SELECT 1 AS one, save: s }", '{ sql: "SELECT ${s.onee}", error: true }'], /^4: .*Did you mean "one"/],
])("%j fails", (steps, expected) => {
  expect(failuresOf(withTable(...steps))).toEqual([expect.stringMatching(expected)]);
});

test("a failure in a sql-file names its line there", () => {
  const readFile = () => "SELECT 1;\nSELECT '${kept}' FROM missing;";
  expect(failuresOf(withTable("sql-file: a.sql"), { readFile })).toEqual([expect.stringMatching(/^3: a.sql:2: /)]);
});

describe("a runner that is given plain steps", () => {
  const start = () => {
    const runner = new StepRunner({ clusters: [{ name: "a" }] });
    onTestFinished(() => runner.close());
    return runner;
  };

  test("refuses a bad one whole, and goes on", () => {
    const runner = start();
    expect(runner.execute({ repeat: 2, steps: [{ advance: "1h" }, { advnce: "1h" }] }).failures).toMatchObject([
      { kind: "mistake", path: ["steps", 0, "steps", 1, "advnce"] },
    ]);
    expect(runner.execute(null).failures).toHaveLength(1);
    expect(runner.execute({ "sql-file": "a.sql" }).failures[0].message).toContain("cannot be read here");
    expect(runner.execute({ advance: "2s", note: undefined })).toMatchObject({ atMs: 2000, failures: [] });
  });

  test("holds a scheduled process during advance, and the clock with it", () => {
    const runner = start();
    const { sim } = runner.world;
    function* work() {
      yield { kind: "sleep", durationMs: 1000, waitsFor: "its turn" };
      yield { kind: "point", name: "load.event" };
    }
    const daemon = sim.spawn(work(), { name: "daemon", host: "a", daemon: true });
    expect(runner.execute({ advance: "1m", as: "time", hold: "load.event" }).atMs).toBe(1000);
    expect(daemon.state).toBe("held");
    expect(runner.execute({ continue: "time" })).toMatchObject({ atMs: 60_000, failures: [] });
    expect(daemon.state).toBe("done");
  });

  test("holds the compactor after the statement that asked for it has ended", () => {
    const runner = start();
    runner.execute({ sql: "SELECT 1", as: "compaction", hold: "compact.write" });
    const work = [{ kind: "point", name: "compact.write" }].values();
    const worker = runner.world.sim.spawn(work, { name: "worker", host: "a", daemon: true });
    runner.execute({ advance: "1m" });
    expect(runner.execute({ status: "compaction" }).result.rows).toEqual([["held"]]);
    runner.execute({ continue: "compaction" });
    expect(worker.state).toBe("done");
    expect(runner.finish()).toEqual([]);
  });

  test("throws a bug, whatever error is expected", () => {
    const runner = start();
    runner.world.cluster("a").hdfs.list = () => undefined;
    expect(() => runner.execute({ ls: "/", error: true })).toThrow(TypeError);
  });
});

describe("with converges violated from the second of three steps on", () => {
  const checker = () => {
    let steps = 0;
    return { afterStep: () => (++steps >= 2 ? [{ invariant: "converges", table: "t", message: "It differs." }] : []) };
  };
  test.each([
    ["name: x", 0, "4: converges is violated in t: It differs."],
    ["ignores: [readable]", 0, "4: converges is violated"],
    ["ignores: [converges]", 0, undefined],
    ["ignores: all", 0, undefined],
    ["breaks: [converges]", 0, undefined],
    ["breaks: [converges, readable]", 0, "1: Expected the scenario to break readable"],
    ["name: x", 1, "3: Expected this step to break converges, but it held"],
    ["name: x", 2, undefined],
    ["ignores: all", 3, "4: converges is violated"],
    ["ignores: [converges]", 3, "5: Expected this step to break converges, but an earlier one did"],
  ])("%s, and breaks on step %i", (header, breaking, expected) => {
    const steps = [1, 2, 3].map((n) => `  - { note: x${n === breaking ? ", breaks: [converges]" : ""} }`);
    const failures = failuresOf([header, "steps:", ...steps].join("\n"), { checker });
    expect(failures).toEqual(expected ? [expect.stringContaining(expected)] : []);
  });
});
