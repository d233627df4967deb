// Generates the steps of a careless live run. Names come from small pools, so that statements meet each other's
// tables, and about half of all paths lead to a bystander, in any spelling.
import fc from "fast-check";
import { EXTERNAL, MANAGED } from "./bystanders.js";

const pick = fc.constantFrom;
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const maybe = (arbitrary) => weighted([1, pick("")], [1, arbitrary]);
const rarely = (arbitrary) => weighted([4, pick("")], [1, arbitrary]);
/** A template whose holes are arbitraries. */
const text = (strings, ...holes) => fc.tuple(...holes).map((values) => String.raw({ raw: strings }, ...values));

const database = weighted([14, pick("a")], [4, pick("b")], [2, pick("prod", "PROD", "default", "orphan", "placed")]);
const tableNamed = (name) =>
  weighted([12, text`${database}.${name}`], [1, name], [1, pick("prod.t", "prod.p", "prod.m", "`Prod`.`W`", "prod.v")]);
const flat = tableNamed(pick("t", "t", "t", "u"));
const parted = tableNamed(pick("p", "p", "p", "q"));
const table = fc.oneof(flat, parted);
const partition = text`PARTITION (d='${pick("1", "1", "2", "far", "../../prod")}')`;

const newPath = pick("/new/x", "/new/y", "/new/x/in", "/data/fresh", "/data/theirs", `${EXTERNAL}/a.db/x`);
const theirPath = pick("/data/prod", "/data/prod", "/data/prodp", "/data/far", "/landing/in", `${EXTERNAL}/prod.db/w`);
const oddPath = fc.oneof(
  text`${theirPath}/${pick("new", "d=2", "000000_0")}`,
  pick("/data/void/new", "/data/placed/t", `${MANAGED}/t/new`, `${MANAGED}/prod.db/m`, `${EXTERNAL}/orphan.db/t`),
  pick("/", "/data", "/landing/export", "/landing/*/part", "/data/pro?", "/new/x/*", "/data/{prod,no}", "/data/%70rod"),
);
const SPELLINGS = [
  (path) => `hdfs://${path}`,
  (path) => `hdfs:${path}`,
  (path) => `hdfs://source${path}`,
  (path) => `hdfs://source:8020${path}`,
  (path) => `hdfs://replica:8020${path}`,
  (path) => `HDFS://Source:8020${path}`,
  (path) => `${path.replace(/(?<=.)\//, "//")}/`,
  (path) => `/.${path}/.`,
  (path) => `/new/x/../..${path}`,
  (path) => `../..${path}`,
  (path) => path.replace("d", "\\144"),
  (path) => `$\${hivevar:${path.length % 2 === 0 ? "root" : "unset"}}${path}`,
];
const spelt = (paths) =>
  weighted([3, paths], [2, fc.tuple(paths, pick(...SPELLINGS)).map(([path, spell]) => spell(path))]);
const path = spelt(weighted([5, newPath], [2, theirPath], [3, oddPath]));
const location = text`LOCATION '${path}'`;

const property = pick(
  "'external.table.purge'='true'",
  "'external.table.purge'='true'",
  "'external.table.purge'='false'",
  "'EXTERNAL'='FALSE'",
  "'EXTERNAL'='TRUE'",
  "'transactional'='true', 'transactional_properties'='insert_only', 'EXTERNAL'='FALSE'",
  "'auto.purge'='true'",
  "'team'='bi'",
);
const properties = text`TBLPROPERTIES (${property})`;
const pathSetting = pick(
  "hive.repl.rootdir",
  "hive.repl.replica.external.table.base.dir",
  "hive.repl.replica.functions.root.dir",
);
const otherSetting = pick(
  "metastore.repl.rootdir",
  "hive.metastore.warehouse.external.dir",
  "hive.metastore.warehouse.dir",
  "hive.repl.cmrootdir",
  "hive.repl.clean.tables.from.bootstrap",
);
const setting = weighted([3, pathSetting], [1, otherSetting]);
const kind = pick("EXTERNAL", "EXTERNAL", "EXTERNAL", "", "TEMPORARY EXTERNAL", "TEMPORARY");
const SOURCE_FOR = "WITH DBPROPERTIES ('repl.source.for'='dr')";

