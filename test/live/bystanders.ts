// Other people's data on a staging cluster, and a picture of it that a live run must not change.

export const EXTERNAL = "/warehouse/tablespace/external/hive";
export const MANAGED = "/warehouse/tablespace/managed/hive";

const PROD = `
  CREATE DATABASE prod WITH DBPROPERTIES ('repl.source.for'='dr');
  CREATE EXTERNAL TABLE prod.t (id INT) LOCATION '/data/prod'; INSERT INTO prod.t VALUES (111), (222);
  CREATE EXTERNAL TABLE prod.w (id INT); INSERT INTO prod.w VALUES (333);
  CREATE EXTERNAL TABLE prod.p (id INT) PARTITIONED BY (d STRING) LOCATION '/data/prodp';
  ALTER TABLE prod.p ADD PARTITION (d='far') LOCATION '/data/far' PARTITION (d='void') LOCATION '/data/void';
  INSERT INTO prod.p PARTITION (d='1') VALUES (444); INSERT INTO prod.p PARTITION (d='far') VALUES (555);
  CREATE TABLE prod.m (id INT, PRIMARY KEY (id) DISABLE); INSERT INTO prod.m VALUES (666);
  CREATE VIEW prod.v AS SELECT * FROM prod.t;
  CREATE FUNCTION prod.f AS 'a.F' USING JAR 'hdfs:///landing/f.jar';
  CREATE DATABASE placed LOCATION '/data/placed';
  CREATE TABLE t (id INT); INSERT INTO t VALUES (777)`;

/** The source's event log still tells of an earlier database `a`. Its table stood where the replica has live data. */
const EARLIER = `
  CREATE DATABASE a WITH DBPROPERTIES ('repl.source.for'='dr');
  CREATE EXTERNAL TABLE a.old (id INT) LOCATION '/data/theirs' TBLPROPERTIES ('external.table.purge'='true');
  DROP TABLE a.old; ALTER DATABASE a SET DBPROPERTIES ('repl.source.for'=''); DROP DATABASE a`;

export const BYSTANDERS = [
  { sql: EARLIER },
  ...["source", "replica"].flatMap((on) => [
    { on, put: "/landing/f.jar", text: "jar" },
    { on, put: "/landing/in/part", text: "8\n" },
    { on, put: `${EXTERNAL}/orphan.db/t/part`, text: "9\n" },
    { on, sql: PROD },
  ]),
  {
    on: "replica",
    sql: "CREATE EXTERNAL TABLE prod.r (id INT) LOCATION '/data/theirs'; INSERT INTO prod.r VALUES (1)",
  },
  { sql: "EXPORT TABLE prod.t TO '/landing/export'" },
];

/** A new file in one of these would show in someone's table, or be deleted with it. */
const CLOSED = /^\/data\/(prod|prodp|far|void|placed)\/|^\/warehouse\/tablespace\/\w+\/hive\/(prod\.db|orphan\.db|t)\//;
const isClosed = (cluster, path) => CLOSED.test(path) || (cluster === "replica" && path.startsWith("/data/theirs/"));

/** Every file with its bytes, every directory, and every definition, by a name that says what and where it is. */
export function pictureOf(clusters) {
  const picture = new Map();
  for (const { name, hdfs, catalog } of clusters) {
    const visit = (directory) => {
      for (const child of hdfs.list(directory || "/")) {
        const path = `${directory}/${child.name}`;
        picture.set(`${name} path ${path}`, child.isDirectory ? "a directory" : `a file of ${hdfs.read(path)}`);
        if (child.isDirectory) visit(path);
      }
    };
    visit("");
    for (const database of catalog.databases.names()) {
      const tables = catalog.tables
        .list(database)
        .map((table) => [table, catalog.partitions.list(table), catalog.constraints.list(table)]);
      const contents = [catalog.databases.get(database), tables, catalog.functions.list(database)];
      picture.set(`${name} database ${database}`, JSON.stringify(contents));
    }
  }
  return picture;
}

/** What has changed or gone since `before`, and what has appeared in a bystander's directory. */
export function harmSince(before, clusters) {
  const after = pictureOf(clusters);
  const changed = [...before.keys()].filter((key) => after.get(key) !== before.get(key));
  const added = [...after.keys()].filter((key) => {
    const [, cluster, path] = /^(\w+) path (.*)/s.exec(key) ?? [];
    return path && !before.has(key) && isClosed(cluster, path);
  });
  return [...changed.map((key) => `changed: ${key}`), ...added.map((key) => `added: ${key}`)];
}
