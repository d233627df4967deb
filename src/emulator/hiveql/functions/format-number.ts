// format_number, with the common part of java.text.DecimalFormat.

import { replaceEach } from "../../../collections/text-builder.js";
import { toText } from "../../values/conversion/text.js";
import { UnsupportedError } from "../../values/errors.js";
import {
  absolute,
  divideHalfEven,
  formatDecimal,
  parseDecimal,
  rescale,
  roundDigits,
} from "../../values/scalars/decimal.js";
import { INT, isNumeric, isText, STRING, typeName } from "../../values/type-name.js";
import type { HiveType, Value } from "../../values/types.js";
import { argumentAs, argumentPair, type Call, runtimeError, wrongType } from "./call.js";
import { type Compiled, mapPair } from "./compiled.js";

export function groupThousands(text: string): string {
  return text.replace(/\d+/, (whole) => {
    const first = whole.length % 3 || 3;
    return whole.slice(0, first) + replaceEach(whole.slice(first), /\d{3}/g, ([digits]) => `,${digits}`);
  });
}

/** More decimal places than any DOUBLE needs. */
const MAX_PLACES = 400;

interface NumberLayout {
  readonly isGrouped: boolean;
  readonly wholeDigits: number;
  /** The fewest and the most digits after the point. */
  readonly least: number;
  readonly most: number;
}

/** The patterns of java.text.DecimalFormat that have only digits, groups of three and a point. */
function layoutOf(pattern: string): NumberLayout {
  const isPlain = pattern.length <= MAX_PLACES && /^(?:[#,0]*,[#0]{3}|[#0]+)(?:\.[#0]+)?$/.test(pattern);
  const match = isPlain ? /^#*(0*)(?:\.(0*)(#*))?$/.exec(pattern.replaceAll(",", "")) : null;
  if (!match) throw new UnsupportedError(`the pattern ${pattern} in format_number`);
  const [, whole = "", required = "", optional = ""] = match;
  return {
    isGrouped: pattern.includes(","),
    // Java reads `#.##` as `0.##`.
    wholeDigits: whole.length || Number(required === ""),
    least: required.length,
    most: required.length + optional.length,
  };
}

/** As in DecimalFormat, a double is rounded from its exact binary value, and a rounded zero keeps its sign. */
function decimalFormat(value: Value, type: HiveType, { isGrouped, wholeDigits, least, most }: NumberLayout): string {
  const text = typeof value === "number" ? value.toFixed(100) : toText(value, type);
  const decimal = parseDecimal(text);
  if (!decimal) return text;
  const { digits, scale } = decimal;
  const rounded = rescale(roundDigits(absolute(digits), scale, most, divideHalfEven), scale, most);
  const [whole = "", places = ""] = formatDecimal(rounded, most).split(".");
  const fraction = places.replace(/0+$/, "").padEnd(least, "0");
  const unsigned = whole.replace(/^0/, "").padStart(wholeDigits, "0");
  return (digits < 0n ? "-" : "") + (isGrouped ? groupThousands(unsigned) : unsigned) + (fraction && `.${fraction}`);
}

export function formatNumber(call: Call): Compiled {
  const [operand, format] = argumentPair(call);
  if (!isNumeric(operand.type) && operand.type.kind !== "void") {
    throw wrongType(call, `Argument 1 of function FORMAT_NUMBER must be a number, not ${typeName(operand.type)}`);
  }
  if (isText(format.type)) {
    return mapPair<Value, string>(operand, format, STRING, (value, pattern) =>
      decimalFormat(value, operand.type, layoutOf(pattern)),
    );
  }
  return mapPair<Value, number>(operand, argumentAs(call, 1, INT), STRING, (value, places) => {
    if (places < 0 || places > MAX_PLACES) {
      throw runtimeError(`Argument 2 of function FORMAT_NUMBER must be 0..${MAX_PLACES}, but "${places}" was found`);
    }
    return decimalFormat(value, operand.type, { isGrouped: true, wholeDigits: 1, least: places, most: places });
  });
}