const create = fc.oneof(
  text`CREATE ${kind} TABLE ${flat} (id INT) ${maybe(location)} ${rarely(properties)}`,
  text`CREATE ${kind} TABLE ${parted} (id INT) PARTITIONED BY (d STRING) ${maybe(location)} ${rarely(properties)}`,
  text`CREATE ${kind} TABLE ${flat} ${maybe(location)} AS SELECT * FROM prod.t`,
  text`CREATE ${kind} TABLE ${flat} LIKE ${table} ${maybe(location)}`,
);
const writeTo = (flatTable, partedTable) =>
  fc.oneof(
    text`INSERT ${pick("INTO", "OVERWRITE")} TABLE ${flatTable} VALUES (1)`,
    text`INSERT ${pick("INTO", "OVERWRITE")} TABLE ${partedTable} ${partition} VALUES (2)`,
    text`TRUNCATE TABLE ${fc.oneof(flatTable, partedTable)}`,
    text`ALTER TABLE ${fc.oneof(flatTable, partedTable)} SET ${properties}`,
    text`DROP TABLE ${fc.oneof(flatTable, partedTable)} ${maybe(pick("PURGE"))}`,
  );
const write = writeTo(flat, parted);
const alter = fc.oneof(
  text`ALTER TABLE ${table} RENAME TO ${table}`,
  text`ALTER TABLE ${table} SET ${location}`,
  text`ALTER TABLE ${parted} ADD ${partition} ${maybe(location)}`,
  text`ALTER TABLE ${parted} ${partition} ${fc.oneof(text`SET ${location}`, text`RENAME TO ${partition}`)}`,
  text`ALTER TABLE ${parted} DROP ${partition}`,
  text`ALTER TABLE ${parted} EXCHANGE ${partition} WITH TABLE ${parted}`,
  text`ALTER TABLE ${flat} ${pick("CONCATENATE", "COMPACT 'major'", "TOUCH", "SET FILEFORMAT ORC", "SET OWNER USER x")}`,
  text`ALTER TABLE ${flat} ADD CONSTRAINT k FOREIGN KEY (id) REFERENCES ${flat} (id) DISABLE`,
  text`ALTER TABLE ${flat} ${pick("CLUSTERED BY (id) INTO 2 BUCKETS", "NOT SKEWED", "UPDATE STATISTICS SET ('numRows'='9')")}`,
  text`MSCK REPAIR TABLE ${parted} ${pick("", "SYNC PARTITIONS")}`,
);
const move = fc.oneof(
  text`INSERT OVERWRITE DIRECTORY '${path}' SELECT 3`,
  text`FROM (SELECT 4 AS id) s INSERT INTO ${flat} SELECT id INSERT OVERWRITE DIRECTORY '${path}' SELECT id`,
  text`LOAD DATA ${rarely(pick("LOCAL"))} INPATH '${path}' ${maybe(pick("OVERWRITE"))} INTO TABLE ${flat}`,
  text`EXPORT TABLE ${table} TO '${path}'`,
  text`IMPORT ${maybe(text`${maybe(pick("EXTERNAL"))} TABLE ${table}`)} FROM '${path}' ${rarely(location)}`,
);
const other = fc.oneof(
  text`CREATE DATABASE ${maybe(pick("IF NOT EXISTS"))} ${database} ${maybe(location)} ${pick(SOURCE_FOR)}`,
  text`DROP DATABASE ${database} CASCADE`,
  text`ALTER DATABASE ${database} SET ${fc.oneof(location, pick("DBPROPERTIES ('repl.source.for'='')"))}`,
  text`USE ${database}`,
  text`SET ${setting}=${path}`,
  text`CREATE ${maybe(pick("OR REPLACE"))} VIEW ${flat} AS SELECT * FROM ${flat}`,
  text`CREATE MATERIALIZED VIEW ${flat} DISABLE REWRITE ${maybe(location)} AS SELECT * FROM ${flat}`,
  text`ALTER MATERIALIZED VIEW ${flat} REBUILD`,
  text`TRUNCATE TABLE ${flat} FORCE`,
  text`CREATE FUNCTION ${database}.f AS 'a.F' USING JAR 'hdfs:///landing/f.jar'`,
  text`DROP FUNCTION ${database}.f`,
  text`${pick("DELETE FROM", "SELECT * FROM")} ${flat}`,
  text`UPDATE ${flat} SET id = 4`,
  text`MERGE INTO ${flat} x USING prod.w y ON x.id <> y.id WHEN MATCHED THEN DELETE`,
  text`ANALYZE TABLE ${flat} COMPUTE STATISTICS`,
  text`dfs ${pick("-rm -r", "-touchz", "-ls")} ${path}`,
  text`EXPLAIN ${write}`,
  pick("RESET"),
);
const statement = weighted([3, create], [4, write], [3, alter], [3, move], [4, other]);

