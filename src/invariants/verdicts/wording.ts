const MAX_QUOTED_LENGTH = 80;

/** Joins the sentences that are present. Undefined if none is. */
export function inSentences(sentences: readonly (string | undefined)[]): string | undefined {
  return sentences.filter(Boolean).join(" ") || undefined;
}

/** A statement on one line, cut short if it is long. */
export function quote(sql: string): string {
  const line = sql.trim().replace(/\s+/g, " ");
  return `"${line.length > MAX_QUOTED_LENGTH ? `${line.slice(0, MAX_QUOTED_LENGTH)}...` : line}"`;
}
