// What a version makes of text that names a day or a time that does not exist, such as 30 February.

import { converter } from "./cast.js";
import { parseStrictField, parseStrictValue, strictConverter, unlessRolledOver } from "./strict-calendar.js";
import { parseText, type TextParser } from "./text.js";

export type CalendarName = "lenient" | "strict";

interface Calendar {
  /** Reads a field of a text file. */
  readonly parseField: TextParser;
  /** Reads a value of a binary file, or one that the metastore keeps as text. */
  readonly parseValue: TextParser;
  readonly converter: typeof converter;
  /** Whether a DATE or TIMESTAMP literal may have this text, which is well formed. */
  takesLiteral(text: string): boolean;
}

export const CALENDARS: Record<CalendarName, Calendar> = {
  lenient: { parseField: parseText, parseValue: parseText, converter, takesLiteral: () => true },
  strict: {
    parseField: parseStrictField,
    parseValue: parseStrictValue,
    converter: strictConverter,
    takesLiteral: (text) => unlessRolledOver(text) !== null,
  },
};
