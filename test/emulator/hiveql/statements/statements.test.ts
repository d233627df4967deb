import { beforeAll, expect, onTestFinished, test } from "vitest";
import { loadEngine, World } from "../../../../src/emulator/cluster/world.js";
import { Session } from "../../../../src/emulator/hiveql/session.js";
import { isEmulatedFailure } from "../../../../src/emulator/values/failures.js";
import { readSqlFile } from "../../../../src/scenario/format/sql-file.js";

beforeAll(() => loadEngine());

function setUp() {
  const world = new World([{ name: "source" }], () => {
    throw new Error("No replication here");
  });
  onTestFinished(() => world.close());
  const cluster = world.cluster("source");
  const session = new Session(cluster);
  const sql = (text: string) =>
    world.sim.finish(world.sim.spawn(session.execute(text), { name: "test", host: "source" }));
  sql("CREATE DATABASE d");
  sql("USE d");
  sql("CREATE TABLE s (a INT, b STRING)");
  sql("INSERT INTO s VALUES (1, 'x')");
  return { catalog: cluster.catalog, sql };
}

const DEFINITIONS = [
  "TABLE t (a INT, b STRING)",
  "TABLE t (a INT, b STRING) PARTITIONED BY (p STRING COMMENT 'it''s') CLUSTERED BY (a) INTO 5000 BUCKETS",
  "TABLE t (a INT, `date` DATE) CLUSTERED BY (`date`, a) SORTED BY (a DESC) INTO 2 BUCKETS STORED AS PARQUET",
  String.raw`EXTERNAL TABLE t (a INT COMMENT 'a;\'b\\\n\f', b STRING) COMMENT 'é\t--' ROW FORMAT DELIMITED
    FIELDS TERMINATED BY '\001' ESCAPED BY '\\' LOCATION '/a b' TBLPROPERTIES ('k\'' = '\u000c\%', '__proto__' = '')`,
  "TABLE t (`a``b` STRUCT<`select`:INT, `1`:MAP<STRING, DECIMAL(5, 2)>>, `c d` ARRAY<CHAR(2)>)",
  "TABLE t (a INT, b STRING) SKEWED BY (a, b) ON ((1, 'x')) STORED AS DIRECTORIES TBLPROPERTIES ('transactional'='false', 'discover.partitions'='false')",
  "EXTERNAL TABLE t (a INT, b STRING) STORED BY 'x.Handler' WITH SERDEPROPERTIES ('k'='v')",
  "EXTERNAL TABLE t (a INT, b STRING) PARTITIONED BY (p STRING) LOCATION 's3a://bucket/t'",
  "EXTERNAL TABLE t (a INT, b STRING) LOCATION '/'",
  `TABLE t STORED AS AVRO TBLPROPERTIES ('avro.schema.literal'='{"type":"record","fields":[{"name":"a","type":"int"}]}')`,
  "VIEW t AS SELECT *, a + 1 FROM s -- comment\n WHERE b <> ';'",
  "VIEW t (a COMMENT 'first', b) COMMENT 'view' TBLPROPERTIES ('k'='v') AS WITH c AS (SELECT * FROM s) SELECT * FROM c",
];

test.each(DEFINITIONS)("SHOW CREATE TABLE gives back %s", (definition) => {
  const { catalog, sql } = setUp();
  const stored = () => {
    const table = catalog.tables.get({ dbName: "d", tableName: "t" });
    return { ...table, viewOriginalText: undefined, viewExpandedText: undefined };
  };
  // Statistics are no part of a definition.
  sql("SET hive.stats.autogather=false");
  sql(`CREATE ${definition}`);
  const before = stored();
  const lines = sql("SHOW CREATE TABLE d.t").rows.map(([line]) => line);
  const boxed = ["+---+", "| createtab_stmt |", "+---+", ...lines.map((line) => `| ${line}   |`), "+---+"].join("\n");
  sql("USE default");
  for (const text of [lines.join("\n"), ...readSqlFile(boxed, {}).map((statement) => statement.text)]) {
    sql(`DROP ${definition.startsWith("VIEW") ? "VIEW" : "TABLE"} d.t`);
    sql(text);
    expect(stored()).toEqual(before);
  }
});

