import { join } from "node:path";
import { formatDuration } from "../../sim/duration.js";
import { makeFolder, writeNewFile } from "../disk/outputs.js";
import { campaignOf, limitsOf, refusalOf } from "../fuzz/campaign.js";
import type { CampaignFlags } from "../fuzz/flags.js";
import { openStart } from "../fuzz/start-file.js";
import { details } from "../reporters/details.js";
import { prettyFuzzReport, totalsLine } from "../reporters/fuzz.js";
import { type CampaignOutcome, discoveriesOf, exitStatusOf, fuzzReport } from "../reporters/fuzz-json.js";
import { shardLabel } from "../reporters/shard.js";
import { complain, complainOfFile, warn } from "../terminal/complain.js";
import { EXIT, EXIT_BY_STATUS } from "../terminal/exit-status.js";
import { printableJson, showProgress, style } from "../terminal/terminal.js";
import { FuzzPool } from "../threads/fuzz-pool.js";

const PROGRESS_MS = 250;

interface FuzzFlags extends CampaignFlags {
  readonly var?: ReadonlyMap<string, string>;
  readonly out?: string;
  readonly reporter: "pretty" | "json";
}

export async function fuzz(file: string | undefined, options: FuzzFlags): Promise<number> {
  const refusal = refusalOf(options);
  if (refusal) return complain(refusal);
  if (options.var && file === undefined)
    return complain("--var sets a variable of a scenario file, and none is given.");
  const campaign = campaignOf(options, file !== undefined);
  if (file === undefined) return search({ campaign }, options);

  const report = await openStart(file, campaign, options.var);
  const { start, notices, status, digest } = report;
  for (const notice of notices) warn(notice);
  if (start) return search({ campaign: { ...campaign, start }, file, notices }, options, digest);
  if (status === "passed")
    return complain(
      `Nothing replicates when ${file} ends. Give it a policy, such as "- { policy: dr, database: sales }".`,
    );
  process.stderr.write(details(report, style).join("\n"));
  const given = options.hive || options.quirk ? ", with the given --hive and --quirk" : "";
  const switches = given + (campaign.isMended ? ", with its harmful quirks off" : "");
  if (status === "failed") warn(`${file} fails by itself${switches}. Runs can start only from a scenario that passes.`);
  return EXIT_BY_STATUS[status];
}

async function search(
  subject: Pick<CampaignOutcome, "campaign" | "file" | "notices">,
  options: FuzzFlags,
  digest?: string,
): Promise<number> {
  const { campaign } = subject;
  let status: number = EXIT.ok;
  const files = new Map<number, string>();
  const pool = new FuzzPool(campaign, limitsOf(options), (run, { kind, scenario }) => {
    if (options.out === undefined) return;
    try {
      files.set(run, writeNewFile(join(options.out, `${kind}-seed-${campaign.seed}-run-${run}`), ".yaml", scenario));
    } catch (error) {
      status = complainOfFile(`cannot write to ${options.out}`, error);
    }
  });

  const startedAtMs = performance.now();
  const elapsedMs = (): number => performance.now() - startedAtMs;
  const outcome: CampaignOutcome = { ...subject, tally: pool.tally, files };
  const interrupt = (): void => pool.interrupt();
  const timer = setInterval(() => showProgress(totalsLine(fuzzReport(outcome), elapsedMs())), PROGRESS_MS);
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
  const report = fuzzReport(outcome);
  if (options.reporter === "pretty") process.stdout.write(prettyFuzzReport(report, elapsedMs()));
  else process.stdout.write(printableJson({ ...report, shard: labelOf(outcome, options, digest) }));
  return Math.max(status, exitStatusOf(report));
}

function labelOf(outcome: CampaignOutcome, options: FuzzFlags, digest: string | undefined): object | undefined {
  if (!options.shard) return undefined;
  const { seed, steps, version, quirks, isMended, breaksRules } = outcome.campaign;
  const { last, durationMs, keepsGoing } = limitsOf(options);
  const settings = {
    "--seed": seed,
    "--runs": Number.isFinite(last) ? last : undefined,
    "--time": durationMs && formatDuration(durationMs),
    "--steps": steps,
    "--hive": version,
    "--quirk": quirks.join() || undefined,
    "--no-quirks": isMended,
    "--break-rules": breaksRules,
    "--keep-going": keepsGoing,
  };
  const label = shardLabel(options.shard, "fuzz", settings, digest ? [digest] : [], options.var);
  return { ...label, discoveries: discoveriesOf(outcome) };
}
