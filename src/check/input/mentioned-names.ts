// The tables and views that a statement names. They are found by pattern, as the statement may not parse.

/** Every `db.name` that a statement may mean. Most are columns or keywords, so look them up among real names. */
export function namesIn(text: string, database: string): Set<string> {
  const chains =
    text
      .replaceAll("`", "")
      .toLowerCase()
      .match(/\w+(?:\.\w+)?/g) ?? [];
  return new Set(chains.map((chain) => (chain.includes(".") ? chain : `${database}.${chain}`)));
}

const LITERAL_OR_COMMENT = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|--.*/g;
/** The words that a table's name follows, each with the rest of a list such as `FROM a x, b y`. */
const TABLE_LIST =
  /\b(?:from|join|like|references|into|table|update|using)\b[\s(]*(?=([\w.]+(?:(?:\s+as)?(?:\s+\w+)?\s*,\s*[\w.]+)*))/g;
/** A list may go on after a subquery or a join condition. There only a database tells a table from a column. */
const LISTED_LATER = /,\s*(\w+\.\w+)/g;

/** The `db.name` of each table or view that a statement uses. Unlike `namesIn`, it passes over columns and comments. */
export function tablesIn(text: string, database: string): Set<string> {
  const code = text.replace(LITERAL_OR_COMMENT, " ").replaceAll("`", "").toLowerCase();
  const lists = [...code.matchAll(TABLE_LIST), ...code.matchAll(LISTED_LATER)].map(([, list = ""]) => list);
  const items = lists.flatMap((list) => list.split(",")).map((item) => item.trim().split(/\s/)[0]);
  return namesIn(items.join(" "), database);
}
