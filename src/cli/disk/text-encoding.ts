// Turns bytes into text, for files and for the shell's input. A byte order mark decides the encoding, and text
// without one is UTF-8. Any other bytes are refused, because a guess could change the user's data.
import { TextDecoder } from "node:util";
import { FileError } from "./file-error.js";

type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** The text of a file, and what it takes to write the file back in the same form. */
export interface TextFile {
  readonly text: string;
  readonly encoding: Encoding;
  readonly hasMark: boolean;
  /** The file's lines end in CR alone, which the YAML parser does not know. `text` has LF in their place. */
  readonly endsLinesWithCr: boolean;
}

const MARK = "\ufeff";

export function decodeFile(bytes: Buffer): TextFile {
  const encoding = encodingOf(bytes);
  let marked: string;
  try {
    marked = strictDecoder(encoding).decode(bytes);
  } catch {
    throw notText(encoding === "utf-8" ? placeOfBadByte(bytes) : "");
  }
  const hasMark = marked.startsWith(MARK);
  const text = hasMark ? marked.slice(1) : marked;
  const endsLinesWithCr = text.includes("\r") && !text.includes("\n");
  return { text: endsLinesWithCr ? text.replaceAll("\r", "\n") : text, encoding, hasMark, endsLinesWithCr };
}

/** Gives the bytes of a new text in the form that the file had. */
export function encodeFile({ text, encoding, hasMark, endsLinesWithCr }: TextFile): Buffer {
  const marked = (hasMark ? MARK : "") + (endsLinesWithCr ? text.replaceAll("\n", "\r") : text);
  const bytes = Buffer.from(marked, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Decodes a stream piece by piece. The text keeps its byte order mark. */
export async function* decodeStream(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  const decode = (chunk?: Buffer): string => {
    try {
      return decoder?.decode(chunk, { stream: chunk !== undefined }) ?? "";
    } catch {
      throw notText();
    }
  };
  for await (const chunk of chunks) {
    decoder ??= strictDecoder(encodingOf(chunk));
    yield decode(chunk);
  }
  yield decode();
}

function encodingOf(bytes: Buffer): Encoding {
  const start = bytes.toString("hex", 0, 4);
  // The zero bytes of these encodings would pass as UTF-8 or UTF-16, and end in a message that hides the cause.
  if (start === "fffe0000" || start === "0000feff") throw new FileError("It is UTF-32. Save it as UTF-8.");
  if (bytes.subarray(0, 2).includes(0)) {
    throw new FileError("It starts with a zero byte, as UTF-16 without a byte order mark does. Save it as UTF-8.");
  }
  if (start.startsWith("fffe")) return "utf-16le";
  return start.startsWith("feff") ? "utf-16be" : "utf-8";
}

function strictDecoder(encoding: Encoding): TextDecoder {
  return new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
}

function notText(place = ""): FileError {
  return new FileError(`It is not UTF-8 or UTF-16 text${place}. Save it as UTF-8.`);
}

/** A lenient decoder puts U+FFFD in the place of a bad byte. */
function placeOfBadByte(bytes: Buffer): string {
  const text = new TextDecoder().decode(bytes);
  const lines = text.slice(0, text.indexOf("\ufffd")).split(/\r\n?|\n/);
  return `: line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1} has another encoding, such as Latin-1`;
}
