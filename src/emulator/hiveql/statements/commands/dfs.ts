// `dfs`: Hadoop's file system shell, on the emulated file systems.
import { HiveError, UnsupportedError } from "../../../values/errors.js";
import { isException } from "../../../values/failures.js";
import type { Compiler } from "../../compiler.js";
import { linesOf } from "../show/listing.js";
import { CHANGING_COMMANDS } from "./dfs-change.js";
import { READING_COMMANDS } from "./dfs-read.js";

const COMMANDS = new Map(Object.entries({ ...READING_COMMANDS, ...CHANGING_COMMANDS }));

/** Beeline shows only the exit code, and the reason goes to the server's log. Here the error has both. */
function failure(name: string, reason: string): HiveError {
  return new HiveError(1, `Error while processing statement: ${name.replace(/^-/, "")}: ${reason}`, "08S01");
}

export const compileDfs: Compiler<"dfs"> = ({ server: { hdfs, sim } }, { args: [name = "", ...rest] }) => {
  if (!name.startsWith("-")) throw failure("dfs", `Give one of ${[...COMMANDS.keys()].join(", ")}`);
  const command = COMMANDS.get(name);
  if (!command) throw new UnsupportedError(`dfs ${name}`);
  const options = new Set<string>();
  while (rest[0]?.startsWith("-")) {
    const option = rest.shift() as string;
    if (option === "--") break;
    if (!command.options.includes(option)) throw new UnsupportedError(`dfs ${name} ${option}`);
    options.add(option);
  }
  if (rest.length < command.minOperands) {
    throw failure(name, `Not enough arguments: expected ${command.minOperands} but got ${rest.length}`);
  }
  if (rest.includes("")) throw failure(name, "Can not create a Path from an empty string");
  return {
    run: () => {
      try {
        return linesOf("DFS Output", command.run({ hdfs, loan: sim.current.loan, options, operands: rest }));
      } catch (error) {
        throw isException(error) ? failure(name, error.message) : error;
      }
    },
  };
};
