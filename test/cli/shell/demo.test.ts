import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { listLessons, openScenario } from "../../../src/cli/shell/lessons/catalog.js";
import { playLesson } from "../../../src/cli/shell/lessons/play.js";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { inFolder } from "../harness.js";

beforeAll(() => loadEngine());

test.each(listLessons())("lesson $number pauses at each question, and has a checked answer", ({ number, slug }) => {
  const opened = openScenario(String(number));
  const questions = opened.scenario.steps.filter((step) => step.ask);
  const passages = [...playLesson(opened)];
  const answers = passages.filter((_, index) => passages[index - 1]?.asks);
  expect(questions.length).toBeGreaterThan(1);
  expect(answers.filter(({ lines }) => lines.length > 0)).toHaveLength(questions.length);
  for (const step of questions) expect(Object.keys(step).join()).toMatch(/rows|count|error|breaks/);
  expect(passages.at(-1).lines).toEqual([]);
  expect(readFileSync("docs/guides/teach.md", "utf8")).toContain(`| ${number} | \`${slug}\` |`);
});

test("a lesson is found by its number, its name or a part of its title", () => {
  for (const wanted of ["4", "04", "04-stale-transaction", "Stale", "blocks a bootstrap"]) {
    expect(openScenario(wanted).lesson.number).toBe(4);
  }
  expect(openScenario("bootstrap").lesson.number).toBe(2);
  expect(() => openScenario("transaction")).toThrow("could be stale-transaction or aborted-replayed-transaction");
});

test("in a pipe, from any folder, it lists and plays without pauses or colour", async () => {
  const { run, spawn } = inFolder();
  expect((await run(["demo"])).stdout).toMatch(/^ 1 {2}deltas-and-snapshots .*\n10 {2}upgrade /s);
  const { stdout, status } = spawn(["demo", "4"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/\? The job never touches sales\. Is the dump done\?\n.*\| waiting \|.*hivesim demo 5/s);
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  expect(await run(["demo", "99"])).toMatchObject({ status: 2, stderr: expect.stringContaining('no lesson "99"') });
});

test("colour is on when asked for, unless NO_COLOR is set", () => {
  const { spawn } = inFolder({ "a.yaml": "steps: [note: Hello]" });
  expect(spawn(["demo", "a.yaml"], { env: { FORCE_COLOR: "1" } }).stdout).toContain("\u001b[1mHello");
  expect(spawn(["demo", "a.yaml"], { env: { FORCE_COLOR: "1", NO_COLOR: "1" } }).stdout).not.toContain("\u001b");
});

test("a file of one's own stops at a wrong expectation, and its escapes show as text", async () => {
  const file = 'name: "\\e[2J"\nsteps:\n  - { ask: "\\e[2J", sql: SELECT 1, rows: [2] }\n  - note: Later';
  const { stdout, status } = await inFolder({ "a.yaml": file }).run(["demo", "a.yaml"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/\? \\u001b\[2J.*The rows differ/s);
  expect(stdout).not.toMatch(/Later|[^\P{Cc}\n]/u);
});

test("events follow the statement that caused them, and a statement that never ran is not shown", async () => {
  const file = `steps:
  - sql: CREATE TABLE a (id INT); CREATE TABLE b (id INT); INSERT INTO a VALUES (1); INSERT INTO b VALUES (1); USE default
  - { sql: "INSERT INTO a VALUES (2); SELECT * FROM gone; SELECT 1", error: 10001 }
  - { sql: "INSERT INTO b VALUES (2); SELECT 2", as: job, hold: txn.commit }`;
  const { stdout, status } = await inFolder({ "a.yaml": file }).run("demo a.yaml");
  expect(status).toBe(0);
  expect(stdout.trimEnd().split("\n").slice(-13)).toEqual([
    "source> INSERT INTO a VALUES (1);",
    "  · source: writes delta_0000001_0000001_0000",
    "source> INSERT INTO b VALUES (1);",
    "  · source: writes delta_0000001_0000001_0000",
    "source> USE default;",
    "source> INSERT INTO a VALUES (2);",
    "  · source: writes delta_0000002_0000002_0000",
    "source> SELECT * FROM gone;",
    expect.stringMatching(/^Error: .*Table not found/),
    "source> as=job hold=txn.commit INSERT INTO b VALUES (2);",
    "  · source: writes delta_0000002_0000002_0000",
    expect.stringMatching(/^ {2}· .*txn\.commit/),
    "source> SELECT 2;",
  ]);
});
