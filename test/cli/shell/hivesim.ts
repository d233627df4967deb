// The bundled command, run in an empty folder.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

const BIN = resolve("bin/hivesim.js");

export function inFolder(files = {}) {
  const cwd = fs.mkdtempSync(join(tmpdir(), "hivesim-"));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(cwd, name), content);
  const run = (args, input = "", env = {}) =>
    spawnSync(process.execPath, [BIN, ...args], {
      cwd,
      input,
      encoding: "utf8",
      env: { PATH: process.env.PATH, HOME: cwd, ...env },
    });
  return { cwd, run, read: (name) => fs.readFileSync(join(cwd, name), "utf8") };
}
