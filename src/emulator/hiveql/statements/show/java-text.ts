// How Java prints the things that Hive's descriptions are made of.
import type { Parameters } from "../../../metastore/objects/objects.js";

const ESCAPES: Readonly<Record<string, string>> = { "\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r" };

export function escapeCharacter(char: string): string {
  if (char >= " ") return `\\${char}`;
  return `\\${ESCAPES[char] ?? `u${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`}`;
}

/** Hive's variant, which leaves letters outside ASCII alone. */
export function escapeJava(text: string): string {
  return text.replace(/["\\]|[^ -\uffff]/g, escapeCharacter);
}

export function sortedEntries(parameters: Parameters): [key: string, value: string][] {
  return Object.entries(parameters).sort(([first], [second]) => (first < second ? -1 : 1));
}

/** String.hashCode, spread as HashMap does. */
function hashOf(key: string): number {
  let hash = 0;
  for (let i = 0; i < key.length; i++) hash = (Math.imul(hash, 31) + key.charCodeAt(i)) | 0;
  return hash ^ (hash >>> 16);
}

/** In the order of a copied HashMap's slots. Keys that share a slot stay sorted, as the database gave them. */
export function mapText(parameters: Parameters): string {
  const entries = sortedEntries(parameters);
  const slots = 2 ** Math.ceil(Math.log2(Math.floor(entries.length / 0.75) + 1));
  const slotOf = (key: string): number => hashOf(key) & (slots - 1);
  return `{${entries
    .sort(([first], [second]) => slotOf(first) - slotOf(second))
    .map((entry) => entry.join("="))
    .join(", ")}}`;
}

export function listText(items: readonly string[]): string {
  return `[${items.join(", ")}]`;
}

/** java.util.Date's form, in UTC: `Mon Jan 01 00:00:00 UTC 2024`. */
export function dateText(seconds: number): string {
  const [weekday = "", day, month, year, time] = new Date(seconds * 1000).toUTCString().split(" ");
  return `${weekday.slice(0, 3)} ${month} ${day} ${time} UTC ${year}`;
}

/** As Thrift prints a struct: `Order(col:id, order:1)`. What is not set is `null`. */
export function structText(
  name: string,
  fields: Readonly<Record<string, string | number | boolean | undefined>>,
): string {
  const parts = Object.entries(fields).map(([key, value]) => `${key}:${value ?? null}`);
  return `${name}(${parts.join(", ")})`;
}
