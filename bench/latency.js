// What a user waits for, each beside a baseline that is measured in the same run.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import initSqlJs from "sql.js";
import { bundleIfStale } from "../scripts/bundle.js";

await bundleIfStale();
const { createClusters } = await import("../dist/index.js");

/** `prepare` is not timed. It gives what is. */
async function medianMs(rounds, prepare) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const work = await prepare(round);
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[Math.floor(rounds / 2)];
}

const SETUP = "CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE d.t (id INT, v INT)";
const statements = (id) => [
  `INSERT INTO d.t VALUES (${id}, 0)`,
  `UPDATE d.t SET v = v + 1 WHERE id = ${id}`,
  "SELECT count(*), sum(v) FROM d.t",
];

async function wholeProcess() {
  // Laid out as an installed package, which has no source to check for changes.
  const folder = mkdtempSync(join(tmpdir(), "hivesim-bench-"));
  for (const name of ["bin", "dist", "package.json"]) cpSync(name, join(folder, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  const cycle = (from) => [
    { sql: `REPL DUMP d ${from}`, save: "dump" },
    { sql: "REPL LOAD d FROM '${dump.dump_dir}'", on: "replica" },
  ];
  const writes = (ids) => ids.flatMap(statements).map((sql) => ({ sql }));
  const steps = [
    { sql: SETUP },
    ...writes([1, 2]),
    ...cycle(""),
    ...writes([3, 4, 5]),
    ...cycle("FROM ${dump.last_repl_id}"),
  ];
  writeFileSync(join(folder, "twenty.json"), JSON.stringify({ steps }));
  const node = (...args) => medianMs(9, () => () => execFileSync(process.execPath, args, { cwd: folder }));
  const row = [
    `${steps.length} steps, as a whole process`,
    await node("bin/hivesim.js", "run", "twenty.json"),
    "node -e 0",
    await node("-e", "0"),
  ];
  rmSync(folder, { recursive: true });
  return row;
}

let current;
async function fresh() {
  current?.close();
  current = await createClusters();
  return current;
}

async function warmStatement() {
  const script = [1, 2, 3, 4, 5].flatMap(statements);
  const ms = await medianMs(400, async () => {
    const hive = await fresh();
    hive.sql(SETUP);
    return () => script.map((sql) => hive.sql(sql));
  });
  return ms / script.length;
}

async function idleMonth() {
  const hive = await fresh();
  hive.sql([SETUP, ...statements(1)].join(";"));
  hive.step({ policy: "dr", database: "d" });
  hive.step({ replicate: "dr" });
  return () => hive.step({ advance: "30d" });
}

const database = new (await initSqlJs()).Database();
database.exec("CREATE TABLE t (id INT)");
const bareMs = await medianMs(2000, (round) => () => database.exec(`INSERT INTO t VALUES (${round})`));
const bare = ["an INSERT in bare sql.js", bareMs];
const rows = [
  await wholeProcess(),
  ["A warm statement", await warmStatement(), ...bare],
  ["A fresh pair of clusters", await medianMs(200, () => fresh), ...bare],
  ["`advance: 30d` on two idle clusters", await medianMs(50, idleMonth), ...bare],
];

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}\n`);
console.log("| Case | Median | Baseline | Ratio |\n|---|---|---|---|");
for (const [name, ms, baseline, baselineMs] of rows) {
  const [time, baseTime] = [ms, baselineMs].map((value) => `${Number(value.toPrecision(2))} ms`);
  console.log(`| ${name} | ${time} | ${baseline}: ${baseTime} | ${(ms / baselineMs).toFixed(1)} |`);
}
