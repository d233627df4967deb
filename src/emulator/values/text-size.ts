// The heap that the text of values will take. It is told from the values, since padding, escapes, field names and the
// word for NULL can make the text hundreds of times as large.
import { sum } from "../../collections/sum.js";
import { entriesOf, fieldOf, memberOf } from "./complex.js";
import { SIZES } from "./sizes.js";
import type { HiveType, Row, Value } from "./types.js";

/** What decides the length of a value's text in one format. */
export interface Spelling {
  readonly nullLength: number;
  readonly padsChars: boolean;
  readonly namesFields: boolean;
  escapedLength(text: string): number;
}

/** The usual length of a number or a boolean. */
const NUMBER_LENGTH = 6;

/** JSON writes most control characters as `\u0001`, and so do reports. */
const CONTROL = /\p{Cc}/gu;

export function jsonLength(text: string): number {
  let { length } = text;
  while (CONTROL.test(text)) length += 5;
  return length;
}

/** For a format that may put an escape before any character. */
export function doubledLength(text: string): number {
  return 2 * text.length;
}

/** Each part is followed by a separator. */
function lengthOf(value: Value, type: HiveType, spelling: Spelling): number {
  if (value === null) return spelling.nullLength;
  switch (type.kind) {
    case "array":
      return sum(value as Row, (item) => 1 + lengthOf(item, type.element, spelling));
    case "map":
      return sum(
        entriesOf(value),
        ([key, item]) => 2 + lengthOf(key, type.key, spelling) + lengthOf(item, type.value, spelling),
      );
    case "struct":
      return type.fields.reduce(
        (length, field, i) =>
          length +
          1 +
          (spelling.namesFields ? field.name.length : 0) +
          lengthOf(fieldOf(value, i), field.type, spelling),
        0,
      );
    case "uniontype": {
      const member = memberOf(value, type.members);
      return 2 + lengthOf(member.value, member.type, spelling);
    }
    case "char":
      return Math.max(spelling.escapedLength(value as string), spelling.padsChars ? type.length : 0);
    case "decimal":
      return NUMBER_LENGTH + type.scale;
    default:
      return typeof value === "string" ? spelling.escapedLength(value) : NUMBER_LENGTH;
  }
}

export function sizeOfText(value: Value, type: HiveType, spelling: Spelling): number {
  return lengthOf(value, type, spelling) * SIZES.builtCharacter;
}