test("SHOW CREATE DATABASE gives back the database", () => {
  const { catalog, sql } = setUp();
  sql(String.raw`CREATE DATABASE x COMMENT 'a\';b' LOCATION '/x' WITH DBPROPERTIES ('k'='\n')`);
  const before = catalog.databases.get("x");
  const text = sql("SHOW CREATE DATABASE x").rows.join("\n");
  sql("DROP DATABASE x");
  sql(text);
  expect(catalog.databases.get("x")).toEqual(before);
});

const ODD_STATEMENTS = `
  INSERT INTO t SELECT * FROM s; INSERT INTO t PARTITION (p='') SELECT * FROM s; INSERT INTO t (a) VALUES (4999)
  INSERT OVERWRITE TABLE t PARTITION (p='x') IF NOT EXISTS SELECT * FROM s; INSERT OVERWRITE TABLE t SELECT * FROM t
  SELECT * FROM t; UPDATE t SET b = NULL; DELETE FROM t; MERGE INTO t USING t ON true WHEN MATCHED THEN DELETE
  MERGE INTO t USING s ON false WHEN NOT MATCHED THEN INSERT VALUES (1, 'x'); TRUNCATE TABLE t; TRUNCATE TABLE t PARTITION (p)
  DESCRIBE t; DESCRIBE FORMATTED t; DESCRIBE EXTENDED t; DESCRIBE FORMATTED t a; DESCRIBE EXTENDED t PARTITION (p='x')
  SHOW TABLE EXTENDED LIKE '*'; SHOW TABLE EXTENDED LIKE t PARTITION (p); SHOW PARTITIONS t; SHOW LOCKS t PARTITION (p='x')
  MSCK REPAIR TABLE t SYNC PARTITIONS; SHOW CREATE TABLE t; SHOW TBLPROPERTIES t('__proto__')
  ALTER TABLE t ADD PARTITION (p='y') LOCATION ''; ALTER TABLE t ADD PARTITION (p='z') LOCATION 'hdfs://nowhere/z'
  ALTER TABLE t DROP PARTITION (p > ''); ALTER TABLE t PARTITION (p='x') RENAME TO PARTITION (p='')
  ALTER TABLE t SET LOCATION ''; ALTER TABLE t SET LOCATION 'file:'; ALTER TABLE t SET SERDE ''; ALTER TABLE t SET FILEFORMAT AVRO
  ALTER TABLE t SET SERDEPROPERTIES ('field.delim'=''); ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='FALSE')
  ALTER TABLE t SET TBLPROPERTIES ('transactional'='true'); ALTER TABLE t SET TBLPROPERTIES ('storage_handler'='')
  ALTER TABLE t SET TBLPROPERTIES ('avro.schema.literal'='{"type":"record","fields":[]}')
  ALTER TABLE t CHANGE a z BIGINT FIRST; ALTER TABLE t CHANGE b b STRING AFTER b; ALTER TABLE t REPLACE COLUMNS (a STRING)
  ALTER TABLE t CHANGE a a INT CONSTRAINT c NOT NULL; ALTER TABLE t ADD CONSTRAINT c UNIQUE (a, a) DISABLE
  ALTER TABLE t ADD CONSTRAINT k CHECK (a IN (SELECT 1)); ALTER TABLE t ADD CONSTRAINT m CHECK (max(a) > 0)
  ALTER TABLE t ADD CONSTRAINT f FOREIGN KEY (a) REFERENCES t (a) DISABLE; ALTER TABLE t DROP CONSTRAINT c
  ALTER TABLE t COMPACT 'major'; ALTER TABLE t RENAME TO t; ALTER VIEW t AS SELECT NULL a, array() b, map() c
  CREATE OR REPLACE VIEW v AS SELECT * FROM t; SELECT * FROM v; CREATE TABLE IF NOT EXISTS l LIKE t; CREATE TABLE lv LIKE v
  CREATE OR REPLACE VIEW v AS SELECT * FROM (SELECT *, 1 FROM t) x; CREATE OR REPLACE VIEW v AS SELECT INTERVAL 1 DAY i
  CREATE TEMPORARY TABLE c AS SELECT * FROM t; CREATE TABLE c2 PARTITIONED BY (a, a) AS SELECT * FROM t
  CREATE TABLE c3 PARTITIONED BY (a) AS SELECT a FROM t; CREATE TABLE c4 AS SELECT named_struct('a b', 1) s
  INSERT OVERWRITE DIRECTORY '/' SELECT 1; INSERT OVERWRITE DIRECTORY '/o' SELECT NULL, named_struct('a b', 1)
  INSERT OVERWRITE DIRECTORY '/o' SELECT * FROM s; LOAD DATA INPATH '/o' OVERWRITE INTO TABLE t; LOAD DATA INPATH '/[' INTO TABLE t
  LOAD DATA INPATH '' INTO TABLE t PARTITION (p='x'); dfs; dfs -ls -R /; dfs -cp / /; dfs -mv / /x; dfs -rm -r /; dfs -ls /{
  dfs -cp -f /o /o/../a; dfs -touchz /; dfs -du -h /*/*; dfs -rm -r -skipTrash /warehouse/*/*/*/*/t; dfs -ls __proto__:/
`
  .trim()
  .split(/[;\n]\s*/);

