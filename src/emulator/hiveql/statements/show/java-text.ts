// How Java prints the things that Hive's descriptions are made of.
import type { Parameters } from "../../../metastore/objects.js";

const ESCAPES: Readonly<Record<string, string>> = { "\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r" };

export function escapeCharacter(char: string): string {
  if (char >= " ") return `\\${char}`;
  return `\\${ESCAPES[char] ?? `u${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`}`;
}

/** Hive's variant, which leaves letters outside ASCII alone. */
export function escapeJava(text: string): string {
  return text.replace(/["\\]|[^ -\uffff]/g, escapeCharacter);
}

/** Hive's order is often that of a hash table. Ours is always by key. */
export function sortedEntries(parameters: Parameters): [key: string, value: string][] {
  return Object.entries(parameters).sort(([first], [second]) => (first < second ? -1 : 1));
}

export function mapText(parameters: Parameters): string {
  return `{${sortedEntries(parameters)
    .map((entry) => entry.join("="))
    .join(", ")}}`;
}

export function listText(items: readonly string[]): string {
  return `[${items.join(", ")}]`;
}
