// `npm run conformance:fuzz`: runs generated scripts on real Hive and in the emulator, and shrinks what differs.

import { randomInt } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { stringify } from "yaml";
import { integer } from "../../src/cli/options/parsers.js";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { scenarioOf } from "../cases.js";
import { compare } from "../compare.js";
import { exitOnHarnessError } from "../errors.js";
import { Pair } from "../hive/pair.js";
import { RELEASE_NAMES, type Release } from "../hive/releases.js";
import { answersOf } from "./answers.js";
import { type Difference, judge, type Verdict, withoutWriteIds } from "./differences.js";
import { drawMoves, type Move } from "./moves.js";
import { DIALECTS, type ScriptStep, scriptOf } from "./script.js";
import { shrinkMoves } from "./shrink.js";

interface Options {
  readonly seed: number;
  readonly statements: number;
  readonly shrink: number;
  readonly out: string;
}

interface Run extends Verdict {
  readonly moves: readonly Move[];
  readonly script: readonly ScriptStep[];
  readonly answers: ReturnType<typeof compare>;
}

const MOVES_PER_RUN = 30;

function textOf(release: Release, name: string, steps: readonly object[]): string {
  return stringify(
    { name, vars: { hive: release }, ignores: "all", steps },
    { lineWidth: 0, aliasDuplicateObjects: false },
  );
}

async function runOnBoth(pair: Pair, moves: readonly Move[], { out }: Options): Promise<Run> {
  const { release } = pair;
  const script = scriptOf(release, moves);
  const steps = script.map(({ step }) => step);
  const scenario = scenarioOf("a generated script", textOf(release, "generated", steps), release);
  const recording = await answersOf(pair, scenario, join(out, "answers"));
  const answers = compare({ id: "a generated script", release, scenario }, recording);
  const compared = DIALECTS[release].comparesWriteIds ? answers : answers.map(withoutWriteIds);
  return { moves, script, answers, ...judge(moves, script, compared) };
}

/** Gives a conformance scenario that ends with the step that differs, and that step's two answers. */
async function shrunk(pair: Pair, found: Run, { kind, index }: Difference, options: Options): Promise<string> {
  let [run, last] = [found, index];
  const played = new Set(found.script.slice(0, index + 1).map(({ move }) => move));
  const moves = found.moves.filter((_, move) => played.has(move));
  await shrinkMoves(moves, options.shrink, async (candidate) => {
    const tried = await runOnBoth(pair, candidate, options);
    const again = tried.differences.find((difference) => difference.kind === kind);
    if (again) [run, last] = [tried, again.index];
    return again !== undefined;
  });
  const steps = run.answers.slice(0, last + 1).flatMap(({ step, hive }, at) => {
    const { aspect, move } = run.script[at] as ScriptStep;
    const isNeeded = aspect === "outcome" || move < 0 || move === run.script[last]?.move;
    return isNeeded ? [{ ...step, ...(hive.error !== undefined && { error: hive.error }) }] : [];
  });
  const { hive, hivesim } = run.answers[last] ?? {};
  return `${textOf(pair.release, kind, steps)}# Hive:    ${JSON.stringify(hive)}\n# hivesim: ${JSON.stringify(hivesim)}\n`;
}

async function campaign(pair: Pair, options: Options): Promise<void> {
  const { seed, statements, out } = options;
  const counts = { runs: 0, statements: 0, changes: 0, cycles: 0, steps: 0 };
  const kinds = new Map<string, number>();
  const departures = new Map<string, number>();
  while (counts.statements < statements) {
    const moves = drawMoves(DIALECTS[pair.release].storages, seed + 2 * counts.runs++, MOVES_PER_RUN);
    const run = await runOnBoth(pair, moves, options);
    const { compared } = run;
    const played = [...new Set(compared.map(({ move }) => moves[move]))];
    const cycles = played.filter((move) => move?.type === "cycle").length;
    counts.steps += compared.length;
    counts.statements += compared.filter(({ step }) => "sql" in step).length;
    counts.cycles += cycles;
    counts.changes += played.length - cycles;
    for (const id of run.departures) departures.set(id, (departures.get(id) ?? 0) + 1);
    for (const difference of run.differences) {
      const isNew = !kinds.has(difference.kind);
      kinds.set(difference.kind, (kinds.get(difference.kind) ?? 0) + 1);
      if (!isNew) continue;
      const file = join(out, `${pair.release}-${seed}-${kinds.size}.yaml`);
      writeFileSync(file, await shrunk(pair, run, difference, options));
      console.log(`✗ ${difference.kind}\n    ${file}`);
    }
    console.log(
      `Run ${counts.runs}. So far: ${counts.statements} statements, with ${counts.changes} changes and ${counts.cycles} cycles; ${counts.steps} steps compared.`,
    );
  }
  console.log(`Seed ${seed} on ${pair.release}: ${kinds.size} new kinds of difference.`);
  for (const [kind, count] of kinds) console.log(`  ${count} × ${kind}`);
  for (const [id, count] of departures) console.log(`  ${count} × the registered departure ${id}`);
  if (kinds.size > 0) process.exitCode = 1;
}

const count = integer(0, 999_999_999);

await new Command("npm run conformance:fuzz --")
  .addArgument(new Argument("<release>").choices(RELEASE_NAMES))
  .option("--seed <n>", "chooses the scripts (default: a fresh one)", count)
  .option("--statements <n>", "stop after the run that reaches this many", count, 1000)
  .option("--shrink <n>", "runs on real Hive to spend on shrinking each kind of difference", count, 8)
  .option("--out <dir>", "where the shrunk scenarios and Hive's answers go", ".hive/findings")
  .action(async (release: Release, { seed = randomInt(1e9), ...options }) => {
    await loadEngine();
    await Pair.use(release, (pair) => campaign(pair, { seed, ...options }));
  })
  .parseAsync()
  .catch(exitOnHarnessError);
