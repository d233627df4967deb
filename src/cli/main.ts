// The command line. Each command's code is loaded only when it runs, to keep start-up short.

import { Command, CommanderError, Option } from "commander";
import { VERSIONS } from "../emulator/versions/versions.js";
import { LimitError } from "../sim/budget.js";
import { packageVersion } from "./disk/package.js";
import { DEFAULT_STEPS } from "./fuzz/flags.js";
import {
  collect,
  collectHost,
  collectVariable,
  duration,
  hostName,
  integer,
  outageMs,
  portNumber,
  positiveInteger,
} from "./options/parsers.js";
import { hiveOption, reporterOption, shardOption, variableOption, workersOption } from "./options/shared.js";
import { complain } from "./terminal/complain.js";
import { EXIT } from "./terminal/exit-status.js";
import { printable } from "./terminal/terminal.js";

/** Runs hivesim with the arguments after its name, and gives the exit status. */
export async function main(args: readonly string[]): Promise<number> {
  // A reader that has seen enough, such as `head`, is no error. Nor is a terminal that was closed: there may be
  // a live run to clean up after.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE" || (error.code === "EIO" && stream.isTTY)) return;
      if (stream === process.stdout) process.stderr.write(`hivesim: cannot write its output: ${error.message}\n`);
      process.exit(EXIT.invalid);
    });
  }

  let status: number = EXIT.ok;
  const program = defineCommands((given) => {
    status = given;
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.invalid;
    if (error instanceof LimitError) return complain(error.message);
    process.stderr.write(`This is a bug in hivesim.\n${error instanceof Error ? error.stack : error}\n`);
    return EXIT.bug;
  }
}

