// The files that a run will read, so that no output of that run replaces one.
import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readScenario } from "../../scenario/read/read-scenario.js";
import { FileError } from "./file-error.js";
import type { Inputs } from "./outputs.js";
import { readTextFile } from "./read-text.js";

/** The scenario, which messages call `role`, and its SQL files. What is wrong with them is left for the run to tell. */
export function inputsOf(file: string | undefined, role: string, vars?: ReadonlyMap<string, string>): Inputs {
  const inputs = new Map<string, string>();
  // A pipe can be read only once.
  if (file === undefined || !existsSync(file) || !statSync(file).isFile()) return inputs;
  const noteFile = (name: string): string => {
    inputs.set(resolve(dirname(file), name), `a sql-file of ${role}`);
    return "";
  };
  inputs.set(file, role);
  try {
    readScenario(readTextFile(file).text, { vars, readFile: noteFile });
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
  }
  return inputs;
}
