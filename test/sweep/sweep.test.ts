import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { sweep as sweepCommand } from "../../src/cli/commands/sweep.js";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { InvariantChecker } from "../../src/invariants/checks/checker.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../src/scenario/run/scenario-runner.js";
import { judgeCase } from "../../src/sweep/judge-case.js";
import { caseFile, planSweep } from "../../src/sweep/sweep.js";
import { tally } from "../../src/sweep/tally.js";
import { plainTables, SOURCE, sweepScenario } from "./harness.js";

beforeAll(() => loadEngine());

const byHand = (header = "") => `${header}
steps:${SOURCE}
  - { sql: REPL DUMP d, save: dump }
  - { sql: "REPL LOAD d FROM '\${dump}'", on: replica }
  - repeat: 2
    steps:
      - { sql: "INSERT INTO d.t VALUES (\${i}); REPL DUMP d FROM \${dump.last_repl_id}", save: dump }
      - { sql: "REPL LOAD d FROM '\${dump}'", on: replica }`;

const STAMPS_FIRST = plainTables(true);
const CRASH_IN_COPY = { only: ({ hit, kind }) => hit.point === "load.copy-file" && kind === "crash" };

function sweep(text, options) {
  const { scenario, problems } = readScenario(text);
  expect(problems).toEqual([]);
  const swept = sweepScenario(scenario, options);
  expect(swept.run.failures).toEqual([]);
  return { scenario, ...swept };
}

function expectAllPassed({ cases }) {
  expect(cases.find(({ verdict }) => verdict.status !== "passed")).toBeUndefined();
  expect(cases.length).toBeGreaterThan(10);
}

test("it finds nothing in a sound load, in any round of a repeat", () => {
  const swept = sweep(byHand());
  expectAllPassed(swept);
  const copies = swept.cases.filter(({ hit }) => hit.point === "load.commit-txn");
  expect(copies.map(({ iteration, kind }) => `${iteration} ${kind}`)).toEqual([
    "1 crash",
    "1 error",
    "2 crash",
    "2 error",
  ]);
});

test("it catches HIVE-16990, and each failing case fails from its file for the same reason", () => {
  const { scenario, cases } = sweep(byHand(STAMPS_FIRST));
  const failing = cases.filter(({ verdict }) => verdict.status === "failed");
  expect(failing.map(({ hit, kind }) => `${kind} ${hit.point}`)).toContain("crash load.copy-file");
  for (const swept of failing) {
    const { failures } = runScenario(readScenario(caseFile(scenario, swept)).scenario);
    expect(swept.verdict.failure.message).toContain(failures[0].message);
  }
});

test("it finds nothing in that scenario without the quirk", () => {
  expectAllPassed(sweep(byHand(plainTables(false))));
});

test("a lost file shows in the final tables, even if the invariants miss it", () => {
  const blind = vi.spyOn(InvariantChecker.prototype, "afterStep").mockReturnValue([]);
  onTestFinished(() => blind.mockRestore());
  const { scenario, cases } = sweep(
    `${STAMPS_FIRST}\nsteps:${SOURCE}
  - { sql: REPL DUMP d, save: dump }
  - { sql: "REPL LOAD d FROM '\${dump}'", on: replica }
  - { sql: "INSERT INTO d.t VALUES (1); REPL DUMP d FROM \${dump.last_repl_id}", save: dump }
  - { sql: INSERT INTO d.t VALUES (2) }
  - { sql: "REPL LOAD d FROM '\${dump}'", on: replica }`,
    CRASH_IN_COPY,
  );
  const [swept] = cases;
  expect(swept.verdict.failure).toMatchObject({ kind: "expectation", rows: { missing: [["1"]] } });
  const { failures } = runScenario(readScenario(caseFile(scenario, swept)).scenario);
  expect(failures).toMatchObject([{ kind: "expectation", rows: { missing: [["1"]] } }]);
});

test("it catches HIVE-16990 in a scheduled run", () => {
  const { cases } = sweep(
    `${STAMPS_FIRST}\nsteps:${SOURCE}
  - { policy: p, database: d, every: 1h }
  - { replicate: p }
  - { sql: INSERT INTO d.t VALUES (1) }
  - { advance: 1h }
  - { sql: INSERT INTO d.t VALUES (2) }`,
    CRASH_IN_COPY,
  );
  expect(tally(cases).failed).toBeGreaterThan(0);
});

test("a run that is still retrying when the scenario ends raises no alarm", () => {
  expectAllPassed(
    sweep(`steps:${SOURCE}
  - { policy: p, database: d, every: 1h }
  - { sql: INSERT INTO d.t VALUES (1) }
  - { advance: 1h }
  - { runs: p, rows: [{ attempts: 1 }] }`),
  );
});

test("nor do background steps, and the scenario's own holds and faults", () => {
  expectAllPassed(
    sweep(`steps:${SOURCE}
  - { sql: CREATE TABLE d.u (id INT); INSERT INTO d.u VALUES (1) }
  - { sql: REPL DUMP d, as: dumping, hold: dump.table }
  - { continue: dumping, save: dump }
  - { sql: "REPL LOAD d FROM '\${dump}'", on: replica, fault: { at: load.table, nth: 2 }, error: true }
  - { sql: "REPL LOAD d FROM '\${dump}'", on: replica, as: loading, hold: load.copy-file }
  - { continue: loading, hold: load.stamp }
  - { continue: loading }`),
  );
});

