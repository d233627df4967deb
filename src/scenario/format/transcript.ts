// Turns what Beeline or the Hive CLI showed on a terminal into a script. Every statement stays on its line.
import { endOfComment, endOfQuoted } from "../../emulator/hiveql/parser/text.js";
import { CREATE, PRINTED_CONSTRAINT } from "./printed-ddl.js";

const BORDER = /^\+-[-+]*\+\s*$/;
const ROW = /^\| ?(.*)\|\s*$/s;
const HEADER = /^\s*['"]?createtab_stmt['"]?\s*$/;
const PROMPT = /^(?:\d+: jdbc:[^>]*|hive(?: \(\w+\))?|beeline|(?:\. ?){3,})>(.*)$/s;
const LOG = /^(?:(?:\d[\d/:.,T -]+\s)?(?:\[[^\]]*\]:? )?(?:INFO|WARN|DEBUG)\b\s*[:[\w]|WARNING:|SLF4J:)/;
const CHATTER =
  /^(?:(?:No|[\d,]+) rows? (?:selected|affected)|Time taken:|Connecting to |Connected to:|Driver: |Transaction isolation:|Beeline version |Closing: |Logging initialized |Hive Session ID)/;
const CLIENT_ERROR = /^(?:FAILED|Error): /;
// biome-ignore lint/suspicious/noControlCharactersInRegex: what Beeline's --color prints
const COLOUR = /\u001b\[[\d;]*m/g;

/** Blanks what the client printed around the statements, and ends each statement where the next one starts. */
export function toScript(text: string): string {
  const plain = text.replace(COLOUR, "");
  // In a file whose lines end in LF, a lone CR is no line end: it is a table's delimiter, which Hive prints raw.
  const lines = plain.split(plain.trimEnd().includes("\n") ? /\r?\n/ : /\r\n?|\n/);
  const hasChatter = isTranscript(lines);
  let closer = "";
  let previous = "";
  let boxEnd = 0;
  for (let index = 0; index < lines.length; index++) {
    if (closer === "" && index >= boxEnd && BORDER.test(lines[index] ?? "")) boxEnd = unbox(lines, index);
    let line = lines[index] ?? "";
    if (closer === "") {
      if (hasChatter && index >= boxEnd) line = withoutChatter(line);
      const isPrinted = CREATE.test(line) || PRINTED_CONSTRAINT.test(line);
      if (isPrinted && !/\b(explain|extended|show)\s*$/i.test(previous)) line = `;${line}`;
      // A definition is missing here. Failing at this line is better than blaming the table before it.
      if (CLIENT_ERROR.test(line)) line = `;${line}`;
      // Hive 1.2 prints a backslash as it is, which would swallow the closing quote.
      line = line.replace(/^( {2}'[\w.]+'=')\\('[,)] *)$/, "$1\\\\$2");
    }
    closer = closerAfter(line, closer);
    if (line.trim() !== "") previous = line;
    lines[index] = line;
  }
  return lines.join("\n");
}

/** In a script, a line such as `OK` or `INFO string` is part of a statement and must stay. */
function isTranscript(lines: readonly string[]): boolean {
  let closer = "";
  for (const [index, line] of lines.entries()) {
    if (closer === "") {
      if ([BORDER, HEADER, PROMPT, CHATTER].some((sign) => sign.test(line))) return true;
      const logged = line === "OK" || LOG.test(line);
      if (logged && (index === 0 || CREATE.test(lines[index + 1] ?? ""))) return true;
      if (logged) continue;
    }
    closer = closerAfter(line, closer);
  }
  return false;
}

/** Strips the frame of the Beeline table that starts at `start`, and gives its end. Other results are blanked. */
function unbox(lines: string[], start: number): number {
  const cells: string[] = [];
  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const cell = BORDER.test(line) ? "" : ROW.exec(line)?.[1];
    const opensNextTable = index > start && BORDER.test(line) && BORDER.test(lines[index - 1] ?? "");
    if (cell === undefined || opensNextTable) break;
    cells.push(HEADER.test(cell) ? "" : withoutPadding(cell));
  }
  const isDefinition = cells.some((cell) => CREATE.test(cell));
  for (const [offset, cell] of cells.entries()) lines[start + offset] = isDefinition ? cell : "";
  return start + cells.length;
}

/** Spaces only: a raw tab or control character at the end of a row belongs to a property's value. */
function withoutPadding(cell: string): string {
  let end = cell.length;
  while (cell[end - 1] === " ") end--;
  return cell.slice(0, end);
}

function withoutChatter(line: string): string {
  const typed = PROMPT.exec(line)?.[1];
  // Hive prints names as they were asked for, so a USE at the prompt says where the next tables belong.
  if (typed !== undefined) return `;${/^\s*use\s+[\w`]+\s*;/i.exec(typed)?.[0] ?? ""}`;
  return line.trimEnd() === "OK" || HEADER.test(line) || LOG.test(line) || CHATTER.test(line) ? "" : line;
}

/**
 * Gives the text that closes the quote or comment that is open at the end of `line`. The caller passes the same
 * for the line before.
 */
function closerAfter(line: string, closerBefore: string): string {
  const text = (closerBefore === "*/" ? "/*" : closerBefore) + line;
  for (let offset = 0; offset < text.length; ) {
    const character = text.charAt(offset);
    const quoted = "'\"`".includes(character);
    const end = quoted ? endOfQuoted(text, offset) : endOfComment(text, offset);
    if (end < 0 && quoted) return character;
    if (end < 0 && text.startsWith("/*", offset)) return "*/";
    offset = end < 0 ? offset + 1 : end;
  }
  return "";
}
