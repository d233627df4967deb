import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputHistory } from "../../../src/cli/shell/history.js";
import { inFolder } from "../harness.js";

test("piped input gives a transcript, and its last statement needs no semicolon", async () => {
  const { stdout, status } = await inFolder().run(
    ["shell"],
    "\ufeff!connect replica\r\n!advance 1h\r\nSELECT\r\n'a' AS b",
  );
  expect(status).toBe(0);
  expect(stdout).toBe(`source> !connect replica
replica> !advance 1h
OK
replica +1h> SELECT
...........> 'a' AS b
+---+
| b |
+---+
| a |
+---+
1 row selected
`);
});

const ACCENTED = "rows=4 SELECT length('café');\r\n";

test.each([
  ["UTF-16", Buffer.from(`\ufeff${ACCENTED}`, "utf16le"), 0, /^$/],
  ["UTF-16 without its mark", Buffer.from(ACCENTED, "utf16le"), 2, /without a byte order mark/],
  ["Latin-1", Buffer.from(ACCENTED, "latin1"), 2, /not UTF-8 or UTF-16/],
  ["an endless line", "x".repeat(8_000_001), 2, /more than 8000000 characters/],
])("piped input in %s is read as a file is", async (_, input, status, message) => {
  expect(await inFolder().run(["shell"], input)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});

test("endless input ends when the output is closed", () => {
  const script = `yes 'SELECT 1;' | "$0" bin/hivesim.js shell | head -1`;
  const run = spawnSync("sh", ["-c", script, process.execPath], { encoding: "utf8", timeout: 50_000 });
  expect(run).toMatchObject({ status: 0, stdout: "source> SELECT 1;\n", stderr: "" });
});

test.each([
  ["error=10001 SELECT * FROM nope;", 0, /^$/],
  ["SELECT * FROM nope;", 1, /Table not found/],
  ["rows=[caf\u00e9] SELECT 'cafe\u0301';", 1, /- caf\\u00e9\n.*\+ cafe\\u0301/],
  ["!advnce 1h", 2, /Did you mean "advance"/],
  ["SELECT 1\n!steps\nadvance 1h", 2, /did not end in ";".*starts with "!"/s],
])("after %j the shell goes on, and exits with %i", async (input, expected, message) => {
  const { stdout, stderr, status } = await inFolder().run(["shell"], `${input}\nSELECT 6 * 7;\n!quit\nSELECT 7 * 7;`);
  expect([status, stdout.includes("| 42 "), stdout.includes("49")]).toEqual([expected, true, false]);
  expect(stderr).toMatch(message);
});

test("a violation in the file that the shell starts from fails a script, unless the file allows it", async () => {
  const steps = `steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT)
  - { policy: dr, database: d }
  - replicate: dr
  - { sql: INSERT INTO d.t VALUES (1), on: replica }
`;
  const { run } = inFolder({ "strict.yaml": steps, "lenient.yaml": `ignores: all\n${steps}` });
  const told = expect.stringMatching(/strict.yaml:5: \S+ is violated/);
  expect(await run(["shell", "strict.yaml"], "SELECT 1;")).toMatchObject({ status: 1, stderr: told });
  expect(await run(["shell", "lenient.yaml"], "SELECT 1;")).toMatchObject({ status: 0, stderr: "" });
});

test("a violation is shown, and fails a script", async () => {
  const input = "!stream s table=web.clicks batch-size=2 write=[[4, x]] end=commit\n!replicate dr";
  const { run } = inFolder();
  const { stdout } = await run(["shell", "7"], input);
  expect(stdout).toContain("✗ point-in-time is violated in web.clicks");
  const setup =
    "CREATE DATABASE web; CREATE TABLE web.clicks (i INT, p STRING);\n!policy dr database=web\n!replicate dr";
  expect((await run(["shell"], `${setup}\n${input}`)).status).toBe(1);
});

test("routine scheduled runs are summed up, so that a failure among them shows", async () => {
  const input = "CREATE DATABASE d;\n!policy p database=d every=1m\n!advance 50m fault=dump.finish nth=46";
  expect((await inFolder().run(["shell"], input)).stdout).toMatch(
    /44 scheduled runs have succeeded\n.*a crash is injected/,
  );
});

test("a Hive 4 load that finds nothing says where it looked", async () => {
  const input = "CREATE DATABASE d;\nREPL DUMP d;\n!connect replica\nREPL LOAD d INTO d;";
  expect((await inFolder().run(["shell", "--hive", "hive-4.0"], input)).stdout).toContain(
    "finds no dump to load into d under hdfs://replica:8020/apps/hive/repl",
  );
});

test("a file is replaced only with --force, and finds its sql-file from another folder", async () => {
  const { cwd, run, read } = inFolder({ "old.yaml": "mine", "new.yaml": "mine", "a b.sql": "SELECT 5;" });
  mkdirSync(join(cwd, "out"));
  const input = '!sql-file "a b.sql"\n!save old\n!save no/where\n!save new.yaml --force\n!save out/s';
  expect((await run(["shell"], input)).stderr).toMatch(/old.yaml exists.*no such folder/s);
  expect(read("old.yaml")).toBe("mine");
  expect(read("out/s.yaml")).toContain("sql-file: ../a b.sql\n    rows:\n      - [5]");
  expect((await run(["run", "new.yaml", "out"])).status).toBe(0);
});

test("terminal escapes show as text", async () => {
  const evil = "\u001b]0;x\u0007\u009b2J";
  const input = [
    "SELECT 'E';",
    "E;",
    "!E",
    "!note E",
    "!help E",
    "!ls /E",
    "!steps",
    "!undo 9",
    "!trace on",
    "SELECT 'E';",
  ];
  const script = input.join("\n").replace(/\bE\b/g, evil);
  const { stdout, stderr } = await inFolder().run(["shell"], script);
  expect(stdout).toContain("| \\u001b]0;x\\u0007\\u009b2J |");
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
});

test("history keeps a statement whole, from one run to the next", () => {
  const path = join(inFolder().cwd, "history");
  const history = new InputHistory(path);
  for (const lines of [["SELECT", "  1;"], ["SELECT 1;"], ["SELECT -- why", "2;"]]) {
    for (const line of lines) history.add(line);
    history.end();
  }
  expect(new InputHistory(path).entries).toEqual(["2;", "SELECT -- why", "SELECT 1;"]);
});
