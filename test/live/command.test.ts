import { execFile } from "node:child_process";
import { expect, test } from "vitest";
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

test.each([
  [["--keep"], "--keep needs --live."],
  [["--live", "source=", "--update"], "--update runs each file twice, so it cannot go with --live."],
  [["--live", "source="], "--live source: Expected hive2://HOST:PORT."],
])("refuses %j", async (args, message) => {
  expect(await hivesim(["a.yaml", ...args])).toEqual({ status: 2, stdout: "", stderr: `hivesim: ${message}\n` });
});
