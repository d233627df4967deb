const KEPT = { start: 3000, end: 1000 };
/** A text that was abridged is shorter than this, so it is not abridged again. */
const MAX_LENGTH = KEPT.start + KEPT.end + 100;

/** Leaves out the middle of a very long message. What is wrong is said before or after the input that it quotes. */
export function abridge(text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  // Neither cut may part a surrogate pair.
  const start = text.slice(0, KEPT.start).replace(/[\ud800-\udbff]$/, "");
  const end = text.slice(-KEPT.end).replace(/^[\udc00-\udfff]/, "");
  const count = (text.length - start.length - end.length).toLocaleString("en-US");
  return `${start}[... ${count} characters left out ...]${end}`;
}