/** The commands with their help, from which docs/options.md is made. `onExit` gets the status of the one that runs. */
export function defineCommands(onExit: (status: number) => void = () => {}): Command {
  const program = new Command("hivesim")
    .description("A deterministic emulator of Hive clusters and their replication.")
    .version(packageVersion())
    .configureOutput({ outputError: (message, write) => write(message.split("\n").map(printable).join("\n")) })
    .showHelpAfterError("Add --help to see how it is used.")
    .exitOverride();

  program
    .command("run")
    .description("run scenario files, or all those under a folder")
    .argument("<paths...>", "scenario files (.yaml, .yml, .json) and folders")
    .option("--trace", "narrate the run, with the virtual time and the cluster")
    .addOption(reporterOption("junit"))
    .addOption(variableOption())
    .addOption(hiveOption())
    .option("--update", "rewrite each step's rows to what came out")
    .option("--html <file>", "write one scenario's timeline there, as a self-contained page")
    .addOption(workersOption())
    .option("--live <CLUSTER=URL>", "run on this real HiveServer2; repeat it for each cluster", collect)
    .option("--keep", "with --live, leave the databases that the run created")
    .option("--timeout <seconds>", "with --live, cancel a statement after this long (default: 600)", positiveInteger)
    .action(async (paths, options) => {
      onExit(await (await import("./commands/run.js")).run(paths, options));
    });

  program
    .command("sweep")
    .description("rerun scenarios with a crash, and an error, at every point of their dumps and loads")
    .argument("<paths...>", "scenario files (.yaml, .yml, .json) and folders")
    .option("--driver <command>", "test this replication program, which runs in place of the file's policy")
    .option("--case <id>", "with --driver, run only this case of a report, and show all its output")
    .option("--timeout <seconds>", "with --driver, how long one run of it may take (default: 60)", positiveInteger)
    .addOption(workersOption())
    .option("--out <dir>", "write the first case of each kind of failure there, as a scenario file")
    .option("--sample <n>", "run at most this many cases of each scenario, spread over its points", positiveInteger)
    .option("--seed <n>", "choose another sample, and other later faults (default: 1)", positiveInteger)
    .option("--faults <n>", "give each case this many faults, up to 10; not with --driver (default: 1)", integer(1, 10))
    .addOption(shardOption("case"))
    .addOption(reporterOption())
    .addOption(variableOption())
    .addOption(hiveOption("the version of clusters that name none; hdp-3.1.5 by default with --driver"))
    .action(async (paths, options) => {
      const hasDriver = ["driver", "case", "timeout"].some((flag) => flag in options);
      const { sweep } = await (hasDriver ? import("./commands/driver-sweep.js") : import("./commands/sweep.js"));
      onExit(await sweep(paths, options));
    });

  program
    .command("check")
    .description("tell what replication, and an upgrade, do to each table of your own warehouse")
    .argument("<paths...>", "files and folders of SHOW CREATE TABLE output, or of scripts")
    .addOption(
      new Option("--from <version>", "the version that both clusters run now; required")
        .choices(Object.keys(VERSIONS))
        .makeOptionMandatory(),
    )
    .addOption(new Option("--to <version>", "upgrade both clusters to this version").choices(Object.keys(VERSIONS)))
    .option("--site <file>", "give both clusters the settings of this hive-site.xml")
    .option("--owners <file>", "take directories' owners from this output of hdfs dfs -ls; can be repeated", collect)
    .option("--external-tables", "replicate external tables too")
    .option("--outage <time>", "tell whether a policy survives an outage this long, from 1m to 365d", outageMs)
    .option("--script <file>", "with --to, list the statements of this Beeline script that the upgrade changes")
    .option("--hivevar <NAME=VALUE>", "set a variable for the script and the DDL; can be repeated", collectVariable)
    .addOption(reporterOption())
    .option("--html <file>", "write the report there too, as a self-contained page")
    .option("--scenario <file>", "write all that it ran there, as a scenario that passes hivesim run")
    .action(async (paths, options) => {
      onExit(await (await import("./commands/check.js")).check(paths, options));
    });

  program
    .command("fuzz")
    .description("generate scenarios, check the invariants in each, and shrink any that fails")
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
    .option("--out <dir>", "write findings there as scenario files, instead of printing them")
    .addOption(reporterOption())
    .option("--var <NAME=VALUE>", "set a variable of the file; can be repeated", collectVariable)
    .action(async (file, options) => {
      onExit(await (await import("./commands/fuzz.js")).fuzz(file, options));
    });

  program
    .command("merge")
    .description("join the JSON reports of the shards of a fuzz campaign or a sweep into one verdict")
    .argument("<paths...>", "the reports, or folders of them (.json)")
    .addOption(reporterOption())
    .action(async (paths, options) => {
      onExit((await import("./commands/merge.js")).merge(paths, options));
    });

  program
    .command("explain")
    .description("give the causes and remedies of an error code, a quirk, or a pasted message or log")
    .argument("[text...]", "what to explain; without it, or with a lone dash, standard input is read")
    .addOption(hiveOption("only the causes that this version has"))
    .addOption(reporterOption())
    .option("--out <dir>", "write the scenarios that it ran there")
    .action(async (words, options) => {
      onExit(await (await import("./commands/explain.js")).explain(words, options));
    });

  program
    .command("demo")
    .description("play a lesson, or list them")
    .argument("[lesson]", "its number or name, or a scenario file")
    .action(async (lesson) => {
      onExit(await (await import("./commands/demo.js")).demo(lesson));
    });

  program
    .command("shell")
    .description("type HiveQL and scenario actions at a prompt, or pipe them in")
    .argument("[start]", "a lesson or scenario file to run first")
    .addOption(hiveOption())
    .action(async (start, options) => {
      onExit(await (await import("./commands/shell.js")).shell(start, options));
    });

  program
    .command("ui")
    .description("serve the playground on this machine, for a browser")
    .option("--port <n>", "the port; 0 picks a free one", portNumber, 4483)
    .addOption(new Option("--out <dir>", "write it there as a static site instead").conflicts("port"))
    .action(async (options) => {
      onExit(await (await import("./commands/ui.js")).ui(options));
    });

  program
    .command("serve")
    .description("serve each cluster as a HiveServer2 to real clients, with a control endpoint for faults")
    .argument("[file]", "a scenario to run first, as set-up")
    .option(
      "--port <n>",
      "the first cluster's port; the other clusters and the control endpoint follow, and 0 picks free ones",
      portNumber,
      10000,
    )
    .option("--host <address>", "the address to listen on", hostName, "127.0.0.1")
    .option(
      "--allow-host <name>",
      "another name that HTTP clients may use for the server; can be repeated",
      collectHost,
    )
    .option("--record <file>", "on shutdown, save all that happened as a scenario")
    .addOption(variableOption())
    .addOption(hiveOption())
    .action(async (file, options) => {
      onExit(await (await import("./commands/serve.js")).serve(file, options));
    });

  program
    .command("list")
    .description("list what hivesim knows, with a line of explanation each")
    .addArgument(
      program
        .createArgument("<what>", "what to list")
        .choices(["versions", "quirks", "departures", "points", "invariants", "scenarios"]),
    )
    .action(async (what) => {
      onExit(await (await import("./commands/list.js")).list(what));
    });

  return program;
}
