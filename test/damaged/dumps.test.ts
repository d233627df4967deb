// One file of a bootstrap or an incremental dump is edited at random. Loading it, and using what was
// loaded, may fail or break an invariant, but must meet no bug.
import fc from "fast-check";
import { test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";
import { damage, damageData, dataEdit, index, pick, survives, TIMEOUT_MS, trying } from "./harness.js";

await loadEngine();

const EXTERNAL = "WITH ('hive.repl.include.external.tables'='true')";

const BEFORE = `CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr');
  CREATE TABLE d.t (a INT, PRIMARY KEY (a) DISABLE) PARTITIONED BY (p INT);
  INSERT INTO d.t VALUES (1, 1);
  CREATE EXTERNAL TABLE d.e (a INT) PARTITIONED BY (p INT);
  INSERT INTO d.e VALUES (2, 1);
  CREATE VIEW d.v AS SELECT a FROM d.t;
  REPL DUMP d ${EXTERNAL}`;

const AFTER = `INSERT INTO d.t VALUES (3, 2);
  CREATE TABLE d.u AS SELECT 1 a;
  ALTER TABLE d.u RENAME TO d.w;
  ALTER TABLE d.e ADD PARTITION (p = 2);
  ALTER TABLE d.e PARTITION (p = 2) RENAME TO PARTITION (p = 3);
  ALTER TABLE d.e DROP PARTITION (p = 3);
  TRUNCATE TABLE d.w;
  CREATE FUNCTION d.f AS 'F';
  REPL DUMP d FROM \${boot.last_repl_id} ${EXTERNAL}`;

const USES = ["t", "e", "v"].flatMap((name) => [`SELECT * FROM d.${name}`, `SHOW CREATE TABLE d.${name}`]);

function edited(text, edit) {
  const json = /\{.*\}/.exec(text)?.[0];
  if (!json || edit[1] % 5 === 0) return damage(text, edit[3]);
  return text.replace(json, () => JSON.stringify(damageData(JSON.parse(json), edit)));
}

test("an edited dump is refused, or loads", { timeout: TIMEOUT_MS }, () => {
  survives(fc.tuple(index, dataEdit), 30, ([at, edit]) => {
    const runner = new StepRunner({ clusters: [{ name: "source" }, { name: "replica" }], ignores: "all" });
    try {
      const dumps = [{ sql: BEFORE, save: "boot" }, { sql: AFTER }].map(
        (step) => runner.execute(step).result.rows[0][0],
      );
      const listing = runner.execute({ sql: `dfs -ls -R ${dumps.join(" ")}` }).result.rows;
      const paths = listing.filter(([line]) => line.startsWith("-")).map(([line]) => line.split(" ").at(-1));
      const path = pick(paths, at);
      const { hdfs } = runner.world.cluster("source");
      const text = edited(hdfs.read(path), edit);
      hdfs.write(path, text);
      return trying(`${path} as\n${text}`, () => {
        const onReplica = (sql) => runner.execute({ sql, on: "replica" }).error === undefined;
        const loads = dumps.map((dump) => onReplica(`REPL LOAD d FROM '${dump}'`));
        for (const sql of ["REPL STATUS d", ...USES, "DROP DATABASE d CASCADE"]) onReplica(sql);
        return loads.every(Boolean);
      });
    } finally {
      runner.close();
    }
  });
});