test.each([...DEFINITIONS, "TEMPORARY TABLE t (a INT, b STRING)"])(
  "any statement on %s works or fails as Hive could",
  (definition) => {
    const bugs: string[] = [];
    for (const statements of [ODD_STATEMENTS, ODD_STATEMENTS.toReversed()]) {
      const { sql } = setUp();
      sql(`CREATE ${definition}`);
      for (const text of statements.flatMap((each) => [each, "SELECT * FROM t"])) {
        try {
          sql(text);
        } catch (error) {
          if (!isEmulatedFailure(error) || error.name === "HiveSyntaxError") bugs.push(`${text}: ${error}`);
        }
      }
    }
    expect([...new Set(bugs)]).toEqual([]);
  },
);

test.each([
  "SELECT b, c FROM s JOIN u ON a = id WHERE b <> c ORDER BY c",
  "SELECT b AS c, count(*) n FROM s, u GROUP BY b HAVING n > 0 AND max(id) > 0 ORDER BY c",
  "SELECT DISTINCT c FROM s, u ORDER BY c DESC",
  "SELECT c, sum(a) OVER w total, max(a) OVER w most FROM s, u WINDOW w AS (PARTITION BY b)",
  "SELECT a FROM s WHERE EXISTS (SELECT * FROM u WHERE id = a AND b = 'x')",
  "SELECT * FROM s FULL JOIN (SELECT id a, c FROM u) x USING (a) WHERE a > 0",
  "SELECT b, c FROM s LATERAL VIEW explode(array(a, 2)) e AS c",
  "SELECT * FROM s LEFT SEMI JOIN u ON s.a = u.id UNION SELECT * FROM u ORDER BY a",
  "WITH s AS (SELECT * FROM d.s), w AS (SELECT d.u.* FROM d.u) SELECT*FROM s,\r\n w",
])("a view of %s gives the same rows after its tables have grown", (query) => {
  const { sql } = setUp();
  sql("CREATE TABLE u (id INT, c STRING)");
  sql("INSERT INTO u VALUES (1, 'y'), (2, 'z')");
  const { rows } = sql(query);
  sql(`CREATE VIEW v AS ${query}`);
  sql("ALTER TABLE s ADD COLUMNS (id INT, c STRING)");
  sql("ALTER TABLE u ADD COLUMNS (a INT, b STRING)");
  sql("USE default");
  expect(rows).not.toEqual([]);
  expect(sql("SELECT * FROM d.v").rows).toEqual(rows);
});
