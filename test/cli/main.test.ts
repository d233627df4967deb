// The command line, as a user runs it.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, inFolder } from "./harness.js";

const scenario = (rows) => `name: Files
steps:
  - { put: /a, text: "tea\\njam\\n", note: Two lines. }
  - advance: 90m
  - cat: /a # read it
    rows: ${rows}
`;
const GOOD = scenario("[tea, jam]");
const WRONG = scenario("[tea, oat]");

test("a failed expectation shows its place, the step and a diff", async () => {
  const { status, stdout } = await inFolder({ "a.yaml": WRONG }).run("run a.yaml");
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "✗ Files
      a.yaml · source hdp-3.1, replica hdp-3.1 · 3 steps · 1h30m of virtual time · nothing was compared

      a.yaml:6:5: The rows differ: 1 missing, 1 unexpected.
           5 |   - cat: /a # read it
      >    6 |     rows: [tea, oat]

          line
          tea
        - oat
        + jam
        (- expected, but missing; + came out, but not expected)

    1 failed
    hdp-3.1: Hive as documented: HDP 3.1 with the known holes in its promises closed.
    "
  `);
});

test("the caret stands under its place after wide text", async () => {
  const { stdout } = await inFolder({ "a.yaml": "steps:\n  - { note: 東京, sqll: x }\n" }).run("run a.yaml");
  expect(stdout).toContain(`|   - { note: 東京, sqll: x }\n         | ${" ".repeat(18)}^`);
});

test("a bad file is refused with status 2, and the others still run", () => {
  const files = { "a.yaml": "steps:\n  - sqll: x\n", "b.yml": GOOD, "c.json": '{"steps":[]}', "d.txt": "" };
  const { status, stdout, stderr } = inFolder({ ...files, "e.yaml": Buffer.from([0x61, 0xe9]) }).spawn("run . gone");
  expect([status, stderr]).toEqual([2, ""]);
  expect(stdout).toContain('a.yaml:2:5: Unknown key "sqll". Did you mean "sql"?');
  expect(stdout).toContain("e.yaml: It is not UTF-8 or UTF-16 text: line 1");
  expect(stdout).toContain("gone: There is no such file or folder.");
  expect(stdout).toContain("2 passed, 3 invalid");
});

test.each(["run", "run .", "run a --reporter xml", "run a --var x", "list nothing", "rnu"])(
  "%s is bad usage",
  async (args) => {
    expect((await inFolder().run(args)).status).toBe(2);
  },
);

test("the JSON report keeps its shape", async () => {
  const { stdout } = await inFolder({ "a.yaml": WRONG }).run("run a.yaml --reporter json --trace");
  expect(JSON.parse(stdout)).toMatchSnapshot({ scenarios: [{ checks: expect.any(Array) }] });
});

test.each(["pretty", "json", "junit"])("the %s report is the same in any time zone and locale", (reporter) => {
  const sql = "CREATE TABLE I (t TIMESTAMP); INSERT INTO I VALUES (current_timestamp); SELECT * FROM I";
  const { spawn } = inFolder({ "a.yaml": `${GOOD}  - sql: ${sql}\n` });
  const args = `run a.yaml --trace --reporter ${reporter}`;
  const first = spawn(args, { env: { TZ: "UTC", LC_ALL: "C" } });
  expect(first.status).toBe(0);
  expect(first.stdout).toContain("Hive as documented");
  expect(spawn(args, { env: { TZ: "Pacific/Chatham", LC_ALL: "tr_TR.UTF-8" } }).stdout).toBe(first.stdout);
});

test.each(["pretty", "json", "junit"])("control characters are text in the %s report", async (reporter) => {
  const nasty = '"<a>&\\e[2J\\x9b\\0\\u202e"';
  const text = `name: ${nasty}\nsteps:\n  - { put: /a, text: ${nasty}, note: ${nasty} }\n  - { cat: /a, rows: [] }`;
  const { stdout } = await inFolder({ "a.yaml": text }).run(`run a.yaml --trace --reporter ${reporter}`);
  expect(stdout).toContain(`${reporter === "junit" ? "&lt;a&gt;&amp;" : "<a>&"}\\u001b[2J\\u009b\\u0000\\u202e`);
  expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
});

test("--update keeps the encoding, line endings, mode and link of a file", async () => {
  const encode = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le").swap16();
  const { cwd, run } = inFolder({ real: encode(WRONG) });
  fs.chmodSync(join(cwd, "real"), 0o640);
  fs.symlinkSync("real", join(cwd, "a.yaml"));
  expect(await run("run a.yaml --update")).toMatchObject({ status: 0, stdout: expect.stringContaining("Updated") });
  expect(fs.readFileSync(join(cwd, "real"))).toEqual(encode(GOOD));
  expect(fs.statSync(join(cwd, "real")).mode & 0o777).toBe(0o640);
  expect(fs.readdirSync(cwd).sort()).toEqual(["a.yaml", "real"]);
});

test("--var overrides, and --update does not write what came of it", async () => {
  const text = `vars: { drink: tea }\n${GOOD.replace('"tea', '"${drink}')}`;
  const { cwd, run } = inFolder({ "a.yaml": text });
  const { status, stdout, stderr } = await run("run a.yaml --var drink=a=b --var typo=1 --update");
  expect([status, stderr]).toEqual([1, "hivesim: no scenario uses --var typo\n"]);
  expect(stdout).toContain("+ a=b");
  expect(fs.readFileSync(join(cwd, "a.yaml"), "utf8")).toBe(text);
});

test("a closed pipe is quiet", () => {
  const { cwd } = inFolder({ "a.yaml": "steps: [{ repeat: 20000, steps: [{ advance: 1s }] }]" });
  const script = '"$0" "$1" run a.yaml --trace | head -1';
  const { stdout, stderr } = spawnSync("sh", ["-c", script, process.execPath, BIN], { cwd, encoding: "utf8" });
  expect([stdout.includes("a.yaml"), stderr]).toEqual([true, ""]);
});

test.each([
  ["versions", /^hdp-3\.1 +Hive as documented/m],
  ["quirks", /^HIVE-27797 +\w/m],
  ["departures", /^stream-heartbeat-dies +not emulated +hdp-3\.1\.5 +\w/m],
  ["points", /^txn\.commit +\w/m],
  ["invariants", /^converges +\w/m],
  ["scenarios", /\.yaml +\w/],
])("list %s", async (topic, expected) => {
  expect((await inFolder().run(`list ${topic}`)).stdout).toMatch(expected);
});

test("a file near the limit on tokens fits a 512 MB heap, and a long note can be traced", async () => {
  const steps = "  - { note: a, ask: b }\n".repeat(27_000);
  const { run, spawn } = inFolder({
    "a.yaml": `steps:\n${steps}`,
    "b.yaml": `steps:\n- note: |\n${"   a\n".repeat(140_000)}`,
  });
  expect(spawn("run a.yaml", { env: { NODE_OPTIONS: "--max-old-space-size=512" } }).stdout).toContain("27000 steps");
  expect((await run("run b.yaml --trace")).status).toBe(0);
}, 60_000);

test("the shell finds a SQL file whose whole path is a variable", async () => {
  const other = inFolder({ "b.sql": "SELECT 1" });
  const text = JSON.stringify({ vars: { ddl: join(other.cwd, "b.sql") }, steps: [{ "sql-file": "${ddl}" }] });
  expect(await inFolder({ "a.json": text }).run("shell a.json")).toMatchObject({ status: 0, stderr: "" });
});
