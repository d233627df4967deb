// Hive counts a string's characters in code points, and trims only spaces.

const SURROGATE = /[\ud800-\udbff]/;

export function codePointCount(text: string): number {
  return SURROGATE.test(text) ? Array.from(text).length : text.length;
}

export function firstCodePoints(text: string, count: number): string {
  if (text.length <= count) return text;
  return SURROGATE.test(text) ? Array.from(text).slice(0, count).join("") : text.slice(0, count);
}

export function trimLeadingSpaces(text: string): string {
  return text.replace(/^ +/, "");
}

export function trimTrailingSpaces(text: string): string {
  let end = text.length;
  while (text[end - 1] === " ") end--;
  return text.slice(0, end);
}
