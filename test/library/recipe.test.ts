import { createClusters, scenarioTests } from "hivesim";
import { expect, onTestFinished, test } from "vitest";

test("a load that crashes is finished by a retry", async () => {
  const hive = await createClusters();
  onTestFinished(() => hive.close());
  hive.sql(`
    CREATE DATABASE sales WITH DBPROPERTIES ('repl.source.for'='dr');
    CREATE TABLE sales.orders (id INT);
    INSERT INTO sales.orders VALUES (1), (2)`);
  const [dump] = hive.sql("REPL DUMP sales");
  const load = `REPL LOAD sales FROM '${dump?.dump_dir}'`;

  hive.step({ fault: "load.copy-file" });
  expect(() => hive.sql(load, { on: "replica" })).toThrow("crashed at load.copy-file");
  hive.sql(load, { on: "replica" });

  expect(hive.sql("SELECT sum(id) AS total FROM sales.orders", { on: "replica" })).toEqual([{ total: "3" }]);
  expect(hive.step({ diff: "sales" })).toEqual([]);
  hive.finish();
});

scenarioTests(test, "scenarios/transactions");
