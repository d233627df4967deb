// Reads scenarios and SQL files from the real disk.
import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { SCENARIO_LIMITS } from "../../scenario/limits.js";
import type { ReadFile } from "../../scenario/state/bindings.js";
import { FileError, toFileError } from "./file-error.js";

export interface TextFile {
  readonly text: string;
  /** What it takes to write the file back as it was. */
  readonly encoding: "utf-8" | "utf-16le" | "utf-16be";
  readonly hasMark: boolean;
  /** Its lines end in CR alone, which `text` has as LF. */
  readonly endsLinesWithCr: boolean;
}

export const MAX_SIZE = `${SCENARIO_LIMITS.size / 1_000_000} MB`;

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
