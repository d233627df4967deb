import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { answer } from "../../src/ui/engine/answer.js";
import { checkTables } from "../../src/ui/engine/check-tables.js";

beforeAll(() => loadEngine());

function onVersion(text, version) {
  const reply = answer({ text, version });
  expect(reply.message).toBeUndefined();
  const run = JSON.parse(reply.json);
  expect(run.failures).toEqual([]);
  return { ...run, ...run.comparison, text: reply.text };
}

const lesson = (name) => readFileSync(`scenarios/lessons/${name}.yaml`, "utf8");

test("a run does not part from itself", () => {
  expect(onVersion(lesson("05-crash-mid-load"), "hdp-3.1")).toMatchObject({ asWritten: "hdp-3.1", partings: [] });
});

test("runs part at a table when it starts to differ, and at each answer that does", () => {
  const { partings, text } = onVersion(
    `clusters:
  source: &old { version: hdp-2.6.5, conf: { hive.txn.timeout: "007" } }
  replica: *old
steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT) CLUSTERED BY (id) INTO 1 BUCKETS STORED AS ORC
      TBLPROPERTIES ('transactional' = 'true')
  - { policy: dr, database: d }
  - replicate: dr
  - sql: SELECT 1
  - { sql: SHOW TABLES IN d, on: replica, rows: [] }
`,
    "hdp-3.1.5",
  );
  expect(partings).toEqual([
    { step: 2, differences: [{ subject: "d.t on replica", asWritten: "does not exist", here: "full-acid, 0 rows" }] },
    { step: 4, differences: [{ subject: "The step", asWritten: "gives 0 rows", here: "gives 1 row: (t)" }] },
  ]);
  expect(text.match(/007/g)).toHaveLength(2);
});

test("a statement that the other version cannot parse fails there, and the run goes on", () => {
  const { partings, steps } = onVersion(lesson("05-crash-mid-load"), "hive-4.0");
  expect(partings.flatMap(({ differences }) => differences.map(({ here }) => here))).toContainEqual(
    expect.stringMatching(/ParseException/),
  );
  expect(steps.at(-1).note).toMatch(/Remember/);
});

test("two failures part only if the step expects the one and not the other", () => {
  const text = `steps: [{ sql: "REPL LOAD d FROM '/nowhere'", error: nowhere }]`;
  expect(onVersion(text, "hive-4.0").partings).toHaveLength(1);
  expect(onVersion(text, "hdp-3.1.5").partings).toEqual([]);
});

test("a scenario with upgrades keeps its start, and is upgraded to the version", () => {
  const { text } = onVersion(lesson("10-upgrade"), "hdp-3.1.5");
  expect(text.match(/(version|to): hdp-[\d.]+/g)).toEqual([
    ...Array(2).fill("version: hdp-2.6.5"),
    ...Array(2).fill("to: hdp-3.1.5"),
  ]);
});

test("pasted DDL gives the page of check, and other text a reason", () => {
  const check = (ddl) => checkTables({ ddl, from: "hdp-3.1.5" });
  expect(check("CREATE EXTERNAL TABLE `web.clicks` (id INT)").html).toMatch(/Not replicated.*web\.clicks/s);
  expect(check("SELECT 1").message).toMatch(/no CREATE TABLE/);
});
