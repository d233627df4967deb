// Finds and reads scenario files on the real disk.
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { SCENARIO_LIMITS } from "../scenario/limits.js";
import type { ReadFile } from "../scenario/state/bindings.js";

/** Why a file cannot be used, in words for its owner. */
export class FileError extends Error {
  override readonly name = "FileError";
}

export interface TextFile {
  readonly text: string;
  /** What it takes to write the file back as it was. */
  readonly encoding: "utf-8" | "utf-16le" | "utf-16be";
  readonly hasMark: boolean;
  /** Its lines end in CR alone, which `text` has as LF. */
  readonly endsLinesWithCr: boolean;
}

export interface FoundFile {
  readonly path: string;
  /** Why the path gives no scenario. */
  readonly problem?: string;
}

export const MAX_SIZE = `${SCENARIO_LIMITS.size / 1_000_000} MB`;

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
  const encoding = encodingOf(bytes);
  // Its little-endian mark starts like that of UTF-16.
  if (/^(fffe0000|0000feff)/.test(bytes.toString("hex", 0, 4))) throw new FileError("It is UTF-32. Save it as UTF-8.");
  try {
    const text = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    const hasMark = text.startsWith("\ufeff");
    const body = hasMark ? text.slice(1) : text;
    const endsLinesWithCr = body.includes("\r") && !body.includes("\n");
    return { text: endsLinesWithCr ? body.replaceAll("\r", "\n") : body, encoding, hasMark, endsLinesWithCr };
  } catch {
    throw new FileError(`It is not UTF-8 or UTF-16 text${whereNotUtf8(bytes, encoding)}. Save it as UTF-8.`);
  }
}

/** Reads the files that the steps of this scenario name. */
export function readerBeside(scenarioPath: string): ReadFile {
  return (path) => readTextFile(resolve(dirname(scenarioPath), path)).text;
}

/** By the byte order mark, or else by the zero byte of a first character that is ASCII. */
export function encodingOf([first, second]: Uint8Array): TextFile["encoding"] {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}

function whereNotUtf8(bytes: Buffer, encoding: TextFile["encoding"]): string {
  if (encoding !== "utf-8") return "";
  const rewritten = Buffer.from(bytes.toString());
  const differs = bytes.findIndex((byte, index) => byte !== rewritten[index]);
  // U+FFFD, which stands for the bad bytes, may start as they do.
  const before = rewritten.toString("utf8", 0, differs < 0 ? bytes.length : differs).replace(/^\ufeff|\ufffd$/g, "");
  const lines = before.split("\n");
  return `: line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1} has another encoding, such as Latin-1`;
}

/** Stops at the limit, also on a device or pipe that never ends. */
function readBytes(path: string): Buffer {
  const chunks: Buffer[] = [];
  let descriptor: number | undefined;
  try {
    // An accent in a name may be one character or two, and a Mac's files keep theirs when they are copied.
    descriptor = fs.openSync([path, path.normalize("NFC"), path.normalize("NFD")].find(fs.existsSync) ?? path, "r");
    for (let size = 0; size <= SCENARIO_LIMITS.size; ) {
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
  throw new FileError(`It is larger than ${MAX_SIZE}.`);
}

export function toFileError(error: unknown): FileError {
  if (error instanceof FileError) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  return new FileError(REASONS.get(code) ?? message);
}
