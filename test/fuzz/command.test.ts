// `hivesim fuzz`, as a user runs it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";

const BIN = resolve("bin/hivesim.js");

const hivesim = (...args) => spawnSync(process.execPath, [BIN, ...args], { encoding: "utf8" });
const fuzz = (flags, ...more) => JSON.parse(hivesim("fuzz", "--reporter", "json", ...flags.split(" "), ...more).stdout);

function folder() {
  const path = mkdtempSync(join(tmpdir(), "hivesim-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

test("the same seed gives the same report with any number of workers, and shards add up to it", () => {
  const flags = "--seed 4 --runs 6 --steps 20";
  const whole = fuzz(`${flags} --workers 1`);
  expect(whole).toMatchObject({ runs: 6, findings: [] });
  expect(fuzz(`${flags} --workers 3`)).toEqual(whole);
  const [first, second] = ["1/2", "0/2"].map((shard) => fuzz(`${flags} --workers 1 --shard ${shard}`));
  expect([first.runs, second.runs, first.steps + second.steps]).toEqual([3, 3, whole.steps]);
});

test("a finding ends the campaign, and its file fails with the same message", () => {
  const { findings, runs } = fuzz("--seed 5 --quirk HIVE-16990 --workers 2 --out", folder());
  expect(findings).toMatchObject([{ run: runs, replays: true, quirks: ["HIVE-16990"] }]);
  const { status, stdout } = hivesim("run", findings[0].file);
  expect(status).toBe(1);
  expect(stdout).toContain(findings[0].message.split("\n")[0]);
});

test("Ctrl-C still reports", async () => {
  const out = join(folder(), "out");
  const child = spawn(process.execPath, [BIN, "fuzz", "--seed", "1", "--time", "1h", "--workers", "1", "--out", out]);
  onTestFinished(() => void child.kill("SIGKILL"));
  let stdout = "";
  child.stdout.on("data", (chunk) => {
    stdout += chunk;
  });
  // It listens for the signal before it makes the folder.
  while (!existsSync(out)) await setTimeout(20);
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([0, null]);
  expect(stdout).toMatch(/seed 1 · \d+ runs? .* interrupted/);
});

test.each([
  ["--quirk HIVE-1699", "HIVE-16990"],
  ["--hive constructor", "Unknown version"],
  ["--shard 3/2", "Expected I/N"],
  ["--time soon", "Expected a duration"],
  ["--workers 0", "from 1 to"],
  ["--out package.json/x", "cannot write to"],
])("%s is refused", (flags, text) => {
  const { status, stderr } = hivesim("fuzz", ...flags.split(" "));
  expect([status, stderr]).toEqual([2, expect.stringContaining(text)]);
});
