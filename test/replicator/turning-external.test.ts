// However a table comes to be external on the source, the replica can read its rows throughout.
import { describe, expect, onTestFinished, test } from "vitest";
import { createClusters } from "../../src/index.js";

const REPLICA = { on: "replica" };
const ROWS = [{ id: "1" }, { id: "2" }];
const CHOWN = "dfs -chown -R spark /apps/hive/warehouse/dw.db/t";
const PLAIN = "CREATE TABLE t (id INT) STORED AS ORC; INSERT INTO t VALUES (1), (2)";
const PARTITIONED = "CREATE TABLE t (id INT) PARTITIONED BY (p INT)";
const FILL = "INSERT INTO t PARTITION (p=1) VALUES (1); INSERT INTO t PARTITION (p=2) VALUES (2)";

const TABLES = {
  "a plain table": `${PLAIN}; ${CHOWN}`,
  "a partitioned table": `${PARTITIONED}; ${FILL}; ${CHOWN}`,
  "a table with a partition elsewhere": `${PARTITIONED}; ALTER TABLE t ADD PARTITION (p=2) LOCATION '/else/p'; ${FILL}; ${CHOWN}`,
  "a list-bucketed table, which the replica makes external too": `CREATE TABLE t (id INT) SKEWED BY (id) ON (1) STORED AS DIRECTORIES; INSERT INTO t VALUES (1), (2)`,
};

async function replicated(clusters, script) {
  const hive = await createClusters({ clusters });
  onTestFinished(() => hive.close());
  hive.sql(`CREATE DATABASE dw; USE dw; ${script}`);
  hive.step({ policy: "dr", database: "dw", retries: 0 });
  hive.step({ replicate: "dr" });
  return hive;
}

function expectRowsThroughout(hive, includesExternal) {
  const expectRows = () => expect(hive.sql("SELECT id FROM dw.t ORDER BY id", REPLICA)).toEqual(ROWS);
  if (!includesExternal) {
    hive.step({ replicate: "dr" });
    expectRows();
  }
  hive.step({ policy: "dr", "external-tables": true });
  hive.step({ replicate: "dr", fault: { at: "load.external-copy", kind: "crash" }, error: true });
  expectRows();
  hive.step({ replicate: "dr" });
  expectRows();
  expect(hive.step({ diff: "dw" })).toEqual([]);
}

describe.each([false, true])("with external tables included from the first run: %s", (includesExternal) => {
  describe.each(["hdp-2.6.5", "hdp-3.1"])("onto a replica that began as %s", (version) => {
    test.each(Object.keys(TABLES))("the upgrade of %s", async (table) => {
      const hive = await replicated({ source: { version: "hdp-2.6.5" }, replica: { version } }, TABLES[table]);
      if (version !== "hdp-3.1") hive.step({ upgrade: "replica", to: "hdp-3.1" });
      expect(hive.step({ upgrade: "source", to: "hdp-3.1" })).toMatchObject([{ after: "external" }]);
      expectRowsThroughout(hive, includesExternal);
    });
  });

  test.each([true, false])("ALTER TABLE by hand, onto a replica with strict managed tables: %s", async (strict) => {
    const lax = {
      "hive.strict.managed.tables": false,
      "hive.create.as.acid": false,
      "hive.create.as.insert.only": false,
    };
    const hive = await replicated({ source: { conf: lax }, replica: { conf: strict ? {} : lax } }, PLAIN);
    hive.step({ configure: { "hive.strict.managed.tables": true } });
    hive.sql("ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='TRUE')");
    expectRowsThroughout(hive, includesExternal);
  });
});

test("a policy that has always included external tables follows a partition that lies elsewhere", async () => {
  const clusters = { source: { version: "hdp-2.6.5" }, replica: {} };
  const hive = await replicated(clusters, TABLES["a table with a partition elsewhere"]);
  hive.step({ upgrade: "source", to: "hdp-3.1" });
  const [{ last_repl_id }] = hive.sql("REPL STATUS dw", REPLICA);
  const [dump] = hive.sql(`REPL DUMP dw FROM ${last_repl_id} WITH ('hive.repl.include.external.tables'='true')`);
  hive.sql(`REPL LOAD dw FROM '${dump.dump_dir}'`, REPLICA);
  expect(hive.sql("SELECT id FROM dw.t ORDER BY id", REPLICA)).toEqual(ROWS);
});
