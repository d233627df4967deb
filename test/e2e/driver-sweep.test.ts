// The example programs in Python, swept by the commands of docs/guides/test-a-script.md.
import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { commandLine } from "../../src/cli/terminal/command-line.js";
import { blocksOf, read } from "../manual/pages.js";

// The harnesses that export this load the whole emulator.
const BIN = resolve("bin/hivesim.js");
const transcripts = blocksOf(read("docs/guides/test-a-script.md")).filter(({ language }) => language === "console");

beforeAll(() => void execFileSync("bash", ["scripts/install-clients.sh"], { stdio: "inherit" }), 600_000);

// A whole sweep takes a minute, so these run only a part of each.
test.each([
  ["forgetful.py", "--case 1:load.table:1:crash", 1],
  ["replicate.py", "--case 1:load.table:1:crash", 0],
  ["replicate.py", "--sample 2 --workers 1", 0],
])("a sweep of %s with %s exits with %i, and prints what the manual shows", (program, part, status) => {
  const [command, ...shown] = transcripts.find(({ text }) => text.includes(program)).text.split("\n");
  const line = command.replace("$ hivesim", () => commandLine([process.execPath, BIN]));
  const env = { ...process.env, PYTHONPATH: resolve(".clients/python"), NO_COLOR: "1" };
  const ended = spawnSync(`${line} ${part}`, { shell: true, cwd: "examples/driver", env, encoding: "utf8" });
  const parts = shown
    .join("\n")
    .trimEnd()
    .split(/^ *\.\.\.\n|\.\.\./m);
  const pattern = new RegExp(`^${parts.map((part) => part.replace(/\W/g, "\\$&")).join(".*")}`, "s");
  expect(ended).toMatchObject({ status, stderr: "", stdout: expect.stringMatching(pattern) });
});
