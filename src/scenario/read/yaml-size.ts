// The `yaml` package needs up to a kilobyte of heap for each token that it parses. Its lexer needs almost none, so
// the tokens are counted first, and a runaway file is refused before it can exhaust the heap.
import { CST, Lexer } from "yaml";
import { SCENARIO_LIMITS } from "../format/limits.js";

/** The lexer adds these to mark a document, a scalar and an unclosed bracket. They are not in the text. */
const MARKS: readonly string[] = [CST.DOCUMENT, CST.SCALAR, CST.FLOW_END];

/** Tells which limit on a scenario's size the text passes, and where, if it passes one. */
export function findExcess(text: string): { message: string; offset: number } | undefined {
  const { size, tokens } = SCENARIO_LIMITS;
  if (text.length > size) return { message: `The file has more than ${size} characters.`, offset: 0 };
  if (text.length <= tokens) return undefined;
  let offset = 0;
  let count = 0;
  for (const token of new Lexer().lex(text)) {
    if (MARKS.includes(token)) continue;
    if (/[^ \t]/.test(token)) count += piecesOf(token);
    if (count > tokens) {
      const message = `The file has more than ${tokens} YAML tokens. Use "repeat" or "sql-file", or split the scenario.`;
      return { message, offset };
    }
    offset += token.length;
  }
  return undefined;
}

/** The parser handles each line and each escape of a text by itself, so each of them counts as a token. */
function piecesOf(token: string): number {
  return token.slice(0, -1).split(/[\n\\]/, SCENARIO_LIMITS.tokens + 1).length;
}
