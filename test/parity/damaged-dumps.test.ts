// Each file of a bootstrap and of an incremental dump is damaged in turn. The load must name it, and
// must finish once the file is back.
import { expect, onTestFinished, test } from "vitest";
import { createClusters } from "../../src/index.js";

const EXTERNAL = "WITH ('hive.repl.include.external.tables'='true')";
const REPLICA = { on: "replica" };

const DAMAGES = {
  deleted: () => undefined,
  emptied: () => "",
  "cut in its first line": (text) => text.slice(0, text.indexOf("\n") >> 1),
  "cut near its end": (text) => text.slice(0, -5),
  overwritten: () => "not a dump\n",
};

/** Hive cannot tell these from a dump that never had them, or had shorter ones. */
function goesUnnoticed(path, damage) {
  if (path.endsWith("_external_tables_info")) return damage !== "overwritten";
  if (path.endsWith("/_files") && ["deleted", "emptied", "cut near its end"].includes(damage)) return true;
  if (path.endsWith("/_dumpmetadata")) return damage === "cut near its end";
  // A load never reads an external table's list, nor that of an event which creates a transactional table or partition.
  if (/\/(ext\d|\d+)\/(data|p=1)\/_files$/.test(path)) return true;
  return path.includes("_constraints") && damage === "deleted";
}

function workload(hive, suffix) {
  hive.sql(`
    CREATE TABLE acid${suffix} (id INT, PRIMARY KEY (id) DISABLE) PARTITIONED BY (p INT);
    INSERT INTO acid${suffix} VALUES (1, 1);
    CREATE EXTERNAL TABLE ext${suffix} (id INT);
    INSERT INTO ext${suffix} VALUES (2);
    CREATE TABLE flat${suffix} AS SELECT 3 AS id;
    CREATE FUNCTION shop.f${suffix} AS 'org.example.F' USING JAR 'hdfs://source:8020/f.jar'`);
}

async function dumps() {
  const hive = await createClusters();
  onTestFinished(() => hive.close());
  hive.step({ put: "/f.jar", text: "classes" });
  hive.sql("CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr'); USE shop");
  workload(hive, 1);
  const [bootstrap] = hive.sql(`REPL DUMP shop ${EXTERNAL}`);
  workload(hive, 2);
  const [incremental] = hive.sql(`REPL DUMP shop FROM ${bootstrap.last_repl_id} ${EXTERNAL}`);
  return { hive, directories: [bootstrap.dump_dir, incremental.dump_dir] };
}

function filesBelow(hive, directory) {
  return hive
    .sql(`dfs -ls -R ${directory}`)
    .map((row) => Object.values(row)[0])
    .filter((line) => line.startsWith("-"))
    .map((line) => line.split(" ").at(-1));
}

function textOf(hive, path) {
  const text = hive.step({ cat: path }).map(({ line }) => `${line}\n`);
  return text.join("");
}

test.each(Object.keys(DAMAGES))(
  "a load refuses a file that is %s",
  async (damage) => {
    const { hive, directories } = await dumps();
    let count = 0;
    for (const directory of directories) {
      for (const path of filesBelow(hive, directory)) {
        const text = textOf(hive, path);
        const damaged = DAMAGES[damage](text);
        if (damaged === text || goesUnnoticed(path, damage)) continue;
        const into = `copy${++count}`;
        const load = (from) => hive.sql(`REPL LOAD ${into} FROM '${from}'`, REPLICA);
        if (directory !== directories[0]) load(directories[0]);

        if (damaged === undefined) hive.sql(`dfs -rm ${path}`);
        else hive.step({ put: path, text: damaged });
        const place = path === `${directory}/_dumpmetadata` ? directory : path;
        expect(() => load(directory), path).toThrow(place);

        hive.step({ put: path, text });
        load(directory);
        if (directory === directories[0]) load(directories[1]);
        expect(hive.step({ diff: "shop", into }), path).toEqual([]);
        hive.sql(`DROP DATABASE ${into} CASCADE`, REPLICA);
      }
    }
    expect(count).toBeGreaterThan(15);
  },
  60_000,
);

test.each([
  ["a column type", "shop/acid1/_metadata", '"type":"int"', '"type":"nit"'],
  ["a write id list", "shop/acid1/_metadata", "shop.acid1:", "shop.acid1:x"],
  ["a file entry", "shop/acid1/p=1/_files", "#", ""],
])("a load refuses %s that was edited", async (_what, file, from, to) => {
  const { hive, directories } = await dumps();
  const path = `${directories[0]}/${file}`;
  hive.step({ put: path, text: textOf(hive, path).replace(from, to) });
  expect(() => hive.sql(`REPL LOAD shop FROM '${directories[0]}'`, REPLICA)).toThrow(`valid data from ${path}`);
});

test.each([
  ["a whole table", "flat1", []],
  ["a table's list of files", "flat1/data/_files", ["point-in-time"]],
])("a dump that lacks %s loads, as in Hive, and an invariant reports it", async (_what, path, breaks) => {
  const { hive, directories } = await dumps();
  hive.sql(`dfs -rm -r ${directories[0]}/shop/${path}`);
  hive.sql(`REPL LOAD shop FROM '${directories[0]}'`, { ...REPLICA, breaks: ["converges"] });
  expect(hive.violations).toMatchObject([{ invariant: "converges", table: "shop.flat1" }]);
  hive.sql(`REPL LOAD shop FROM '${directories[1]}'`, { ...REPLICA, ...(breaks.length > 0 && { breaks }) });
});
