// `run` and `sweep` on several threads, which come from the bundle.
import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getHeapStatistics } from "node:v8";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { bundleIfStale } from "../../scripts/bundle.js";
import { inOrder } from "../../src/cli/threads/in-order.js";
import { TaskQueue } from "../../src/cli/threads/task-queue.js";
import { plainTables, SOURCE } from "../sweep/harness.js";
import { BIN, inFolder } from "./harness.js";

beforeAll(bundleIfStale);

const FILES = {
  "a.yaml": `${plainTables(true)}\nsteps:${SOURCE}
  - { policy: p, database: d }
  - { replicate: p }
  - { sql: "INSERT INTO d.t VALUES (\${id})" }
  - { replicate: p }\nvars: { id: 1 }`,
  "b.yaml": "steps: [{ sql: SELECT 1, rows: [2] }]",
  "c.yaml": "steps: [{ sqll: SELECT 1 }]",
  "d.yaml": "steps: [{ sql: SELECT 1, rows: [1] }]",
};

test.each([
  "run . --trace --update --var unused=3",
  "run . --reporter json --trace --var id=2",
  "sweep . --sample 6 --faults 2 --reporter json --out .out",
])("%s does on two threads what it does on one", async (command) => {
  const outcomeOn = async (workers) => {
    const { cwd, run, read } = inFolder(FILES);
    const ended = await run(`${command} --workers ${workers}`);
    const names = readdirSync(cwd, { recursive: true }).filter((name) => name.endsWith(".yaml"));
    return { ...ended, files: names.sort().map((name) => [name, read(name)]) };
  };
  const onOne = await outcomeOn(1);
  expect(onOne.status).toBe(2);
  expect(await outcomeOn(2)).toEqual(onOne);
});

test("--update reads a pipe once, beside other files", () => {
  const { cwd } = inFolder({ "d.yaml": FILES["d.yaml"] });
  const script = `echo '${FILES["b.yaml"]}' | "$0" "$1" run /dev/stdin d.yaml --update --workers 2`;
  const { stdout } = spawnSync("sh", ["-c", script, process.execPath, BIN], { cwd, encoding: "utf8" });
  expect(stdout).toContain("1 passed, 1 failed");
});

/** Tasks that each take this long on a fake clock. Gives where each was done, and with what heap. */
async function placesOf(durationsMs, { workers, spreads } = {}) {
  const file = join(inFolder().cwd, "worker.mjs");
  const source = `import v8 from "node:v8"; export const heap = () => v8.getHeapStatistics().heap_size_limit;`;
  writeFileSync(file, source);
  let nowMs = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => nowMs);
  onTestFinished(() => clock.mockRestore());
  const queue = Object.assign(new TaskQueue(file, workers), { size: workers ?? 2 });
  const here = (durationMs) => () => {
    nowMs += durationMs;
    if (spreads) queue.spread();
    return "here";
  };
  const places = await Promise.all(durationsMs.map((durationMs) => queue.run("heap", {}, here(durationMs))));
  await queue.close();
  return places;
}

test("threads start only for work that is worth them, and get this thread's heap", async () => {
  const there = getHeapStatistics().heap_size_limit;
  expect(await placesOf([300, 300, 300, 300, 300])).toEqual(Array(5).fill("here"));
  expect(await placesOf([600, 600, 600, 600])).toEqual(["here", "here", there, there]);
  expect(await placesOf([9000, 9000], { spreads: true })).toEqual(["here", there]);
  expect(await placesOf([9000, 9000, 9000], { spreads: true, workers: 1 })).toEqual(["here", "here", "here"]);
  expect(await placesOf([1, 1], { workers: 2 })).toEqual([there, there]);
});

test("results come in order, and so does a failure", async () => {
  const work = (ms) =>
    new Promise((resolve, reject) => setTimeout(() => (ms ? resolve(ms) : reject(new Error("0"))), ms));
  const results = inOrder([20, 1, 0], work);
  expect([(await results.next()).value, (await results.next()).value]).toEqual([20, 1]);
  await expect(results.next()).rejects.toThrow("0");
});