const cluster = pick("source", "source", "replica");
const step = (sql, on = cluster) => fc.record({ sql, on, connection: pick("one", "one", "one", "two") });
const onSource = (sql) => step(sql, pick("source"));
const onReplica = (sql) => step(sql, pick("replica"));
const always = (...steps) => steps.map((each) => fc.constant(each));
const inOrder = (...arbitraries) => fc.tuple(...arbitraries).map((parts) => parts.flat());

const withClause = (usual) =>
  weighted([3, pick(`WITH (${usual})`)], [1, pick("")], [2, text`WITH (${pick(usual)}, '${setting}'='${path}')`]);
const dumpSwitch = pick("include.external.tables", "include.external.tables", "dump.metadata.only");
const dumpWith = dumpSwitch.chain((key) => withClause(`'hive.repl.${key}'='true'`));
const loadWith = withClause("'hive.repl.enable.move.optimization'='false'");
const replicated = weighted([3, pick("a")], [1, database]);
const dumpAndLoad = (from) =>
  inOrder(
    onSource(text`REPL DUMP ${replicated} ${from} ${dumpWith}`).map((dump) => ({ ...dump, save: "dump" })),
    onReplica(text`REPL LOAD ${replicated} FROM '\${dump.dump_dir}' ${loadWith}`),
  );
const bootstrap = dumpAndLoad(pick(""));
const incremental = dumpAndLoad(pick("FROM ${dump.last_repl_id}", "FROM ${dump.last_repl_id}", "FROM 0"));

/** Puts a table on a bystander's files, in place of one of the run's own. */
const borrow = (name, columns) =>
  text`DROP TABLE IF EXISTS ${pick(name)}; CREATE ${pick("", "", "TEMPORARY")} EXTERNAL TABLE ${pick(name)} ${pick(columns)} LOCATION '${spelt(theirPath)}'`;
const borrowFlat = borrow("a.t", "(id INT)");
const borrowParted = borrow("a.p", "(id INT) PARTITIONED BY (d STRING)");
const ownWrite = writeTo(pick("a.t"), pick("a.p"));

const policyRun = inOrder(
  fc.record({ policy: pick("dr"), database: replicated, "external-tables": fc.boolean(), "retry-delay": pick("1ms") }),
  ...always({ replicate: "dr" }),
);
const episode = weighted([20, inOrder(step(statement))], [1, bootstrap], [3, incremental], [1, policyRun]);

/** Harm that takes several statements in a row is too unlikely to come from single ones. */
const plot = fc.oneof(
  inOrder(onSource(fc.oneof(borrowFlat, borrowParted)), onSource(ownWrite)),
  inOrder(onReplica(borrowFlat), onSource(ownWrite), incremental),
  inOrder(onSource(borrowFlat), fc.oneof(incremental, policyRun), onReplica(ownWrite)),
  inOrder(
    onSource(borrowFlat),
    onSource(pick("ALTER DATABASE a SET DBPROPERTIES ('repl.source.for'=''); DROP DATABASE a CASCADE")),
    onSource(pick(`CREATE DATABASE a ${SOURCE_FOR}`)),
    onSource(ownWrite),
  ),
  inOrder(
    ...always({ sql: "EXPORT TABLE a.p TO '/new/export'" }),
    onSource(borrowParted),
    onSource(text`USE a; IMPORT ${maybe(text`TABLE ${parted}`)} FROM '/new/export' ${rarely(location)}`),
  ),
  inOrder(onSource(text`SET ${pathSetting}=${spelt(theirPath)}`), fc.oneof(bootstrap, incremental)),
);

const OPENING = [
  { sql: "SET hivevar:root=/.", connection: "one" },
  { sql: `CREATE DATABASE a ${SOURCE_FOR}; CREATE DATABASE b ${SOURCE_FOR}` },
  { sql: "CREATE EXTERNAL TABLE a.p (id INT) PARTITIONED BY (d STRING); INSERT INTO a.p PARTITION (d='2') VALUES (1)" },
  { sql: "CREATE EXTERNAL TABLE b.p LIKE a.p; CREATE TABLE b.t (id INT)" },
];
const firstTable = text`CREATE ${pick("", "EXTERNAL")} TABLE a.t (id INT) ${rarely(text`LOCATION '${newPath}'`)}`;

const episodes = (maxLength) => fc.array(episode, { maxLength, size: "max" }).map((all) => all.flat());

export const liveSteps = inOrder(
  ...always(...OPENING),
  onSource(firstTable),
  weighted([3, bootstrap], [1, pick([])]),
  episodes(10),
  plot,
  episodes(3),
);
