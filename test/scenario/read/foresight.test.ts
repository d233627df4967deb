// Mistakes that would otherwise show late, or never.
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { narrate } from "../../../src/scenario/narration/narrate.js";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../../src/scenario/run/scenario-runner.js";

beforeAll(() => loadEngine());

const problemsOf = (text, options?) =>
  readScenario(text, options).problems.map(({ line, column, message }) => `${line}:${column} ${message}`);
const withConf = (conf) => `clusters: { a: { conf: { ${conf} } }, b: }\nsteps: []`;

test.each([
  [withConf("hive.txn.timout: 1m"), '1:26 Unknown setting "hive.txn.timout". Did you mean "hive.txn.timeout"?'],
  ["steps: [configure: { hive.compactor.initator.on: false }]", 'Did you mean "hive.compactor.initiator.on"?'],
  ["steps: [{ policy: p, database: d, with: { HIVE.repl.rootdir: /a } }]", 'Did you mean "hive.repl.rootdir"?'],
  [withConf("hive.metastore.warehouse.dir: 's3a://x/y'"), "1:56 hive.metastore.warehouse.dir cannot be on s3a://x."],
  [withConf("metastore.warehouse.dir: 'hdfs://b:8020/y'"), "or one on hdfs://a:8020."],
  [withConf("hive.repl.cmrootdir: 'hdfs://ns1/y'"), "or one on hdfs://a:8020 or hdfs://b:8020."],
  ['vars: { a: "${b}", b: x }\nsteps: []', '1:12 Unknown variable "b".'],
  ['vars: { a: "${nope}" }\nsteps: []', '1:12 Unknown variable "nope".'],
  ["steps: [{ diff: d, to: source }]", "1:17 This compares d on source with itself."],
  ["steps: [policy: p]", 'A new policy needs "database".'],
  ["steps: [{ policy: p, database: d, from: replica }]", "into itself"],
  ["clusters: { a: }\nsteps: [{ policy: p, database: d }]", "There is no second cluster"],
  ["steps: [{ policy: p, database: d, exclude: '*_tmp' }]", "Expected a regular expression"],
  ["steps: [{ stream: s, write: [1] }]", "so it needs a table"],
])("%s is refused before anything runs", (text, problem) => {
  expect(problemsOf(text)).toEqual([expect.stringContaining(problem)]);
});

test.each([
  withConf("hive.repl.rootdir: 'hdfs://b/r', hive.metastore.warehouse.dir: 'hdfs://a:8020/w'"),
  "steps: [{ policy: p, database: d }, { policy: p, every: 1h }]",
  "steps: [{ sql: SELECT 1, save: n }, { diff: '${n}', into: 'x${n}', to: source }]",
  "steps: [{ repeat: 1, steps: [{ stream: 's${i}', table: t }] }, { stream: s1, end: close }]",
])("%s is valid", (text) => {
  expect(problemsOf(text)).toEqual([]);
});

test("a sql-file without a statement is refused", () => {
  expect(problemsOf("steps: [sql-file: a.sql]", { readFile: () => "\n" })).toEqual(["1:19 a.sql holds no statement."]);
});

test.each(["hive.exec.schema.evolution", "hive.mapred.mode", "hive.metastore.disallow.incompatible.col.type.changes"])(
  "%s has an effect, and so gets no notice",
  (key) => {
    expect(readScenario(`steps: [configure: { ${key}: "false" }]`).scenario?.notices).toEqual([]);
  },
);

test("settings without effect get one notice each", () => {
  const { scenario } = readScenario(`
clusters: { a: { conf: { tez.queue.name: etl, hive.msck.path.validation: skip } } }
steps:
  - configure: { tez.queue.name: dr, hive.txn.timeout: 1m }
  - sql: REPL DUMP d WITH ('hive.repl.include.external.table'='true', 'hive.repl.rootdir'='/r')`);
  expect(scenario?.notices).toEqual([
    "The setting tez.queue.name has no effect here.",
    "The setting hive.repl.include.external.table has no effect here. Did you mean hive.repl.include.external.tables?",
  ]);
});

test("SET refuses a misspelt setting, and takes one that is only not emulated", () => {
  const { scenario } = readScenario(`
steps:
  - sql: SET hive.execution.engine=tez
  - { sql: SET hive.txn.timout=1m, error: "does not exists. Did you mean hive.txn.timeout?" }`);
  expect(scenario && runScenario(scenario, {}).failures).toEqual([]);
});

test("a copy is told by its source, without the staging directory", () => {
  const to = "hdfs://b:8020/t/.hive-staging_hive_1-1/-ext-10000/delta_1_1/bucket_0";
  const copy = { type: "file-copied", atMs: 0, from: "hdfs://a:8020/t/delta_1_1/bucket_0", to } as const;
  expect(narrate({ ...copy, fromCm: false })).toBe("copies hdfs://a:8020/t/delta_1_1/bucket_0");
  expect(narrate({ ...copy, fromCm: true })).toBe("copies delta_1_1/bucket_0 from the source's change management root");
});
