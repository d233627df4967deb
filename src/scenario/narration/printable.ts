// Users' text for a person to read, on a terminal or in a browser: nothing in it hides, or passes for something else.

import { abridge } from "../../collections/abridge.js";
import { replaceEach } from "../../collections/text-builder.js";
import type { Row } from "../expect/match-rows.js";

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
const SHORT_ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);

function toEscape([character]: RegExpExecArray): string {
  return SHORT_ESCAPES.get(character) ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Writes control characters as escapes, so the text takes one line. Use it for data, which must not be abridged. */
export function printableInFull(text: string): string {
  return replaceEach(text, UNPRINTABLE, toEscape);
}

/** As `printableInFull`, and abridged if it is very long. */
export function printable(text: string): string {
  return printableInFull(abridge(text));
}

/** The lines of prose or SQL, each printable. */
export function printableLines(text: string): string[] {
  return abridge(text)
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => printable(line.replaceAll("\t", " ")));
}

/** Quotes the text that would otherwise pass for NULL or for other text. */
export function showCell(cell: string | null): string {
  if (cell === null) return "NULL";
  return /^(NULL|)$|^[ "]| $/.test(cell) ? `"${printable(cell)}"` : printable(cell);
}

/** Where two cells differ and would look alike, writes their non-ASCII characters as escapes. */
export function distinguish(rows: readonly Row[]): Row[] {
  const textsByLook = new Map<string, Set<string>>();
  for (const cell of rows.flat()) {
    if (cell === null) continue;
    const look = replaceEach(cell, /\p{Default_Ignorable_Code_Point}/gu, () => "").normalize("NFKC");
    textsByLook.set(look, (textsByLook.get(look) ?? new Set<string>()).add(cell));
  }
  const twins = new Set([...textsByLook.values()].flatMap((texts) => (texts.size > 1 ? [...texts] : [])));
  return rows.map((row) =>
    row.map((cell) => (cell !== null && twins.has(cell) ? replaceEach(cell, /[^ -~]/g, toEscape) : cell)),
  );
}
