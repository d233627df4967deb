// A load's copy of a file shares its content, and so its decoded records. It must still count as a file of its own.
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

const SHOP = "/warehouse/tablespace/managed/hive/shop.db";
const delta = (table, id) => `${SHOP}/${table}/delta_000000${id}_000000${id}_0000`;

function replicated() {
  const runner = new StepRunner({ clusters: [{ name: "source" }, { name: "replica" }], ignores: "all" });
  onTestFinished(() => runner.close());
  const steps = [
    { sql: "CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr'); USE shop" },
    { sql: "CREATE TABLE orders (id INT); INSERT INTO orders VALUES (1), (2); INSERT INTO orders VALUES (3)" },
    { sql: "CREATE TABLE returns (id INT); INSERT INTO returns VALUES (8); INSERT INTO returns VALUES (9)" },
    { sql: "REPL DUMP shop", save: "dump" },
    { sql: "REPL LOAD shop FROM '${dump}'", on: "replica" },
  ];
  for (const step of steps) expect(runner.execute(step).failures).toEqual([]);
  return runner;
}

test("a delete takes its row out of the history once for each copy", () => {
  const runner = replicated();
  const file = `${delta("orders", 1)}/bucket_00000`;
  runner.world.cluster("source").hdfs.copyFile(file, `${file}_copy_1`);
  const { result, violations } = runner.execute({ sql: "DELETE FROM orders WHERE id = 1; SELECT id FROM orders" });
  expect(result.rows.flat()).toEqual(["2", "2", "3"]);
  expect(violations).toEqual([]);
});

test("rows that were committed in one table break committed-only in another", () => {
  const runner = replicated();
  // The source never showed 3 alone, so its file is checked row by row.
  runner.execute({ sql: `dfs -rm -r ${delta("orders", 1)}`, on: "replica" });
  const { hdfs } = runner.world.cluster("replica");
  hdfs.copyFile(`${delta("orders", 2)}/bucket_00000`, `${delta("returns", 2)}/bucket_00000`);
  const { violations } = runner.execute({ note: "Look." });
  expect(violations).toContainEqual(expect.objectContaining({ invariant: "committed-only", table: "shop.returns" }));
});
