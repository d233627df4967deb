// SQLite's date functions read the host's clock or time zone when an argument says so, and an argument can come from
// any expression. So each argument is passed through a function of ours, which sees its value.
import { UnsupportedError } from "../../values/errors.js";
import { TokenizedSql } from "./sql-tokens.js";

export const TIME_ARGUMENT = "hivesim_time_argument";

const DATE_FUNCTION = /^["`[]?(date|time|datetime|julianday|unixepoch|strftime|timediff)["`\]]?$/i;

export function unrepeatable(what: string): UnsupportedError {
  return new UnsupportedError(`${what} in a metastore query, as a run must repeat exactly`);
}

/** What TIME_ARGUMENT does. `subsec` in place of a time means now, and is harmless as a modifier. */
export function checkTimeArgument<T>(isModifier: number, value: T): T {
  const text = value instanceof Uint8Array ? new TextDecoder().decode(value) : String(value);
  const found = (isModifier ? /^(localtime|utc)(\0|$)/i : /^(now|subsec|subsecond)(\0|$)/i).exec(text);
  if (found) throw unrepeatable(`'${found[1]}'`);
  return value;
}

/** The statement must be valid. */
export function withTimeChecks(statement: string): string {
  const sql = new TokenizedSql(statement);
  for (const [at, word] of sql.words.entries()) {
    const name = DATE_FUNCTION.exec(word)?.[1]?.toLowerCase();
    if (!name || !isCall(sql, at)) continue;
    const timeIndex = name === "strftime" ? 1 : 0;
    const close = sql.after(at + 1) - 1;
    const separators = [at + 1];
    for (let each = at + 2; each < close; each = sql.after(each)) if (sql.words[each] === ",") separators.push(each);
    if (close === at + 2 || separators.length <= timeIndex) throw unrepeatable(`${name}() without a time`);
    for (const [index, separator] of separators.entries()) {
      const isModifier = index > timeIndex && name !== "timediff";
      sql.pieces[separator] += `${TIME_ARGUMENT}(${Number(isModifier)}, `;
      sql.pieces[(separators[index + 1] ?? close) - 1] += ")";
    }
  }
  return sql.text();
}

/** A type with a size and a CTE with its columns look like calls too. */
function isCall(sql: TokenizedSql, at: number): boolean {
  if (sql.words[at + 1] !== "(" || sql.is(at - 1, /^AS$/i)) return false;
  const end = sql.after(at + 1);
  const body = sql.is(end + 1, /^MATERIALIZED$/i) ? end + 2 : end + 1;
  return !(sql.is(end, /^AS$/i) && sql.is(body, /^(?:\(|NOT)$/i));
}
