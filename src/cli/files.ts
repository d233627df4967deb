// Scenario files on the real disk.
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { LIMITS } from "../scenario/limits.js";

/** Why a file cannot be used, in words for its owner. */
export class FileError extends Error {
  override readonly name = "FileError";
}

export interface TextFile {
  readonly text: string;
  /** What it takes to write the file back as it was. */
  readonly encoding: "utf-8" | "utf-16le" | "utf-16be";
  readonly hasMark: boolean;
}

export interface FoundFile {
  readonly path: string;
  /** Why the path gives no scenario. */
  readonly problem?: string;
}

const REASONS = new Map([
  ["ENOENT", "There is no such file or folder."],
  ["ENOTDIR", "There is no such file or folder."],
  ["EACCES", "Permission is denied."],
  ["EISDIR", "It is a folder."],
]);

/** The files themselves, and the scenarios under the folders in the order of their names, each once. */
export function findScenarioFiles(paths: readonly string[]): FoundFile[] {
  const seen = new Set<string>();
  const find = (path: string, isNamed: boolean): FoundFile[] => {
    try {
      const isScenario = isNamed || /\.(ya?ml|json)$/i.test(path);
      const isFolder = fs.statSync(path, { throwIfNoEntry: isScenario })?.isDirectory();
      if (!isFolder && !isScenario) return [];
      // A pipe such as /dev/stdin has no real path.
      const identity = isFolder || fs.statSync(path).isFile() ? fs.realpathSync(path) : path;
      if (seen.has(identity)) return [];
      seen.add(identity);
      if (!isFolder) return [{ path }];
      const seenBefore = seen.size;
      const names = fs.readdirSync(path).filter((name) => !name.startsWith(".") && name !== "node_modules");
      const found = names.sort().flatMap((name) => find(join(path, name), false));
      const isEmpty = isNamed && found.length === 0 && !hasSeenFileUnder(seen, seenBefore, identity);
      return isEmpty ? [{ path, problem: "This folder holds no .yaml, .yml or .json file." }] : found;
    } catch (error) {
      return [{ path, problem: toFileError(error).message }];
    }
  };
  return paths.flatMap((path) => find(path, true));
}

function hasSeenFileUnder(seen: ReadonlySet<string>, count: number, folder: string): boolean {
  return [...seen].slice(0, count).some((path) => path.startsWith(join(folder, "/")));
}

/** Reads UTF-8 or UTF-16. Other bytes are refused, as guessing would change the user's data. */
export function readTextFile(path: string): TextFile {
  const bytes = readBytes(path);
  const [first, second] = bytes;
  let encoding: TextFile["encoding"] = "utf-8";
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) encoding = "utf-16le";
  else if ((first === 0xfe && second === 0xff) || (first === 0 && second)) encoding = "utf-16be";
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    const hasMark = text.startsWith("\ufeff");
    return { text: hasMark ? text.slice(1) : text, encoding, hasMark };
  } catch {
    throw new FileError("It is not UTF-8 or UTF-16 text.");
  }
}

/** Stops at the limit, also on a device or pipe that never ends. */
function readBytes(path: string): Buffer {
  const chunks: Buffer[] = [];
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(path, "r");
    for (let size = 0; size <= LIMITS.size; ) {
      const chunk = Buffer.allocUnsafe(65_536);
      const length = fs.readSync(descriptor, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      size += length;
    }
  } catch (error) {
    throw toFileError(error);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
  throw new FileError(`It is larger than ${LIMITS.size / 1_000_000} MB.`);
}

/** Replaces the text of a file that was read as `old`, all at once or not at all. */
export function replaceTextFile(path: string, old: TextFile, text: string): void {
  const bytes = Buffer.from((old.hasMark ? "\ufeff" : "") + text, old.encoding === "utf-8" ? "utf8" : "utf16le");
  if (old.encoding === "utf-16be") bytes.swap16();
  let temporary: string | undefined;
  try {
    const stats = fs.statSync(path);
    if (!stats.isFile()) throw new FileError("It is not a regular file.");
    const target = fs.realpathSync(path);
    fs.accessSync(target, fs.constants.W_OK);
    temporary = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
    fs.writeFileSync(temporary, bytes, { flush: true, mode: stats.mode });
    fs.chmodSync(temporary, stats.mode);
    if (readTextFile(target).text !== old.text) throw new FileError("It was changed while the scenario ran.");
    fs.renameSync(temporary, target);
  } catch (error) {
    if (temporary) fs.rmSync(temporary, { force: true });
    throw toFileError(error);
  }
}

function toFileError(error: unknown): FileError {
  if (error instanceof FileError) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  return new FileError(REASONS.get(code) ?? message);
}

/** Writes `STEM.yaml`, or `STEM-2.yaml` and so on if that holds something else, and gives the path. */
export function writeNewScenario(stem: string, text: string): string {
  let path = `${stem}.yaml`;
  for (let copy = 2; fs.existsSync(path) && fs.readFileSync(path, "utf8") !== text; copy++)
    path = `${stem}-${copy}.yaml`;
  fs.writeFileSync(path, text);
  return path;
}
