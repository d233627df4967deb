// Tells a runaway file by its tokens, which takes a fraction of the time and heap that parsing it would.
import { Lexer } from "yaml";
import { SCENARIO_LIMITS } from "../limits.js";

export const TOO_DEEP = `Lists and maps are nested more than ${SCENARIO_LIMITS.nesting} deep.`;

/** The lexer adds these to mark a document, a scalar and an unclosed bracket. They are not in the text. */
const MARKS = ["\x02", "\x1f", "\x18"];

const BLANK_LINE = /\n[ \t\r]*(?=\n)/g;

/** A shorter text cannot pass the limit on values or lines, and parses in little memory however it nests. */
const HARMLESS_LENGTH = 100_000;

export function findExcess(text: string): { message: string; offset: number } | undefined {
  if (text.length > SCENARIO_LIMITS.size)
    return { message: `The file has more than ${SCENARIO_LIMITS.size} characters.`, offset: 0 };
  if (text.length <= HARMLESS_LENGTH) return undefined;
  let offset = 0;
  let lines = 0;
  let values = 0;
  let commas = 0;
  let dashes = 0;
  const brackets: string[] = [];
  for (const token of new Lexer().lex(text)) {
    if (token === "[" || token === "{") brackets.push(token);
    else if (token === "]" || token === "}") brackets.pop();
    else if (token === "\n" || token === "\r\n") [lines, dashes] = [lines + 1, 0];
    else if (token === "-" || token === "?") dashes++;
    else if (token === ",") commas++;
    else lines += countBlankLines(token);
    if (token === "-" || token === ":" || (token === "," && brackets.at(-1) === "[")) values++;
    else if (token === "[" && text[offset + 1] !== "]") values++;
    if (Math.max(brackets.length, dashes) > SCENARIO_LIMITS.nesting + 1) return { message: TOO_DEEP, offset };
    if (Math.max(values, commas, lines) > SCENARIO_LIMITS.values) {
      return {
        message: `The file has more than ${SCENARIO_LIMITS.values} ${lines > SCENARIO_LIMITS.values ? "lines" : "values"}.`,
        offset,
      };
    }
    if (!MARKS.includes(token)) offset += token.length;
  }
  return undefined;
}

/** Those inside a text. Its other lines are too long for a file to hold a harmful number of them. */
function countBlankLines(token: string): number {
  let count = 0;
  while (BLANK_LINE.test(token)) count++;
  return count;
}
