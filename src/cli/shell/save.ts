import { lstatSync } from "node:fs";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { Mistake } from "../../scenario/problem.js";
import { withPaths } from "../../scenario/step-data.js";
import { writeScenario } from "../../scenario/write-scenario.js";
import { FileError, readTextFile, replaceTextFile, writeWholeFile } from "../files.js";
import type { UndoableRun } from "./undoable-run.js";

/** Throws a Mistake that says why the file was not written. */
export function saveRun(run: UndoableRun, path: string, overwrites: boolean): void {
  if (extname(path) === ".json") throw new Mistake("A scenario is saved as YAML. Give it a name that ends in .yaml.");
  const steps = run.finishedSteps().map((step) => withPaths(step, (file) => relative(dirname(resolve(path)), file)));
  const text = writeScenario({ ...run.setup, name: basename(path, extname(path)), steps });
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) writeWholeFile(path, text);
    else if (overwrites) replaceTextFile(path, readTextFile(path), text);
    else throw new Mistake(`${path} exists. Choose another name, or add --force to replace it.`);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === undefined && !(error instanceof FileError)) throw error;
    throw new Mistake(`Cannot write ${path}: ${code === "ENOENT" ? "There is no such folder." : message}`);
  }
}
