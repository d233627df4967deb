import { existsSync } from "node:fs";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { Mistake } from "../../scenario/format/problem.js";
import { withPaths } from "../../scenario/write/step-data.js";
import { writeScenario } from "../../scenario/write/write-scenario.js";
import { createFile } from "../disk/atomic-write.js";
import { FileError } from "../disk/file-error.js";
import { refuseInputs, replaceTextFile } from "../disk/outputs.js";
import { readTextFile } from "../disk/read-text.js";
import type { UndoableRun } from "./undoable-run.js";

/** Throws a Mistake that says why the file was not written. */
export function saveRun(run: UndoableRun, path: string, overwrites: boolean): void {
  if (extname(path) === ".json") throw new Mistake("A scenario is saved as YAML. Give it a name that ends in .yaml.");
  const inputs = new Map<string, string>();
  const move = (file: string): string => {
    inputs.set(file, "a sql-file of this session");
    return relative(dirname(resolve(path)), file);
  };
  const steps = run.finishedSteps().map((step) => withPaths(step, move));
  const text = writeScenario({ ...run.setup, name: basename(path, extname(path)), steps });
  if (!existsSync(dirname(path))) throw new Mistake(`Cannot write ${path}: There is no such folder.`);
  try {
    if (createFile(path, text)) return;
    refuseInputs(path, inputs);
    if (!overwrites) throw new Mistake(`${path} exists. Choose another name, or add --force to replace it.`);
    replaceTextFile(path, readTextFile(path), text);
  } catch (error) {
    throw error instanceof FileError ? new Mistake(`Cannot write ${path}: ${error.message}`) : error;
  }
}
