// Characters that wikis and word processors put in place of plain ones, such as curly quotes. An error message
// must name them, because they look just like the plain ones.

const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/[\u2018-\u201f\u00b4\u2032\u2033]/, `a typographic quote: type ' or "`],
  [/[\u2010-\u2015\u2212]/, "a typographic dash: type - or --"],
  [/(?! )\p{Z}/u, "a no-break or other special space: type a plain one"],
  [/[\uff01-\uff5e]/, "a full-width character: type the plain one"],
  [/(?![\t\r\n])[\p{Cc}\p{Cf}]/u, "invisible: delete it"],
];

/** Names such a character in the text, if there is one. */
export function findLookalike(text: string): string | undefined {
  for (const [pattern, advice] of LOOKALIKES) {
    const code = pattern.exec(text)?.[0].codePointAt(0);
    if (code !== undefined) return `U+${code.toString(16).toUpperCase().padStart(4, "0")} is ${advice}`;
  }
  return undefined;
}
