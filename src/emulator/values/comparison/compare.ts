import { sum } from "../../../collections/sum.js";
import { entriesOf, fieldOf, memberOf } from "../complex.js";
import { checkLimit } from "../limits.js";
import type { HiveType, Row, Value } from "../types.js";

/** Hive's ascending order for two values of one type: NULL first, NaN last, text by its UTF-8 bytes. */
export function compareValues(a: Value, b: Value, type: HiveType): number {
  if (a === b) return 0;
  if (a === null) return -1;
  if (b === null) return 1;
  if (typeof a === "string") {
    // A date after the year 9999 has a longer text, so lengths are compared first.
    return (type.kind === "date" && a.length - (b as string).length) || compareText(a, b as string);
  }
  if (typeof a !== "object") return a < b ? -1 : a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
  switch (type.kind) {
    case "array":
      return compareLists(a, b as Row, (x, y) => compareValues(x, y, type.element));
    case "struct":
      return compareLists(a, b as Row, (x, y, i) => compareValues(x, y, type.fields[i]?.type ?? type));
    case "map": {
      const compareEntries = (x: Value, y: Value): number =>
        compareValues(fieldOf(x, 0), fieldOf(y, 0), type.key) ||
        compareValues(fieldOf(x, 1), fieldOf(y, 1), type.value);
      return compareLists(entriesOf(a).toSorted(compareEntries), entriesOf(b).toSorted(compareEntries), compareEntries);
    }
    case "uniontype": {
      const x = memberOf(a, type.members);
      const y = memberOf(b, type.members);
      return x.tag - y.tag || compareValues(x.value, y.value, x.type);
    }
    default:
      throw new Error(`a list is not a value of type ${type.kind}`);
  }
}

function compareLists(a: Row, b: Row, compare: (a: Value, b: Value, index: number) => number): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    const order = compare(a[i] ?? null, b[i] ?? null, i);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

/** Compares by code point. JavaScript's `<` compares UTF-16 units, which orders surrogate pairs differently. */
function compareText(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

function keyText(value: Value): string {
  if (typeof value === "string") return `${value.length}"${value}`;
  if (!Array.isArray(value)) return String(value);
  const parts = value.map(keyText);
  checkLimit(
    "valueSize",
    sum(parts, (part) => part.length),
    "comparing a key of more than # characters",
  );
  return `[${parts.join()}]`;
}

/** A Map key that is the same for equal values of one type. */
export function keyOf(value: Value): unknown {
  return Array.isArray(value) ? keyText(value) : value;
}

/** A Map key that is the same for equal rows of the same types. */
export function rowKey(row: Row): unknown {
  return row.length === 1 ? keyOf(row[0] ?? null) : keyText(row);
}
