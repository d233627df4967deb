import { join } from "node:path";
import { makeFolder, writeNewFile } from "../disk/outputs.js";
import { campaignOf, limitsOf, refusalOf } from "../fuzz/campaign.js";
import type { FuzzFlags } from "../fuzz/options.js";
import { Pool } from "../fuzz/pool.js";
import { jsonFuzzReport, type Outcome, prettyFuzzReport, progressLine } from "../reporters/fuzz.js";
import { complain, complainOfFile } from "../terminal/complain.js";
import { EXIT } from "../terminal/exit-status.js";
import { showProgress } from "../terminal/terminal.js";

const PROGRESS_MS = 250;

export async function fuzz(options: FuzzFlags): Promise<number> {
  const refusal = refusalOf(options);
  if (refusal) return complain(refusal);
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
    // A folder that cannot be written is better reported now than after an hour's search.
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
