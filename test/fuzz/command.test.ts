// `hivesim fuzz`, as a user runs it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { BIN, inFolder } from "../cli/harness.js";

const hivesim = (...args) => spawnSync(process.execPath, [BIN, ...args], { encoding: "utf8" });
const fuzz = (flags, ...more) => JSON.parse(hivesim("fuzz", "--reporter", "json", ...flags.split(" "), ...more).stdout);

test("a finding ends the campaign, and its file fails with the same message", () => {
  const { findings, runs } = fuzz("--seed 5 --quirk HIVE-16990 --workers 2 --out", inFolder().cwd);
  expect(findings).toMatchObject([{ run: runs, replays: true, quirks: ["HIVE-16990"] }]);
  const { status, stdout } = hivesim("run", findings[0].file);
  expect(status).toBe(1);
  expect(stdout).toContain(findings[0].message.split("\n")[0]);
});

test("Ctrl-C still reports", async () => {
  const out = join(inFolder().cwd, "out");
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
  ["--out file/x", "cannot write to"],
])("%s is refused", async (flags, text) => {
  const { status, stderr } = await inFolder({ file: "" }).run(`fuzz ${flags}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(text)]);
});
