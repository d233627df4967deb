// format_number, and printf with the common part of java.util.Formatter: %s, %d, %x and %f,
// with width, precision and the flags `-`, `0`, `+` and `,`.

import { toText } from "../../values/conversion/text.js";
import { UnsupportedError } from "../../values/errors.js";
import { checkLength } from "../../values/limits.js";
import {
  absolute,
  divideHalfEven,
  formatDecimal,
  parseDecimal,
  rescale,
  roundDigits,
} from "../../values/scalars/decimal.js";
import { bitsOf } from "../../values/scalars/integer.js";
import { INT, isIntegral, isNumeric, isPrimitive, isText, STRING, typeName } from "../../values/type-name.js";
import type { HiveType, Value } from "../../values/types.js";
import {
  argumentAs,
  argumentPair,
  type Call,
  type FunctionTable,
  runtimeError,
  wrongArguments,
  wrongType,
} from "./call.js";
import { type Compiled, mapPair } from "./compiled.js";

const SPECIFIER = /%([-0+,]*)(\d{0,4})(?:\.(\d{1,2}))?(.?)/gs;

function groupThousands(text: string): string {
  return text.replace(/\d+/, (whole) => {
    const first = whole.length % 3 || 3;
    return whole.slice(0, first) + whole.slice(first).replace(/\d{3}/g, ",$&");
  });
}

function convert(conversion: string, precision: number | undefined, value: Value, type: HiveType): string {
  if (value === null) return "null";
  const text = toText(value, type);
  if (conversion === "s") return text.slice(0, precision);
  if (conversion === "d" && isIntegral(type)) return text;
  if (conversion === "x" && isIntegral(type)) return BigInt.asUintN(bitsOf(type), BigInt(text)).toString(16);
  if (conversion !== "f" || !isNumeric(type) || isIntegral(type)) {
    throw runtimeError(`java.util.IllegalFormatConversionException: ${conversion} != ${typeName(type)}`);
  }
  const decimal = parseDecimal(text);
  const places = precision ?? 6;
  return decimal ? formatDecimal(rescale(decimal.digits, decimal.scale, places), places) : text;
}

function justify(text: string, flags: string, width: number): string {
  const grouped = flags.includes(",") ? groupThousands(text) : text;
  const signed = flags.includes("+") && !text.startsWith("-") ? `+${grouped}` : grouped;
  if (flags.includes("-")) return signed.padEnd(width);
  if (!flags.includes("0")) return signed.padStart(width);
  return signed.replace(/^[+-]?/, (sign) => sign + "0".repeat(Math.max(0, width - signed.length)));
}

function printf(call: Call): Compiled {
  const format = argumentAs(call, 0, STRING);
  if (!call.args.every((arg) => isPrimitive(arg.type))) throw wrongArguments(call);
  return {
    type: STRING,
    evaluate: (row) => {
      let next = 1;
      let length = 0;
      const expand = (
        specifier: string,
        flags: string,
        width: string,
        precision: string | undefined,
        conversion: string,
      ): string => {
        if (conversion === "%" || conversion === "n") return conversion === "n" ? "\n" : "%";
        if (!/[sdxf]/.test(conversion)) throw new UnsupportedError(`${specifier} in printf`);
        const arg = call.args[next++];
        if (!arg) throw runtimeError(`java.util.MissingFormatArgumentException: Format specifier '${specifier}'`);
        const places = precision === undefined ? undefined : Number(precision);
        const text = justify(convert(conversion, places, arg.evaluate(row), arg.type), flags, Number(width));
        length += text.length;
        checkLength(length);
        return text;
      };
      return (format.evaluate(row) as string | null)?.replace(SPECIFIER, expand) ?? null;
    },
  };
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

function formatNumber(call: Call): Compiled {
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

export const PRINTF_FUNCTIONS: FunctionTable = { printf, format_number: formatNumber };
