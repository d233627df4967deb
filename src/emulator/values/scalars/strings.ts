// Hive counts a string's characters in code points, and trims only spaces.

const SURROGATE = /[\ud800-\udbff]/;

/** How many UTF-16 units the code point at `index` takes. */
export function unitsAt(text: string, index: number): number {
  return (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
}

export function codePointCount(text: string): number {
  if (!SURROGATE.test(text)) return text.length;
  let count = 0;
  for (let at = 0; at < text.length; at += unitsAt(text, at)) count++;
  return count;
}

export function firstCodePoints(text: string, count: number): string {
  if (text.length <= count) return text;
  let end = 0;
  for (let taken = 0; taken < count; taken++) end += unitsAt(text, end);
  return text.slice(0, end);
}

export function trimLeadingSpaces(text: string): string {
  return text.replace(/^ +/, "");
}

export function trimTrailingSpaces(text: string): string {
  let end = text.length;
  while (text[end - 1] === " ") end--;
  return text.slice(0, end);
}
