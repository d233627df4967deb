import { quoteName } from "../../emulator/api/values.js";
import { hasPatterns, type Route, type TablePatterns } from "./settings.js";

/** Hive substitutes `${...}` before it parses, so that brace is escaped too. */
export function quoteText(text: string): string {
  return `'${text.replace(/['\\]|(?<=\$)\{/g, "\\$&")}'`;
}

export function replPattern({ database }: Route, patterns: TablePatterns): string {
  const { tables = ".*", exclude } = patterns;
  const parts = hasPatterns(patterns) ? [tables, ...(exclude === undefined ? [] : [exclude])] : [];
  return [quoteName(database), ...parts.map(quoteText)].join(".");
}

export function withClause(settings: ReadonlyMap<string, string>): string {
  const pairs = [...settings].map(([key, value]) => `${quoteText(key)}=${quoteText(value)}`);
  return pairs.length === 0 ? "" : ` WITH (${pairs.join(", ")})`;
}
