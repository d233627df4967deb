import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { findScenarioFiles } from "../../../src/cli/disk/find-scenarios.js";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { QUIRKS } from "../../../src/emulator/versions/quirks.js";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../../src/scenario/run/scenario-runner.js";

beforeAll(() => loadEngine());

const bundled = findScenarioFiles(["scenarios"]).map(({ path }) => readFileSync(path, "utf8"));

function traceOf(text, type) {
  const { scenario, problems } = readScenario(text);
  expect(problems).toEqual([]);
  const events = [];
  runScenario(scenario, { onTrace: (event) => event.type === type && events.push(event) });
  return events;
}

describe.each(Object.keys(QUIRKS))("%s", (quirk) => {
  const text = bundled.find((each) => each.includes(`covers: [${quirk}`) && each.includes(`${quirk}: true`));
  const told = (steps) => traceOf(steps, "quirk").filter((event) => event.quirk === quirk);

  test("says that it acted, and with the quirk off that it would have, on the same cluster", () => {
    const acted = told(text).find((event) => event.acted);
    expect(acted?.effect).toMatch(/^[a-z].*[^.]$/);
    const off = told(text.replaceAll(`${quirk}: true`, `${quirk}: false`));
    expect(off.filter((event) => event.acted)).toEqual([]);
    expect(off.map((event) => event.cluster)).toContain(acted.cluster);
  });
});

test("quirks that change nothing are silent", () => {
  const harmless = Object.keys(QUIRKS).filter((quirk) => !["HIVE-24909", "HIVE-16813", "HIVE-16990"].includes(quirk));
  const cluster = `{ quirks: { ${harmless.map((quirk) => `${quirk}: true`).join(", ")} } }`;
  const text = `
clusters: { source: ${cluster}, replica: ${cluster} }
steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT); CREATE EXTERNAL TABLE d.e (id INT); INSERT INTO d.e VALUES (1)
  - { policy: dr, database: d }
  - replicate: dr
  - sql: INSERT INTO d.t VALUES (1); ALTER TABLE d.t RENAME TO d.u
  - { policy: dr, external-tables: true }
  - replicate: dr
  - { diff: d, rows: [] }
`;
  expect(runScenario(readScenario(text).scenario).failures).toEqual([]);
  expect(traceOf(text, "quirk").filter((event) => event.acted)).toEqual([]);
});

test("a crash, like an error, shows a quirk that needs an interruption", () => {
  const text = readFileSync("scenarios/quirks/status-before-bootstrap.yaml", "utf8");
  const crashed = text.replace("fault: load.table", "fault: { at: load.table, kind: crash }");
  expect(traceOf(crashed, "killed")).toHaveLength(1);
  const effectsOf = (steps) => traceOf(steps, "quirk").flatMap(({ acted, effect }) => (acted ? [effect] : []));
  expect(effectsOf(crashed)).toEqual(effectsOf(text));
  expect(effectsOf(crashed).filter((effect) => effect.includes("REPL STATUS"))).toHaveLength(1);
});

test("SET and WITH name the settings that have no effect, and no variable", () => {
  const text = `
steps:
  - sql: |
      SET tez.queue.name=etl; SET hiveconf:mapreduce.job.reduces=2; SET hive.txn.timeout=10s;
      SET day=mon; SET hivevar:a.b=1;
      REPL STATUS d WITH ('distcp.options.m'='9', 'fs.defaultFS'='hdfs://source:8020');
`;
  expect(traceOf(text, "setting-ignored").map(({ key }) => key)).toEqual([
    "tez.queue.name",
    "mapreduce.job.reduces",
    "hive.txn.timeout",
    "distcp.options.m",
  ]);
});
