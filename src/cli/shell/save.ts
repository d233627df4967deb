import { lstatSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { type DataMap, isDataMap } from "../../scenario/data.js";
import { Mistake } from "../../scenario/problem.js";
import { writeScenario } from "../../scenario/write-scenario.js";
import { FileError, readTextFile, replaceTextFile } from "../files.js";
import type { Recording } from "./recording.js";
import { actionOf } from "./syntax.js";

/** Copies a step with other paths for the files that it reads. */
export function withPaths(step: DataMap, change: (path: string) => string): DataMap {
  const action = actionOf(step);
  if (action?.takesFile) return { ...step, [action.name]: change(String(step[action.name])) };
  if (!Array.isArray(step.steps)) return step;
  return { ...step, steps: step.steps.map((inner) => (isDataMap(inner) ? withPaths(inner, change) : inner)) };
}

/** Throws a Mistake that says why the file was not written. */
export function saveRecording(recording: Recording, path: string, overwrites: boolean): void {
  if (extname(path) === ".json") throw new Mistake("A scenario is saved as YAML. Give it a name that ends in .yaml.");
  const steps = recording
    .finishedSteps()
    .map((step) => withPaths(step, (file) => relative(dirname(resolve(path)), file)));
  const text = writeScenario({ ...recording.setup, name: basename(path, extname(path)), steps });
  try {
    if (overwrites && lstatSync(path, { throwIfNoEntry: false })) replaceTextFile(path, readTextFile(path), text);
    else writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EEXIST") throw new Mistake(`${path} exists. Choose another name, or add --force to replace it.`);
    if (code === undefined && !(error instanceof FileError)) throw error;
    throw new Mistake(`Cannot write ${path}: ${code === "ENOENT" ? "There is no such folder." : message}`);
  }
}