test("a number that the fault has moved leaves a case unjudged", () => {
  const { cases } = sweep(`steps:${SOURCE}
  - { sql: REPL DUMP d }
  - { sql: REPL DUMP d FROM 1 TO 2 }`);
  const verdicts = new Set(cases.map(({ hit, verdict }) => `step ${hit.stepIndex} ${verdict.status}`));
  expect([...verdicts]).toEqual(["step 1 unjudged", "step 2 passed"]);
});

test("so does a dump's directory that the fault has moved", () => {
  const dumping = `steps:${SOURCE}\n  - { sql: REPL DUMP d }`;
  let dumpDir: unknown;
  runScenario(readScenario(dumping).scenario, { onStep: ({ result }) => (dumpDir = result?.rows[0]?.[0]) });
  const { cases } = sweep(`${dumping}\n  - { sql: "REPL LOAD d FROM '${dumpDir}'", on: replica }`);
  for (const { hit, verdict } of cases)
    expect(verdict.status).toBe(hit.point.startsWith("dump.") ? "unjudged" : "passed");
});

test("a sample is the same every time, and has every point and kind before any twice", () => {
  const { scenario } = readScenario(byHand());
  const names = (options) => planSweep(scenario, options).plans.map(({ hit, kind }) => `${kind} ${hit.point}`);
  const sample = names({ sample: 8 });
  expect(new Set(sample).size).toBe(8);
  expect(names({ sample: 8 })).toEqual(sample);
  expect(names({ sample: 8, seed: 2 })).not.toEqual(sample);
});

test("a second fault comes after the first, also in its retry, and a sound load survives both", () => {
  const swept = sweep(byHand(), { faults: 2, sample: 12 });
  expectAllPassed(swept);
  const gaps = swept.cases.flatMap(({ line, later }) => later.map((second) => second.line - line));
  expect(gaps.length).toBeGreaterThan(9);
  expect(gaps).toContain(0);
});

test("a case that only its second fault fails has both in its file", () => {
  const { scenario } = readScenario(byHand(STAMPS_FIRST));
  const { baseline, plans } = planSweep(scenario, { faults: 2 });
  let swept: ReturnType<typeof judgeCase> | undefined;
  for (const plan of plans.filter(({ hit }) => hit.point === "load.event")) {
    swept = judgeCase(baseline, plan);
    if (swept.verdict.status === "failed") break;
  }
  const replay = readScenario(caseFile(scenario, swept)).scenario;
  expect(replay.name).toMatch(/, and then an? (crash|error) at load\./);
  const faults = [];
  const { failures } = runScenario(replay, { onTrace: (event) => event.type === "fault" && faults.push(event.point) });
  expect(faults).toEqual([swept.hit.point, swept.later[0].hit.point]);
  expect(swept.verdict.failure.message).toContain(failures[0].message);
});

test("the command writes failing cases out, and reports them in JSON", async () => {
  const folder = mkdtempSync(join(tmpdir(), "hivesim-"));
  let output = "";
  const write = vi.spyOn(process.stdout, "write").mockImplementation((text) => {
    output += text;
    return true;
  });
  try {
    writeFileSync(join(folder, "load.yaml"), byHand(STAMPS_FIRST));
    const out = join(folder, "out");
    expect(await sweepCommand([folder], { reporter: "json", out, sample: 40, workers: 1 })).toBe(1);
    const { summary, scenarios } = JSON.parse(output);
    expect(summary).toMatchObject({ cases: 40, failed: scenarios[0].failures.length });
    const files = scenarios[0].failures.flatMap(({ file }) => file ?? []).sort();
    expect(readdirSync(out).map((name) => join(out, name))).toEqual(files);
  } finally {
    write.mockRestore();
    rmSync(folder, { recursive: true });
  }
});

test("on Hive 4 a bootstrap that cannot be acknowledged fails its case, which names the quirk", () => {
  const { cases } = sweep(`clusters:
  source: { version: hive-4.0 }
  replica: { version: hive-4.0, conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl" } }
steps:
  - sql: CREATE DATABASE d; REPL DUMP d
  - { sql: REPL LOAD d INTO d, on: replica }`);
  const failing = cases.filter(({ verdict }) => verdict.status !== "passed");
  expect(failing.map(({ hit, kind }) => `${kind} ${hit.point}`)).toEqual([
    "crash load.acknowledge",
    "error load.acknowledge",
  ]);
  for (const { verdict } of failing)
    expect(verdict.failure.message).toMatch(
      /^progress .* already done.*\nQuirk unacknowledged-bootstrap-is-stuck acted/,
    );
});

test("scheduled dumps and loads catch up after a fault, so a lasting failure of theirs is found", () => {
  const scheduled = (isStuck) => `clusters:
  source: { version: hive-4.0 }
  replica:
    version: hive-4.0
    conf: { hive.repl.rootdir: "hdfs://source:8020/apps/hive/repl", hive.repl.include.external.tables: false }
    quirks: { unacknowledged-bootstrap-is-stuck: ${isStuck} }
steps:${SOURCE}
  - sql: CREATE SCHEDULED QUERY dumper EVERY DAY AT '1:00' AS REPL DUMP d
  - { sql: CREATE SCHEDULED QUERY loader EVERY DAY AT '2:00' AS REPL LOAD d INTO d, on: replica }
  - advance: 3h
  - sql: INSERT INTO d.t VALUES (1)
  - advance: 1d`;
  expectAllPassed(sweep(scheduled(false), { sample: 24 }));
  const failing = sweep(scheduled(true)).cases.filter(({ verdict }) => verdict.status === "failed");
  expect(new Set(failing.map(({ hit }) => hit.point))).toEqual(new Set(["load.acknowledge"]));
});
