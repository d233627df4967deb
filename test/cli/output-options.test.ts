// The options that name an output, as a user gives them.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { BIN, spawnServer } from "../server/harness.js";
import { inFolder } from "./harness.js";

const FILES = {
  "a.yaml": "steps: [{ sql-file: a.sql }, { sql: SELECT 1, rows: [] }]",
  "a.sql": "SELECT 1",
  "b.yaml": "steps: []",
  "worker.js": "mine",
};

const inShell = (cwd, script) =>
  spawnSync("bash", ["-c", `hivesim() { "$NODE" "$BIN" "$@"; }; ${script}`], {
    cwd,
    encoding: "utf8",
    env: { PATH: process.env.PATH, NODE: process.execPath, BIN },
  });

test.each([
  ["run --update --html b.yaml a.yaml", "b.yaml was not written: it exists, and is no timeline"],
  ["run --html a.sql a.yaml", "a.sql was not written: it is a sql-file of the scenario"],
  ["ui --out .", "worker.js: it exists, and is no script"],
  ["serve --port 0 --record b.yaml", "b.yaml: it exists, and is no recording"],
  ["sweep b.yaml --out a.sql", "a.sql is not a folder"],
  ["fuzz --runs 1 --out a.sql", "a.sql is not a folder"],
])("%s is refused, and changes nothing", async (command, reason) => {
  const { cwd, run, read } = inFolder(FILES);
  expect(await run(command)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(reason) });
  expect(Object.fromEntries(fs.readdirSync(cwd).map((name) => [name, read(name)]))).toEqual(FILES);
});

test.each(["run b.yaml --html b.html", "ui --out ."])("%s can be run again", async (command) => {
  const { run } = inFolder({ "b.yaml": "steps: []", "notes.txt": "mine" });
  expect([(await run(command)).status, (await run(command)).status]).toEqual([0, 0]);
});

test("the playground's engine is still WebAssembly with its seal", async () => {
  const { cwd, run } = inFolder();
  await run(["ui", "--out", "site"]);
  expect(WebAssembly.validate(fs.readFileSync(join(cwd, "site/sqlite.wasm")))).toBe(true);
});

test("a timeline goes to standard output, whether that is a pipe, a new file or a log", () => {
  const { cwd, read } = inFolder({ "b.yaml": "steps: []", log: "mine\n" });
  const command = "hivesim run b.yaml --html /dev/stdout";
  const { status } = inShell(cwd, `set -eo pipefail; ${command} | cat > piped; ${command} > new; ${command} >> log`);
  expect([status, read("new").slice(0, 15), read("log")]).toEqual([0, "<!doctype html>", `mine\n${read("piped")}`]);
  expect(read("piped")).toContain(read("new"));
});

test("a write that runs out of room leaves the old file whole", () => {
  const text = `steps: [{ sql: "SELECT repeat('a', 9000)", rows: [] }]`;
  const { cwd, read } = inFolder({ "a.yaml": text });
  inShell(cwd, "hivesim --version");
  expect(inShell(cwd, "ulimit -f 4; hivesim run --update a.yaml").stdout).toContain("Left the file alone. EFBIG");
  expect([read("a.yaml"), fs.readdirSync(cwd)]).toEqual([text, ["a.yaml"]]);
});

test("a recording has its --hive, replaces an earlier one, and gives way to an edit during the session", async () => {
  const { cwd, read } = inFolder();
  const start = (...args) => spawnServer(cwd, ["--record", "run.yaml", ...args]);
  await (await start()).stop();
  expect((await (await start("--hive", "hdp-2.6.5")).stop()).status).toBe(0);
  expect(readScenario(read("run.yaml")).scenario.clusters[1].version).toBe("hdp-2.6.5");

  const server = await start();
  const edited = read("run.yaml").replace(/^#.*\n/m, "");
  fs.writeFileSync(join(cwd, "run.yaml"), edited);
  expect(await server.stop()).toEqual({ status: 2, stderr: expect.stringContaining("is in run-2.yaml instead") });
  expect([read("run.yaml"), readScenario(read("run-2.yaml")).problems]).toEqual([edited, []]);
});

test("the shell does not save over a sql-file of its session, even with --force", async () => {
  const { run, read } = inFolder(FILES);
  expect((await run(["shell"], "!sql-file a.sql\n!save a.sql --force")).stderr).toContain(
    "it is a sql-file of this session",
  );
  expect(read("a.sql")).toBe(FILES["a.sql"]);
});
