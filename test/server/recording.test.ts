// A recording names dumps and events by variables. The harness replays each one.
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { tally } from "../../src/sweep/tally.js";
import { sweepScenario } from "../sweep/harness.js";
import { SALES, startServer } from "./harness.js";

const statementsOf = (recording) => parse(recording).steps.flatMap(({ sql }) => (/^REPL/.test(sql) ? sql : []));

test("a sweep of a correct client's recording judges every case, and passes", async () => {
  const { open, stop } = await startServer();
  const [source, replica] = [await open("source"), await open("replica")];
  const load = ([[dumpDir]]) => replica.query(`REPL LOAD sales FROM '${dumpDir}'`);
  const bootstrap = await source.query("REPL DUMP sales");
  await load(bootstrap);
  await source.query("INSERT INTO sales.orders VALUES (2, 'jam')");
  await load(await source.query(`REPL DUMP sales FROM ${bootstrap[0][1]}`));
  await source.query("TRUNCATE TABLE sales.orders");
  const [[status]] = await replica.query("REPL STATUS sales");
  await load(await source.query(`REPL DUMP sales from ${status} LIMIT 100`));

  const recording = stop();
  expect(statementsOf(recording)).toEqual([
    "REPL DUMP sales",
    "REPL LOAD sales FROM '${dump-1.dump_dir}'",
    "REPL DUMP sales FROM ${dump-1.last_repl_id}",
    "REPL LOAD sales FROM '${dump-2.dump_dir}'",
    "REPL STATUS sales",
    "REPL DUMP sales from ${status-1.last_repl_id} LIMIT 100",
    "REPL LOAD sales FROM '${dump-3.dump_dir}'",
  ]);
  expect(recording).not.toContain("hdfs://");
  const { cases } = sweepScenario(readScenario(recording).scenario, { sample: 40 });
  expect(tally(cases)).toEqual({ cases: 40, passed: 40, failed: 0, unjudged: 0, stopped: 0 });
});

test("the scenario's own names are used while they hold a dump, and are never taken for another", async () => {
  const { open, step, stop } = await startServer(`vars: { dump-1: taken }\n${SALES}`);
  const [source, replica] = [await open("source"), await open("replica")];
  const [[first, firstId]] = (await step({ sql: "REPL DUMP sales", save: "mine" })).rows;
  await replica.query(`REPL LOAD sales FROM '${first}'`);
  await step({ sql: "SELECT 1", save: "mine" });
  const [[second]] = await source.query(`REPL DUMP sales FROM ${firstId}`);
  await source.query(`dfs -cat ${second}/_dumpmetadata`);
  const recording = stop();
  expect(statementsOf(recording).slice(1)).toEqual([
    "REPL LOAD sales FROM '${mine.dump_dir}'",
    `REPL DUMP sales FROM ${firstId}`,
  ]);
  expect(recording).toContain("dfs -cat ${dump-2.dump_dir}/_dumpmetadata");
});
