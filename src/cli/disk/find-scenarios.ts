import * as fs from "node:fs";
import { join } from "node:path";
import { either } from "../../scenario/format/problem.js";
import { toFileError } from "./file-error.js";

export interface FoundFile {
  readonly path: string;
  /** Why the path gives no file. */
  readonly problem?: string;
  /** A pipe or a device, which can be read only once. */
  readonly isStream?: boolean;
}

export function findScenarioFiles(paths: readonly string[]): FoundFile[] {
  return findFiles(paths, [".yaml", ".yml", ".json"]);
}

/** The files themselves, and those with one of the endings under the folders, in the order of their names, each once. */
export function findFiles(paths: readonly string[], endings: readonly string[]): FoundFile[] {
  const seen = new Set<string>();
  const find = (path: string, isNamed: boolean): FoundFile[] => {
    try {
      const isWanted = isNamed || endings.some((ending) => path.toLowerCase().endsWith(ending));
      const isFolder = fs.statSync(path, { throwIfNoEntry: isWanted })?.isDirectory();
      if (!isFolder && !isWanted) return [];
      const isStream = !isFolder && !fs.statSync(path).isFile();
      // A pipe such as /dev/stdin has no real path.
      const identity = isStream ? path : fs.realpathSync(path);
      if (seen.has(identity)) return [];
      seen.add(identity);
      if (!isFolder) return [isStream ? { path, isStream } : { path }];
      const seenBefore = seen.size;
      const names = fs.readdirSync(path).filter((name) => !name.startsWith(".") && name !== "node_modules");
      const found = names.sort().flatMap((name) => find(join(path, name), false));
      const isEmpty = isNamed && found.length === 0 && !hasSeenFileUnder(seen, seenBefore, identity);
      return isEmpty ? [{ path, problem: `This folder holds no ${either(endings)} file.` }] : found;
    } catch (error) {
      return [{ path, problem: toFileError(error).message }];
    }
  };
  return paths.flatMap((path) => find(path, true));
}

function hasSeenFileUnder(seen: ReadonlySet<string>, count: number, folder: string): boolean {
  return [...seen].slice(0, count).some((path) => path.startsWith(join(folder, "/")));
}
