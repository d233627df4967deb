import { dirname, resolve } from "node:path";
import { loadEngine } from "../../emulator/world.js";
import type { DataMap } from "../../scenario/data.js";
import { Mistake, plural } from "../../scenario/problem.js";
import { EXIT } from "../exit.js";
import { showError } from "../shell/display/outcome.js";
import { print, wrap } from "../shell/display/text.js";
import { openScenario } from "../shell/lessons/catalog.js";
import { converse, readScript } from "../shell/prompt.js";
import { Recording } from "../shell/recording.js";
import { withPaths } from "../shell/save.js";
import { Shell } from "../shell/shell.js";

export async function shell(start: string | undefined): Promise<number> {
  await loadEngine();
  let recording: Recording;
  try {
    recording =
      start === undefined ? new Recording({ clusters: [{ name: "source" }, { name: "replica" }] }) : after(start);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    print(showError(error.message), process.stderr);
    return EXIT.invalid;
  }
  const session = new Shell(recording);
  if (!process.stdin.isTTY) {
    await readScript(session);
    return session.status;
  }
  const clusters = [...recording.world.clusters.keys()].join(", ");
  const { length } = recording.steps;
  print(
    wrap(
      `Emulated Hive clusters: ${clusters}.${length > 0 ? ` !steps lists the ${plural(length, "step")} so far.` : ""}`,
    ),
  );
  print(wrap('End HiveQL with ";". Type !help for the rest.'));
  await converse(session);
  return EXIT.ok;
}

/** A step that does not go as its file says is told of, as the shell is a good place to find out why. */
function after(start: string): Recording {
  const { scenario, path } = openScenario(start);
  const recording = new Recording({ clusters: scenario.clusters, vars: scenario.vars });
  for (const [index, step] of scenario.steps.entries()) {
    const { outcome } = recording.play(withPaths(step as DataMap, (file) => resolve(dirname(path), file)));
    const [failure] = outcome.failures;
    if (!failure) continue;
    const { line } = scenario.source.locate(["steps", index]);
    print(showError(`${path}:${line}: ${failure.message}\nThe steps after it have not run.`), process.stderr);
    break;
  }
  return recording;
}
