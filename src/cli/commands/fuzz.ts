import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { makeFolder, writeNewFile } from "../disk/outputs.js";
import { campaignOf, limitsOf, refusalOf } from "../fuzz/campaign.js";
import type { FuzzOptions } from "../fuzz/options.js";
import { Pool } from "../fuzz/pool.js";
import { jsonFuzzReport, type Outcome, prettyFuzzReport, progressLine } from "../reporters/fuzz.js";
import { complain, complainOfFile } from "../terminal/complain.js";
import { EXIT } from "../terminal/exit-status.js";
import { showProgress } from "../terminal/terminal.js";

const PROGRESS_MS = 250;

/** For the workers. A campaign is long, and its code is broad. */
const V8_FLAGS = [
  // Compile early, and keep what has been compiled.
  "--always-sparkplug",
  "--no-flush-bytecode",
  "--min-semi-space-size=64",
  // Every core has a worker, so V8's own threads get no time for free. These halve their work.
  "--max-inlined-bytecode-size-cumulative=150",
  "--no-turbo-loop-peeling",
  "--no-parallel-scavenge",
  // An inlined `map` makes another kind of array, and all code that has seen the first kind is compiled again.
  "--no-turbo-inline-array-builtins",
  // One object that is born old keeps its whole run alive until a full collection.
  "--no-allocation-site-pretenuring",
];

export async function fuzz(options: FuzzOptions): Promise<number> {
  const refusal = refusalOf(options);
  if (refusal) return complain(refusal);
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  const campaign = campaignOf(options);
  let status: number = EXIT.ok;
  const files = new Map<number, string>();
  const pool = new Pool(campaign, limitsOf(options), ({ run, report }) => {
    if (options.out === undefined || !report) return;
    try {
      files.set(
        run,
        writeNewFile(join(options.out, `${report.kind}-seed-${campaign.seed}-run-${run}`), ".yaml", report.scenario),
      );
    } catch (error) {
      status = complainOfFile(`cannot write to ${options.out}`, error);
    }
  });

  const startedAtMs = performance.now();
  const outcome = (): Outcome => ({ campaign, tally: pool.tally, files, elapsedMs: performance.now() - startedAtMs });
  const interrupt = (): void => pool.interrupt();
  const timer = setInterval(() => showProgress(progressLine(outcome())), PROGRESS_MS);
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    // Better now than after an hour's search.
    if (options.out !== undefined) makeFolder(options.out);
    await pool.run();
  } catch (error) {
    return complainOfFile(`cannot write to ${options.out}`, error);
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    clearInterval(timer);
    showProgress("");
  }
  process.stdout.write((options.reporter === "json" ? jsonFuzzReport : prettyFuzzReport)(outcome()));
  const kinds = [...pool.tally.discoveries.values()].map(({ report }) => report?.kind);
  return Math.max(status, ...kinds.map((kind) => (kind === "bug" ? EXIT.bug : EXIT.failed)));
}
