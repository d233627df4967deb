// What the benchmarks share.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** `prepare` is not timed. It gives what is. */
export async function medianMs(rounds, prepare) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const work = await prepare(round);
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[Math.floor(rounds / 2)];
}

/** Runs `work` in a folder laid out as an installed package, which has no source to check for changes. */
export async function installed(scenarios, work) {
  const folder = mkdtempSync(join(tmpdir(), "hivesim-bench-"));
  for (const name of ["bin", "dist", "package.json"]) cpSync(name, join(folder, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  for (const [name, scenario] of Object.entries(scenarios)) writeFileSync(join(folder, name), JSON.stringify(scenario));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Throws unless it exits with 0. */
export const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: "utf8" });

export const time = (ms) => (ms < 1000 ? `${Number(ms.toPrecision(2))} ms` : `${(ms / 1000).toFixed(1)} s`);

export function table(headings, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  return [line(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(line)].join("\n");
}
