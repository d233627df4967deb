import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { isHidden } from "../../../src/emulator/hdfs/paths.js";
import { isTransactional } from "../../../src/emulator/metastore/objects/kinds.js";
import { currentWriteIds } from "../../../src/emulator/storage/compaction/targets.js";
import { parseAcidDirectory } from "../../../src/emulator/storage/layout.js";
import { locatedRowsOf, showRows } from "../../../src/invariants/snapshot/difference.js";
import { snapshotDatabase } from "../../../src/invariants/snapshot/snapshot.js";
import { narrate } from "../../../src/scenario/narration/narrate.js";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { describeFolders, stateOf } from "../../../src/scenario/record/folders.js";
import { applyPatch, patchBetween } from "../../../src/scenario/record/patch.js";
import { record } from "../../../src/scenario/record/recorder.js";
import { runScenario } from "../../../src/scenario/run/scenario-runner.js";
import { StepRunner } from "../../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

const throughJson = (value) => value && JSON.parse(JSON.stringify(value));

function worldViewsOf(recording) {
  const worldViews = [];
  for (const { change } of throughJson(recording).moments) worldViews.push(applyPatch(worldViews.at(-1), change));
  return worldViews;
}

test("a patch turns any value into any other, also after a trip through JSON", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, 1, "a"),
      fc.array(tie("value"), { maxLength: 5 }),
      fc.record({ name: fc.constantFrom("x", "y"), to: tie("value"), length: tie("value") }, { requiredKeys: [] }),
    ),
  }));
  const property = fc.property(value, value, (before, after) => {
    expect(applyPatch(before, throughJson(patchBetween(before, after)))).toEqual(after);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("a window that slides along a list costs only its new item", () => {
  const window = (start) => Array.from({ length: 20 }, (_, index) => ({ name: `delta_${start + index}` }));
  expect(patchBetween(window(0), window(1))).toEqual({ pieces: [[1, 19], { to: { name: "delta_20" } }] });
});

function tableFromScratch(cluster, { table, parts, rowsFingerprint }) {
  const writeIds = isTransactional(table) ? currentWriteIds(cluster, table) : undefined;
  const writeIdOf = ({ name }) => parseAcidDirectory(name)?.maxWriteId ?? 0;
  const folders = parts().flatMap(({ name, partition }) => {
    const { location } = (partition ?? table).sd;
    const children = location ? cluster.inspector.listIfExists(location).filter(({ name }) => !isHidden(name)) : [];
    children.sort((a, b) => writeIdOf(a) - writeIdOf(b));
    const state = writeIds && stateOf(cluster, location, writeIds);
    const found = describeFolders(cluster, table, location, children, writeIds, state);
    return found.map((folder) => ({ ...folder, name: name ? `${name}/${folder.name}` : folder.name }));
  });
  const rows = parts().flatMap(locatedRowsOf);
  const shown = { rows: showRows(table, rows.slice(0, 20), []).missing, folders: folders.slice(-20) };
  const totals = { rowCount: rows.length, folderCount: folders.length, fingerprint: rowsFingerprint };
  return { name: table.tableName, ...shown, ...totals };
}

function expectTablesFromScratch(scenario) {
  const recording = record(scenario);
  const worldViews = worldViewsOf(recording);
  const runner = new StepRunner(scenario);
  for (const [top, step] of scenario.steps.entries()) {
    runner.execute(step);
    const { last } = recording.steps.findLast((found) => found.top === top);
    for (const { name, databases } of worldViews[last].clusters) {
      const cluster = runner.world.cluster(name);
      const snapshots = cluster.catalog.databases.names().flatMap((db) => [...snapshotDatabase(cluster, db).values()]);
      const tables = databases.flatMap(({ tables }) => tables.map(({ kind, columns, error, ...rest }) => rest));
      expect(tables).toEqual(throughJson(snapshots.map((snapshot) => tableFromScratch(cluster, snapshot))));
    }
  }
  runner.close();
}

test.each(["TABLE t (n INT)", "EXTERNAL TABLE t (n INT)", "TABLE t (m INT) PARTITIONED BY (n INT)"])(
  "a table with more rows and folders than are shown has the view that reading it all gives: %s",
  (definition) => {
    const valuesOf = (n) => (definition.includes("PARTITIONED") ? `(0, ${n})` : `(${n})`);
    const insert = (n) => ({ sql: `INSERT INTO t VALUES ${valuesOf(n)}` });
    const deletes = definition.includes("EXTERNAL") ? [] : [{ sql: "DELETE FROM t WHERE n = 2" }];
    const steps = [
      { sql: `CREATE ${definition}` },
      { ...insert(0), as: "early", hold: "write.move" },
      { repeat: 22, steps: [insert("${i}")] },
      { ...insert(30), fault: { at: "write.log", kind: "error" }, error: true },
      { continue: "early" },
      insert(10),
      ...deletes,
      { sql: "ALTER TABLE t RENAME TO u" },
    ];
    expectTablesFromScratch(readScenario(JSON.stringify({ steps })).scenario);
  },
);

describe.each(
  ["lessons", "streaming"].flatMap((folder) => readdirSync(`scenarios/${folder}`).map((file) => `${folder}/${file}`)),
)("%s", (file) => {
  const read = () => readScenario(readFileSync(`scenarios/${file}`, "utf8")).scenario;

  test("runs the same with and without a recorder", () => {
    const trace = [];
    runScenario(read(), { onTrace: (event) => trace.push([event.atMs, narrate(event)]) });
    const { moments, failures } = record(read());
    const told = moments.filter(({ type }) => type !== "start" && type !== "step-ended");
    expect(told.map(({ atMs, text }) => [atMs, text])).toEqual(trace);
    expect(failures).toEqual([]);
  });

  test("has after each step the tables that reading them from scratch gives", () => expectTablesFromScratch(read()));
});

test("each folder says why a reader does not see it, and the replica how it differs", () => {
  const { scenario } = readScenario(`
steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT); INSERT INTO d.t VALUES (1)
  - { policy: dr, database: d }
  - replicate: dr
  - sql: INSERT OVERWRITE TABLE d.t VALUES (2)
  - { sql: INSERT INTO d.t VALUES (3), fault: { at: txn.commit, kind: error }, error: true }
  - { sql: INSERT INTO d.t VALUES (4), as: job, hold: txn.commit }
`);
  const recording = record(scenario);
  const { clusters, links, waits } = worldViewsOf(recording).at(-1);
  const [table] = clusters[0].databases[0].tables;
  expect(table.rows).toEqual([["2"]]);
  expect(table.folders.map(({ name, state, why }) => [name, state, why])).toEqual([
    ["delta_0000001_0000001_0000", "obsolete", "replaced by base_0000002"],
    ["base_0000002", "read", undefined],
    ["delta_0000003_0000003_0000", "aborted", "write id 3 aborted"],
    ["delta_0000004_0000004_0000", "open", `write id 4 is open (transaction ${clusters[0].txns[0].id})`],
  ]);
  expect(clusters[1].databases[0].status).toBe(String(recording.jobs.findLast((job) => job.lastReplId).lastReplId));
  expect(links[0].differences).toMatchObject([{ name: "t", missing: [["2"]], unexpected: [["1"]] }]);
  expect(waits).toMatchObject([{ background: "job", text: "job is held at txn.commit" }]);
});

test("at the moment of its death, a process no longer heartbeats or waits", () => {
  const { scenario } = readScenario(`
steps:
  - sql: CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE d.t (id INT); INSERT INTO d.t VALUES (1)
  - { sql: REPL DUMP d, save: dump }
  - { sql: "REPL LOAD d FROM '\${dump}'", on: replica, fault: load.copy-file, error: true }
  - { sql: INSERT INTO d.t VALUES (2), as: victim, hold: txn.commit }
  - { sql: INSERT INTO d.t VALUES (3), as: other, hold: txn.commit }
  - kill: victim
`);
  const recording = record(scenario);
  const deaths = worldViewsOf(recording).filter((_, at) => recording.moments[at].type === "killed");
  const beats = ({ txns }) => txns.map(({ isBeating }) => isBeating);
  expect(deaths.map(({ clusters }) => clusters.map(beats))).toEqual([
    [[], [false]],
    [[false, true], [false]],
  ]);
  expect(deaths.at(-1).waits).toMatchObject([{ background: "other" }]);
});
