// The heap that a file's rows will take. It is told from the text, since decoding may be what fills the heap.
import { countOf } from "../../collections/count-of.js";
import { sum } from "../../collections/sum.js";
import { SIZES } from "../values/sizes.js";
import { innerTypesOf, isCollection, isPrimitive, STRING } from "../values/type-name.js";
import type { HiveType } from "../values/types.js";

type SizeOfText = (text: string) => number;

/** The size of a value in which each array and map has one item. A struct has all its fields, however few were stored. */
function sizeOfValue(type: HiveType): number {
  return isPrimitive(type) ? SIZES.cell : SIZES.row + sum(innerTypesOf(type), sizeOfValue);
}

/** The size of the largest item that an array or map anywhere in these types can have, or 0 if they have none. */
function sizeOfItem(types: readonly HiveType[]): number {
  return types.reduce((largest, type) => {
    const size = type.kind === "array" ? sizeOfValue(type.element) : isCollection(type) ? sizeOfValue(type) : 0;
    return Math.max(largest, size, sizeOfItem(innerTypesOf(type)));
  }, 0);
}

function sizeOfLines(types: readonly HiveType[]): SizeOfText {
  const rowSize = SIZES.row + sum(types, sizeOfValue);
  return (text) => {
    const lineEnd = /\r\n?|\n/g;
    let lines = 1;
    while (lineEnd.test(text)) lines++;
    return lines * rowSize + text.length * SIZES.character;
  };
}

export function sizeOfDelimited(types: readonly HiveType[], itemSeparators: readonly string[] = []): SizeOfText {
  const [ofLines, itemSize] = [sizeOfLines(types), sizeOfItem(types)];
  return (text) => ofLines(text) + sum(itemSeparators, (separator) => countOf(separator, text)) * itemSize;
}

/** For a file that is shown as a row per line. */
export const sizeOfShownLines = sizeOfLines([STRING]);

/** In JSON a comma comes before each further item, and a bracket opens each that has parts. */
export function sizeOfJson(types: readonly HiveType[]): SizeOfText {
  const [ofLines, itemSize] = [sizeOfLines(types), sizeOfItem(types)];
  if (itemSize === 0) return ofLines;
  return (text) => ofLines(text) + countOf(",", text) * SIZES.reference + countOf("[", text) * itemSize;
}
