// Runs hivesim's commands in a folder of their own.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Readable, Writable } from "node:stream";
import { onTestFinished, vi } from "vitest";
import { main } from "../../src/cli/main.js";
import { style } from "../../src/cli/terminal/terminal.js";

export const BIN = resolve("bin/hivesim.js");

export function inFolder(files = {}) {
  const cwd = fs.mkdtempSync(join(tmpdir(), "hivesim-"));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(cwd, name), content);
  return {
    cwd,
    read: (name) => fs.readFileSync(join(cwd, name), "utf8"),
    /** Calls `main` in this process, which is many times quicker than starting another. */
    run: (args, input = "") => runMain(cwd, wordsOf(args), input),
    /** Starts the bundled command, for a test that needs a real process or its own environment. */
    spawn: (args, { input = "", env = {} } = {}) =>
      spawnSync(process.execPath, [BIN, ...wordsOf(args)], {
        cwd,
        input,
        encoding: "utf8",
        env: { PATH: process.env.PATH, HOME: cwd, ...env },
      }),
  };
}

function wordsOf(args) {
  return typeof args === "string" ? args.split(" ") : args;
}

async function runMain(cwd, args, input) {
  const output = { stdout: "", stderr: "" };
  const collector = (name) =>
    new Writable({
      write(chunk, _encoding, done) {
        output[name] += chunk;
        done();
      },
    });
  const spies = [
    vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)])),
    vi.spyOn(process, "stdout", "get").mockReturnValue(collector("stdout")),
    vi.spyOn(process, "stderr", "get").mockReturnValue(collector("stderr")),
  ];
  const before = { cwd: process.cwd(), colours: style.level };
  process.chdir(cwd);
  style.level = 0;
  try {
    const status = await main(args);
    return { status, ...output };
  } finally {
    style.level = before.colours;
    process.chdir(before.cwd);
    for (const spy of spies) spy.mockRestore();
  }
}
