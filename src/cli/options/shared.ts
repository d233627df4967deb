// The options that several commands take.
import { Option } from "commander";
import { VERSIONS } from "../../emulator/versions/versions.js";
import { collectVariable, integer, shard } from "./parsers.js";

export function reporterOption(...others: string[]): Option {
  return new Option("--reporter <name>", "the report's format")
    .choices(["pretty", "json", ...others])
    .default("pretty");
}

export function variableOption(): Option {
  const description = "define or override a variable of the scenario; can be repeated";
  return new Option("--var <NAME=VALUE>", description).argParser(collectVariable);
}

export function hiveOption(description = "the version of clusters that name none"): Option {
  return new Option("--hive <version>", description).choices(Object.keys(VERSIONS));
}

export function workersOption(): Option {
  return new Option("--workers <n>", "how many threads, up to 256 (default: one per core)").argParser(integer(1, 256));
}

export function shardOption(unit: "run" | "case"): Option {
  return new Option(
    "--shard <I/N>",
    `take only the Ith ${unit} of every N, for hivesim merge; 0/N means N/N`,
  ).argParser(shard);
}
