// Reads and writes the text of a dump's files. Anyone may have damaged one, so an error names the file.
import type * as z from "zod";
import type { Hdfs } from "../../emulator/api/hdfs.js";
import { HiveException } from "../../emulator/api/values.js";

export function damaged(uri: string, reason: string): HiveException {
  return new HiveException(`Unable to read valid data from ${uri}: ${reason}`);
}

export function readDumpFile(hdfs: Hdfs, uri: string): string {
  const file = hdfs.stat(uri);
  if (!file || file.isDirectory) throw damaged(uri, "the file is missing");
  return file.read();
}

/** The lines that are not empty. A missing file has none. */
export function readLines(hdfs: Hdfs, uri: string): string[] {
  return hdfs.exists(uri) ? readDumpFile(hdfs, uri).split("\n").filter(Boolean) : [];
}

export function writeLines(hdfs: Hdfs, uri: string, lines: readonly string[]): void {
  hdfs.write(uri, lines.map((line) => `${line}\n`).join(""));
}

/** Runs a parser that sees only text, and names the file in its error. */
export function reading<T>(uri: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof HiveException ? damaged(uri, error.message) : error;
  }
}

/** `uri` is where the text came from, for the error. */
export function parseJson<T>(schema: z.ZodType<T>, text: string, uri: string): T {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged(uri, "it is not JSON");
  }
  const { data, error } = schema.safeParse(json);
  if (error) throw damaged(uri, `${error.issues[0]?.path.join(".") || "its value"} is missing or wrong`);
  return data;
}
