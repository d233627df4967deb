import { randomInt } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { QUIRKS, type Quirk } from "../../emulator/versions/quirks.js";
import { VERSIONS, type VersionName } from "../../emulator/versions/versions.js";
import type { Campaign } from "../../fuzz/generator/plan.js";
import type { Report } from "../../fuzz/report.js";
import { unknown } from "../../scenario/problem.js";
import { EXIT } from "../exit.js";
import type { FuzzOptions } from "../fuzz/options.js";
import { type Limits, Pool } from "../fuzz/pool.js";
import { jsonFuzzReport, type Outcome, prettyFuzzReport, progressLine } from "../reporters/fuzz.js";
import { printable } from "../terminal.js";

const DEFAULT_RUNS = 1000;
const PROGRESS_MS = 250;
const CLEAR_LINE = "\r\x1b[K";

export async function fuzz(options: FuzzOptions): Promise<number> {
  const refusal = refusalOf(options);
  if (refusal) return complain(refusal);
  const campaign: Campaign = {
    // Shards must agree on their seed.
    seed: options.seed ?? (options.shard ? 1 : randomInt(1, 1e9)),
    steps: options.steps,
    version: options.hive as VersionName | undefined,
    quirks: [...new Set(options.quirk)] as Quirk[],
    breaksRules: options.breakRules === true,
  };
  let status: number = EXIT.ok;
  const files = new Map<number, string>();
  const pool = new Pool(campaign, limitsOf(options), ({ run, report }) => {
    if (options.out === undefined || !report) return;
    try {
      files.set(run, write(report, join(options.out, `${report.kind}-seed-${campaign.seed}-run-${run}`)));
    } catch (error) {
      status = complain(`cannot write to ${options.out}: ${(error as Error).message}`);
    }
  });

  const startedAtMs = performance.now();
  const outcome = (): Outcome => ({ campaign, tally: pool.tally, files, elapsedMs: performance.now() - startedAtMs });
  const interrupt = (): void => pool.interrupt();
  const timer = setInterval(() => showProgress(progressLine(outcome())), PROGRESS_MS);
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    // Better now than after an hour's search.
    const obstacle = options.out === undefined ? undefined : makeFolder(options.out);
    if (obstacle) return complain(obstacle);
    await pool.run();
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    clearInterval(timer);
    showProgress("");
  }
  process.stdout.write((options.reporter === "json" ? jsonFuzzReport : prettyFuzzReport)(outcome()));
  const kinds = [...pool.tally.discoveries.values()].map(({ report }) => report?.kind);
  return Math.max(status, ...kinds.map((kind) => (kind === "bug" ? EXIT.bug : EXIT.failed)));
}

function refusalOf({ hive, quirk = [] }: FuzzOptions): string | undefined {
  if (hive !== undefined && !Object.hasOwn(VERSIONS, hive)) return unknown("version", hive, Object.keys(VERSIONS));
  const stray = quirk.find((name) => !Object.hasOwn(QUIRKS, name));
  return stray === undefined ? undefined : unknown("quirk", stray, Object.keys(QUIRKS));
}

/** Tells what is in the way, if anything is. */
function makeFolder(out: string): string | undefined {
  try {
    mkdirSync(out, { recursive: true });
    accessSync(out, constants.W_OK);
    return undefined;
  } catch (error) {
    return `cannot write to ${out}: ${(error as Error).message}`;
  }
}

function limitsOf({ workers, shard = [1, 1], runs, time, keepGoing, breakRules }: FuzzOptions): Limits {
  return {
    workers: workers ?? availableParallelism(),
    first: shard[0],
    stride: shard[1],
    last: runs ?? (time === undefined ? DEFAULT_RUNS : Number.POSITIVE_INFINITY),
    durationMs: time,
    keepsGoing: keepGoing === true || breakRules === true,
  };
}

/** It replaces no file. */
function write({ scenario }: Report, stem: string): string {
  let path = `${stem}.yaml`;
  for (let copy = 2; existsSync(path) && readFileSync(path, "utf8") !== scenario; copy++) path = `${stem}-${copy}.yaml`;
  writeFileSync(path, scenario);
  return path;
}

function complain(message: string): number {
  process.stderr.write(`${printable(`hivesim: ${message}`)}\n`);
  return EXIT.invalid;
}

function showProgress(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (isTTY) process.stderr.write(CLEAR_LINE + text.slice(0, (columns || 80) - 1));
}
