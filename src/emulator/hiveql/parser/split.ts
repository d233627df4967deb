import { endOfComment, endOfQuoted, skipBlank } from "./text.js";

export interface ScriptStatement {
  readonly text: string;
  /** Where the statement starts in its script, from 1. */
  readonly line: number;
}

const LONG_OPTION = /dfs\s+-rmdir[ \t]+--(?=[a-z])/iy;

/** Cuts a script at the semicolons outside quotes and comments. Comments around a statement are dropped. */
export function splitStatements(script: string): ScriptStatement[] {
  const source = script.replaceAll("\r\n", "\n");
  const statements: ScriptStatement[] = [];
  let line = 1;
  let counted = 0;
  for (let start = skipBlank(source, 0); start < source.length; ) {
    const { end, next } = scanStatement(source, start);
    for (; counted < start; counted++) if (source[counted] === "\n") line++;
    if (end > start) statements.push({ text: source.slice(start, end), line });
    start = skipBlank(source, next);
  }
  return statements;
}

function scanStatement(source: string, start: number): { end: number; next: number } {
  // In these commands a slash and a star are part of a path or a value.
  const takesGlobs = /^(dfs|set)\s/i.test(source.slice(start, start + 4));
  // A long option, as in `dfs -rmdir --ignore-fail-on-non-empty`, is no comment.
  LONG_OPTION.lastIndex = start;
  let offset = takesGlobs && LONG_OPTION.test(source) ? LONG_OPTION.lastIndex : start;
  let end = offset;
  while (offset < source.length && source[offset] !== ";") {
    const character = source.charAt(offset);
    const commentEnd = character === "-" || (character === "/" && !takesGlobs) ? endOfComment(source, offset) : -1;
    if (commentEnd >= 0) {
      offset = commentEnd;
    } else if (character === "'" || character === '"' || character === "`") {
      const close = endOfQuoted(source, offset);
      offset = close < 0 ? source.length : close;
      end = offset;
    } else {
      offset++;
      if (character > " " || character.trim() !== "") end = offset;
    }
  }
  return { end, next: offset + 1 };
}
