import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

const load = { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: "replica" };
const incremental = [{ sql: "REPL DUMP shop FROM ${dump.last_repl_id}", save: "dump" }, load];

test("a lasting harm is reported once, with its point, rows and cause", () => {
  const runner = new StepRunner({ clusters: [{ name: "source" }, { name: "replica" }], ignores: "all" });
  const outcomes = [
    { sql: "CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE shop.orders (id INT)" },
    { sql: "REPL DUMP shop", save: "dump" },
    load,
    { stream: "clicks", table: "shop.orders", "batch-size": 3, write: [2], end: "commit" },
    ...incremental,
    { sql: "INSERT INTO shop.orders VALUES (3)" },
    ...incremental,
  ].map((step) => runner.execute(step));
  runner.close();

  expect(outcomes.flatMap(({ failures }) => failures)).toEqual([]);
  const harm = {
    table: "shop.orders",
    rows: { columns: ["id"], missing: [["2"]], unexpected: [] },
    cause: expect.stringMatching(/with write id 1, committed at event \d+ with no files/),
  };
  expect(outcomes.flatMap(({ violations }) => violations)).toMatchObject([
    { invariant: "point-in-time", point: "load.stamp", ...harm },
    { invariant: "converges", point: undefined, ...harm },
  ]);
});
