// No message repeats a huge input.
import { expect, onTestFinished, test } from "vitest";
import { abridge } from "../src/collections/abridge.js";
import { createClusters } from "../src/index.js";
import { inFolder } from "./cli/harness.js";

const HUGE = "x".repeat(200_000);

const FILES = {
  "key.json": { steps: [{ note: "a", [HUGE]: 1 }] },
  "cluster.json": { steps: [{ sql: "SELECT 1", on: HUGE }] },
  "name.json": { name: HUGE, steps: [{ note: HUGE }, { sql: `SET ${HUGE}=1` }] },
  "table.json": { steps: [{ sql: `SELECT * FROM ${HUGE}` }] },
  "lines.json": { steps: [{ sql: "SELECT 1", error: "x\n".repeat(100_000) }] },
  "path.json": { steps: [{ cat: `/${HUGE}` }] },
};

test.each(["pretty", "json", "junit"])("the %s report abridges what it quotes", async (reporter) => {
  const files = Object.entries(FILES).map(([name, scenario]) => [name, JSON.stringify(scenario)]);
  const { stdout, stderr } = await inFolder(Object.fromEntries(files)).run(`run . --trace --reporter ${reporter}`);
  expect(stdout).toContain("characters left out");
  expect(stdout.length + stderr.length).toBeLessThan(HUGE.length / 2);
});

test("the shell abridges an error", async () => {
  const { stdout, stderr } = await inFolder().run("shell", `SELECT * FROM ${HUGE};\n!${HUGE}\n`);
  expect(stdout.length + stderr.length).toBeLessThan(HUGE.length / 2);
});

test("an expectation matches the whole error, and rows stay whole", async () => {
  const hive = await createClusters();
  onTestFinished(() => hive.close());
  const sql = `SELECT * FROM ${HUGE}middle${HUGE}`;
  hive.step({ sql, error: "xmiddlex" });
  expect(() => hive.sql(sql)).toThrow(/^FAILED: .{2900,3000}\[\.\.\. [\d,]+ characters left out \.\.\.\].{1000}$/);
  expect(hive.sql(`SELECT '${HUGE}' AS s`)).toEqual([{ s: HUGE }]);
});

test("abridging parts no surrogate pair, and happens once", () => {
  const short = abridge(`a${"😀".repeat(5000)}a`);
  expect(short.isWellFormed()).toBe(true);
  expect(abridge(short)).toBe(short);
});
