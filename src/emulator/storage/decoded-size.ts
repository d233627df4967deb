// The heap that a file's rows will take. It is told from the text, since decoding may be what fills the heap.
import { sum } from "../../collections/sum.js";
import { SIZES } from "../values/sizes.js";
import { innerTypesOf, isCollection, isPrimitive } from "../values/type-name.js";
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

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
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

/** In JSON a comma comes before each further item, and a bracket opens each that has parts. */
export function sizeOfJson(types: readonly HiveType[]): SizeOfText {
  const [ofLines, itemSize] = [sizeOfLines(types), sizeOfItem(types)];
  if (itemSize === 0) return ofLines;
  return (text) => ofLines(text) + countOf(",", text) * SIZES.reference + countOf("[", text) * itemSize;
}
