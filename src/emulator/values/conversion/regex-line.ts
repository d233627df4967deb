// One line of a text table, as RegexSerDe reads it: a column for each group.
import { HiveException } from "../errors.js";
import { JavaRegex } from "../regex/java-regex.js";
import { isIntegral } from "../type-name.js";
import type { HiveType, Value } from "../types.js";
import type { LineCodec, TextParser } from "./text.js";

/** Hive uses Java's own parsers here, which take no fraction for an integer and any word for `false`. */
function parseGroup(text: string | undefined, type: HiveType, parse: TextParser): Value {
  if (text === undefined || (isIntegral(type) && text.includes("."))) return null;
  return type.kind === "boolean" ? text.toLowerCase() === "true" : parse(text, type);
}

export function regexCodec(
  types: readonly HiveType[],
  properties: Readonly<Record<string, string>>,
  parse: TextParser,
): LineCodec {
  const pattern = properties["input.regex"] ?? "";
  const ignoresCase = properties["input.regex.case.insensitive"]?.toLowerCase() === "true";
  const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
  // The empty alternative gives a line that does not match a row of NULL.
  const regex =
    JavaRegex.compile(pattern) && JavaRegex.compile(`(?s${flags})^(?:${pattern.slice(prefix.length)})$|`, ignoresCase);
  return {
    spelling: { nullLength: 0, padsChars: false, namesFields: false, escapedLength: () => 0 },
    encode: () => {
      throw new HiveException("Regex SerDe doesn't support the serialize() method");
    },
    decode: (line) => {
      if (!regex) throw new HiveException(`java.util.regex.PatternSyntaxException: ${pattern}`);
      const groups = regex.find(line)?.groups.slice(1);
      if (groups?.length !== types.length)
        throw new HiveException("Number of matching groups doesn't match the number of columns");
      return { row: types.map((type, i) => parseGroup(groups[i], type, parse)) };
    },
  };
}
