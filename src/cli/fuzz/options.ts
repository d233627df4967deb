// The flags of `hivesim fuzz`. They are apart from the command, whose code is loaded only when it runs.
import { type Command, InvalidArgumentError } from "commander";
import { parseDuration } from "../../sim/duration.js";
import type { Shard } from "../../sweep/shard.js";
import { integer, shardOption, workersOption } from "../threads/options.js";

export const DEFAULT_STEPS = 50;

export interface FuzzFlags {
  readonly seed?: number;
  readonly runs?: number;
  readonly time?: number;
  readonly steps: number;
  readonly workers?: number;
  readonly shard?: Shard;
  readonly hive?: string;
  readonly quirk?: readonly string[];
  /** False with `--no-quirks`. */
  readonly quirks?: boolean;
  readonly breakRules?: boolean;
  readonly keepGoing?: boolean;
  readonly var?: ReadonlyMap<string, string>;
  readonly out?: string;
  readonly reporter: "pretty" | "json";
}

export function withFuzzOptions(command: Command): Command {
  return command
    .argument("[file]", "a scenario from whose clusters, tables and policies every run starts")
    .option(
      "--seed <n>",
      "the same seed gives the same runs (default: a fresh one, or 1 with --shard)",
      integer(0, 2 ** 32 - 1),
    )
    .option("--runs <n>", "how many runs to make (default: 1000, or as many as --time allows)", integer(1, 1e9))
    .option("--time <duration>", "start no run after this long, such as 60s or 10m", duration)
    .option(
      "--steps <n>",
      "the least number of steps in a run before its faults stop",
      integer(1, 10_000),
      DEFAULT_STEPS,
    )
    .addOption(workersOption())
    .addOption(shardOption("run"))
    .option("--hive <version>", "use this version, with its quirks; with a file, for the clusters that name none")
    .option("--quirk <name>", "turn a quirk on in every cluster; can be repeated", collect)
    .option("--no-quirks", "turn off the harmful quirks that --quirk does not name, on a shipped build too")
    .option("--break-rules", "ignore one of Hive's warnings in each run, and report each distinct harm")
    .option("--keep-going", "go on after a finding, and report each distinct one")
    .option("--out <dir>", "write findings there as scenario files, instead of printing them");
}

function duration(argument: string): number {
  const durationMs = parseDuration(argument);
  if (!durationMs) throw new InvalidArgumentError("Expected a duration such as 60s or 1h30m.");
  return durationMs;
}

function collect(argument: string, earlier: readonly string[] = []): string[] {
  return [...earlier, argument];
}
