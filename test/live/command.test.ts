import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { inFolder } from "../cli/harness.js";
import { BIN, scratchFolder } from "../server/harness.js";
import { startStaging } from "./harness.js";

const FILES = {
  "a.yaml": "steps:\n  - sql: CREATE DATABASE shop\n",
  "b.yaml": "steps:\n  - advance: 1h\n",
};

function hivesim(args) {
  const cwd = scratchFolder(FILES);
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, "run", ...args], { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test("each report shows what was skipped, and names the servers", async () => {
  const live = (await startStaging()).endpoints.flatMap((endpoint) => ["--live", endpoint]);
  const json = JSON.parse((await hivesim([".", ...live, "--reporter", "json"])).stdout);
  expect(json.summary).toEqual({ passed: 1, failed: 0, invalid: 0, bug: 0, skipped: 1 });
  expect(json.scenarios[0].clusters[0]).toEqual({ name: "source", version: "Apache Hive 3.1.0" });
  expect(json.scenarios[1]).toMatchObject({ status: "skipped", skip: { line: 2, column: 5 }, failures: [] });

  const junit = await hivesim([".", ...live, "--reporter", "junit"]);
  expect(junit.stdout).toContain('errors="0" skipped="1"');
  expect(junit.stdout).toContain('<skipped message="Only the emulator can do &quot;advance&quot;.">');

  const pretty = await hivesim([".", ...live, "--keep"]);
  expect(pretty.status).toBe(0);
  expect(pretty.stdout).toContain("Kept shop on source.");
  expect(pretty.stdout).toContain('b.yaml:2:5: Only the emulator can do "advance".');
  expect(pretty.stdout).toContain("1 passed, 1 skipped\nApache Hive 3.1.0: a live server. Invariants are not checked");

  expect(await hivesim(["a.yaml", ...live])).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/exists already/),
  });
}, 60_000);

// Node cannot make a terminal, so this stands in for one that was closed.
const CLOSED_TERMINAL = `process.once("SIGHUP", () => {
  process.kill(process.pid, "SIGHUP");
  process.stdout.isTTY = true;
  process.stdout.emit("error", Object.assign(new Error("write EIO"), { code: "EIO" }));
});`;

test("a run whose terminal closes still cleans up", async () => {
  const { endpoints, rows } = await startStaging();
  const cwd = scratchFolder({
    "long.yaml": "steps: [sql: CREATE DATABASE shop, { repeat: 100000, steps: [sql: SELECT 1] }]",
    "terminal.cjs": CLOSED_TERMINAL,
  });
  const live = endpoints.flatMap((endpoint) => ["--live", endpoint]);
  const args = ["--require", "./terminal.cjs", BIN, "run", "long.yaml", ...live];
  const child = spawn(process.execPath, args, { cwd, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  const databases = () => rows({ sql: "SHOW DATABASES" });
  await expect.poll(databases, { timeout: 50_000 }).toContain("shop");
  child.kill("SIGHUP");
  expect(await once(child, "exit")).toEqual([1, null]);
  expect(await databases()).toEqual(["default"]);
}, 60_000);

test.each([
  [["--keep"], "--keep needs --live."],
  [["--live", "source=", "--update"], "--update runs each file twice, so it cannot go with --live."],
  [["--live", "source=", "--workers", "2"], "--live runs one file at a time, so it cannot go with --workers."],
  [["--live", "source="], "--live source: Expected hive2://HOST:PORT."],
])("refuses %j", async (args, message) => {
  const ended = await inFolder(FILES).run(["run", "a.yaml", ...args]);
  expect(ended).toEqual({ status: 2, stdout: "", stderr: `hivesim: ${message}\n` });
});
