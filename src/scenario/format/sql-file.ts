// The `sql-file` step takes a script, or what a terminal showed for SHOW CREATE TABLE.
import { type ScriptStatement, splitStatements } from "../../emulator/hiveql/parser/split.js";
import { endOfComment, endOfQuoted } from "../../emulator/hiveql/parser/text.js";
import { repairPrintedDdl } from "./printed-ddl.js";
import { toScript } from "./transcript.js";

const AUTHORITY = /^[\w+.-]+:\/\/[^/]*\w$/;

/** `rewrite` maps URI prefixes to their replacements, inside string literals. */
export function readSqlFile(text: string, rewrite: Readonly<Record<string, string>>): ScriptStatement[] {
  return repairPrintedDdl(splitStatements(toScript(text))).map((statement) => ({
    text: rewriteUris(statement.text, rewrite),
    line: statement.line,
  }));
}

/** A URI starts a literal or follows a separator in it. The longest prefix wins, and nothing is replaced twice. */
function rewriteUris(text: string, rewrite: Readonly<Record<string, string>>): string {
  const prefixes = Object.keys(rewrite)
    .filter((prefix) => prefix !== "")
    .sort((a, b) => b.length - a.length)
    // A prefix that ends in a host or port means that very one, and a host takes its port with it.
    .map((prefix) => prefix.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + (AUTHORITY.test(prefix) ? "(?![\\w.-])" : ""));
  if (prefixes.length === 0) return text;
  const uris = new RegExp(`(?<=[\\s,;='"])(${prefixes.join("|")})(:\\d+)?`, "g");
  const replacement = (_: string, prefix: string, port = ""): string =>
    (rewrite[prefix] ?? prefix).replace(/['"\\]/g, "\\$&") + (AUTHORITY.test(prefix) ? "" : port);
  let result = "";
  for (let offset = 0; offset < text.length; ) {
    const character = text.charAt(offset);
    const close = "'\"`".includes(character) ? endOfQuoted(text, offset) : endOfComment(text, offset);
    const piece = text.slice(offset, close < 0 ? offset + 1 : close);
    result += character === "'" || character === '"' ? piece.replace(uris, replacement) : piece;
    offset += piece.length;
  }
  return result;
}
