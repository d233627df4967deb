// The pool, on workers that stand in for the real one.
import { expect, test, vi } from "vitest";
import { FuzzPool } from "../../src/cli/threads/fuzz-pool.js";

function poolOf(worker, limits = {}) {
  const campaign = { seed: 1, steps: 50, quirks: [], breaksRules: false };
  const endless = { workers: 2, first: 1, stride: 1, last: Number.POSITIVE_INFINITY, keepsGoing: false };
  return new FuzzPool(
    campaign,
    { ...endless, ...limits },
    () => {},
    new URL(`workers/${worker}.js`, import.meta.url).href,
  );
}

test("a worker that dies ends the campaign, with the number of its run", async () => {
  await expect(poolOf("dying").run()).rejects.toThrow(/^In run 3: Error: The worker died/);
});

test("a worker that runs out of memory ends the campaign at a limit", async () => {
  await expect(poolOf("full", { workers: 1 }).run()).rejects.toMatchObject({
    name: "LimitError",
    message: expect.stringMatching(/^In run 1: The run has filled its heap of .*max-old-space-size/),
  });
});

test("a worker that cannot start ends the campaign", async () => {
  await expect(poolOf("missing").run()).rejects.toThrow(/missing\.js/);
});

test("a shard with no run to make starts no worker", async () => {
  const pool = poolOf("missing", { first: 3, stride: 4, last: 2 });
  await pool.run();
  expect(pool.tally.runs).toBe(0);
});

test("a second interrupt gives up on a shrink that does not end", async () => {
  const pool = poolOf("stuck");
  const ended = pool.run();
  await vi.waitUntil(() => pool.tally.discoveries.size > 0, { timeout: 20_000 });
  pool.interrupt();
  pool.interrupt();
  await ended;
  expect([...pool.tally.discoveries.values()]).toEqual([{ run: 1, runs: 1 }]);
});
