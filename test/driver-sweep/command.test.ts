// hivesim sweep --driver, as a user runs it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { bundleIfStale } from "../../scripts/bundle.js";
import { BIN, inFolder } from "../cli/harness.js";
import { expectEnded, hanging, ONE_CYCLE, program } from "./fixtures.js";

// The command runs in this process, but its worker threads come from the bundle.
beforeAll(bundleIfStale);
afterEach(() => vi.unstubAllEnvs());

/** A folder with a scenario, and a temporary folder of its own. */
function setUp(text = ONE_CYCLE) {
  const folder = inFolder({ "my job.yaml": text });
  const temporary = join(folder.cwd, "tmp");
  mkdirSync(temporary);
  vi.stubEnv("TMPDIR", temporary);
  const argsOf = (driver, options) => ["sweep", "my job.yaml", "--driver", driver, ...options];
  return {
    ...folder,
    sweep: (driver, ...options) => folder.run(argsOf(driver, options)),
    start: (driver) => spawn(process.execPath, [BIN, ...argsOf(driver, ["--workers", "1"])], { cwd: folder.cwd }),
    leftovers: () => readdirSync(temporary),
  };
}

/** The arguments that hivesim gets if this command is pasted into a shell. */
function pasted(command) {
  const { stdout } = spawnSync(`hivesim() { printf '%s\\0' "$@"; }; ${command}`, { shell: true, encoding: "utf8" });
  return stdout.split("\0").slice(0, -1);
}

test("it groups failures by cause, and its commands rerun and replay a case", async () => {
  const { sweep, run, leftovers } = setUp();
  const driver = `echo 'it is' "in $HIVESIM_STATE_DIR"; ${program("swallows-errors")}`;
  const { status, stdout } = await sweep(driver, ..."--sample 3 --workers 2 --reporter json --out out".split(" "));
  expect(status).toBe(1);
  const report = JSON.parse(stdout);
  expect(leftovers()).toEqual([]);

  const [{ clusters, causes, failures }] = report.scenarios;
  expect(clusters.map(({ version }) => version)).toEqual(["hdp-3.1.5", "hdp-3.1.5"]);
  expect(report.summary).toMatchObject({ cases: 3, passed: 1, failed: 2, hiveFaults: 0, unjudged: 0 });
  const cause = "The program exits with 0, but the replica differs from its source";
  expect(causes).toEqual([{ cause, hiveFault: false, cases: failures.map(({ id }) => id) }]);

  const [{ rerun, file }] = failures;
  const again = await run(pasted(rerun));
  expect(again.status).toBe(1);
  const texts = ["1 case, 0 passed, 1 failed", "replica  REPL STATUS d", "← the fault", "it is in $HIVESIM_STATE_DIR"];
  for (const text of [cause, ...texts]) expect(again.stdout).toContain(text);
  expect(await run(["run", file])).toMatchObject({ status: 1, stdout: expect.stringContaining("1 failed") });
});

test("Hive's faults are listed apart, and leave the exit status 0", async () => {
  const { sweep } = setUp(`${ONE_CYCLE}  - sql: ALTER TABLE d.t RENAME TO d.u`);
  expect(await sweep(program(), "--case", "1:dump.table:1:crash")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Hive's faults: .*Quirks that acted: .*0 passed, 0 failed, 1 fault of Hive's/s),
  });
});

test("a program that cannot start is shown with its own output, as text, and --hive chooses another build", async () => {
  const driver = "printf '\\033[2Jhello\\n'; no-such-program";
  const { status, stdout } = await setUp().sweep(driver, "--hive", "hdp-3.1", "--workers", "1");
  expect(status).toBe(2);
  expect(stdout).toContain("source hdp-3.1, replica hdp-3.1 ");
  expect(stdout).toMatch(/The program does not start.*exited with 127.*hello\n.*no-such-program.*not found/s);
  expect(stdout).not.toContain("\u001b");
});

test("Ctrl-C ends the program with its children, and is no pass", async () => {
  const { cwd, start, leftovers } = setUp();
  const sweeping = start(hanging(cwd));
  const ended = once(sweeping, "exit");
  try {
    await vi.waitUntil(() => existsSync(join(cwd, "pids")), { timeout: 60_000 });
  } finally {
    sweeping.kill("SIGINT");
  }
  expect(await ended).toEqual([130, null]);
  expectEnded(cwd);
  expect(leftovers()).toEqual([]);
});

test.each([
  [["--case", "1:load.table:1:crash"], "need --driver"],
  [["--driver", " "], "--driver is empty"],
  [["--driver", "true", "--case", "x", "--sample", "1"], "cannot go with --sample"],
  [["--driver", "true", "--case", "x", "--shard", "1/2"], "cannot go with --shard"],
  [["--driver", "true", "--faults", "2"], "cannot go with --faults"],
  [["--driver", "true", "--timeout", "999999999"], "--timeout is at most"],
  [["--driver", "true", "--out", "my job.yaml"], "is not a folder"],
])("%j is a usage error", async (options, message) => {
  const ended = await setUp().run(["sweep", "my job.yaml", ...options]);
  expect(ended).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
