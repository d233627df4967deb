import { beforeAll, expect, onTestFinished, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";
import { atomically } from "../../src/sim/operation.js";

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

test.each([
  ["rename of a partition", "ALTER TABLE shop.orders PARTITION (p=2) RENAME TO PARTITION (p=3)"],
  ["DELETE of no rows", "DELETE FROM shop.orders WHERE id = 9"],
  ["TRUNCATE", "TRUNCATE TABLE shop.orders PARTITION (p=2)"],
])("a %s has a write id and needs no write log, so it is not blamed for a row too many", (_, sql) => {
  const clusters = ["source", "replica"].map((name) => ({ name, version: "hive-4.0" }));
  const runner = new StepRunner({ clusters, ignores: "all" });
  onTestFinished(() => runner.close());
  const run = (...steps) =>
    steps.flatMap((step) => {
      const { failures, violations } = runner.execute(step);
      expect(failures).toEqual([]);
      return violations;
    });
  const replicate = { replicate: "dr" };
  run(
    { sql: "CREATE DATABASE shop; CREATE TABLE shop.orders (id INT) PARTITIONED BY (p INT)" },
    { policy: "dr", database: "shop" },
    replicate,
    { sql: "INSERT INTO shop.orders VALUES (1, 1), (2, 2); DELETE FROM shop.orders WHERE id = 1" },
    { sql },
  );
  expect(run(replicate, { metastore: "SELECT NWI_NEXT FROM NEXT_WRITE_ID", rows: [4] })).toEqual([]);
  // A process loses the delete delta, since a change outside any process would be named as the cause.
  const { hdfs, catalog } = runner.world.cluster("replica");
  const { location } = catalog.tables.get({ dbName: "shop", tableName: "orders" }).sd;
  const { name } = hdfs.list(`${location}/p=1`).find((child) => child.name.startsWith("delete_delta"));
  const deletion = atomically(() => hdfs.delete(`${location}/p=1/${name}`));
  runner.world.sim.spawn(deletion, { name: "a fault" });
  expect(run({ advance: "1s" })).toMatchObject([
    { invariant: "point-in-time", cause: expect.stringMatching(/^The first row too many is in/) },
  ]);
});
