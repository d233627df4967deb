// What a wiki or a word processor puts in the place of plain characters. In a message it looks like the real thing.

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
