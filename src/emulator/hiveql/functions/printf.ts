// printf, with the common part of java.util.Formatter: %s, %d, %x and %f, with width, precision and the
// flags `-`, `0`, `+` and `,`.

import { replaceEach } from "../../../collections/text-builder.js";
import { toText } from "../../values/conversion/text.js";
import { UnsupportedError } from "../../values/errors.js";
import { checkLength } from "../../values/limits.js";
import { formatDecimal, parseDecimal, rescale } from "../../values/scalars/decimal.js";
import { bitsOf } from "../../values/scalars/integer.js";
import { isIntegral, isNumeric, isPrimitive, STRING, typeName } from "../../values/type-name.js";
import type { HiveType, Value } from "../../values/types.js";
import { argumentAs, type Call, type FunctionTable, runtimeError, wrongArguments } from "./call.js";
import type { Compiled } from "./compiled.js";
import { formatNumber, groupThousands } from "./format-number.js";

const SPECIFIER = /%([-0+,]*)(\d{0,4})(?:\.(\d{1,2}))?(.?)/gs;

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
      const expand = ([specifier, flags = "", width, precision, conversion = ""]: RegExpExecArray): string => {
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
      const text = format.evaluate(row) as string | null;
      return text === null ? null : replaceEach(text, SPECIFIER, expand);
    },
  };
}

export const FORMAT_FUNCTIONS: FunctionTable = { printf, format_number: formatNumber };
