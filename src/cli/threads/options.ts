// The flags that share work among cores and machines. They are apart from the commands, which are loaded only to run.
import { InvalidArgumentError, Option } from "commander";
import type { Shard } from "../../sweep/shard.js";

export function workersOption(): Option {
  return new Option("--workers <n>", "how many threads, up to 256 (default: one per core)").argParser(integer(1, 256));
}

export function shardOption(unit: "run" | "case"): Option {
  return new Option(
    "--shard <I/N>",
    `take only the Ith ${unit} of every N, for hivesim merge; 0/N means N/N`,
  ).argParser(shard);
}

export function integer(least: number, most: number): (argument: string) => number {
  return (argument) => {
    if (/^\d+$/.test(argument) && Number(argument) >= least && Number(argument) <= most) return Number(argument);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

function shard(argument: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(argument)?.slice(1).map(Number) ?? [];
  if (count === 0 || index > count) throw new InvalidArgumentError("Expected I/N, with I from 1 to N, such as 2/8.");
  // A Kubernetes Indexed Job counts from 0.
  return { index: index || count, count };
}
