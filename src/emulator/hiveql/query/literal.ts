import { CALENDARS, type CalendarName } from "../../values/conversion/calendars.js";
import { parseText } from "../../values/conversion/text.js";
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { parseFullTimestamp } from "../../values/scalars/calendar.js";
import { absolute, decimalType, MAX_PRECISION, normalizeDecimal, parseDecimal } from "../../values/scalars/decimal.js";
import { BIGINT, DOUBLE, INT } from "../../values/type-name.js";
import type { HiveType } from "../../values/types.js";
import { type Compiled, constant } from "../functions/compiled.js";

const SUFFIX_TYPES: Readonly<Record<string, HiveType>> = {
  Y: { kind: "tinyint" },
  S: { kind: "smallint" },
  L: BIGINT,
  D: DOUBLE,
};

function typed(text: string, type: HiveType): Compiled | undefined {
  const value = parseText(text, type);
  return value === null ? undefined : constant(value, type);
}

/** Trailing zeros do not count, so 1.50 is a DECIMAL(2,1). */
function decimalLiteral(text: string): Compiled | undefined {
  const parsed = parseDecimal(text);
  if (!parsed) return undefined;
  const { digits, scale } = normalizeDecimal(parsed.digits, parsed.scale);
  const precision = Math.max(String(absolute(digits)).length, scale);
  const keptScale = Math.min(scale, MAX_PRECISION - (precision - scale));
  return keptScale < 0 ? undefined : typed(text, decimalType(precision, keptScale));
}

function parseNumber(text: string, fractions: "decimal" | "double"): Compiled | undefined {
  if (/^-?\d{1,9}$/.test(text)) return constant(Number(text) | 0, INT);
  if (text.endsWith("BD")) return decimalLiteral(text.slice(0, -2));
  const suffixType = SUFFIX_TYPES[text.slice(-1)];
  if (suffixType) return typed(text.slice(0, -1), suffixType);
  if (text.includes("E")) return typed(text, DOUBLE);
  const whole = text.includes(".") ? undefined : (typed(text, INT) ?? typed(text, BIGINT));
  return whole ?? (fractions === "decimal" ? decimalLiteral(text) : undefined) ?? typed(text, DOUBLE);
}

export function numberLiteral(text: string, fractions: "decimal" | "double"): Compiled {
  const literal = parseNumber(text.toUpperCase(), fractions);
  if (!literal) throw semanticError(10029, `Invalid numerical constant '${text}'`);
  return literal;
}

export function temporalLiteral(kind: "date" | "timestamp", text: string, calendar: CalendarName): Compiled {
  const value = kind === "date" ? parseText(text, { kind }) : parseFullTimestamp(text);
  if (value === null || !CALENDARS[calendar].takesLiteral(text))
    throw semanticError(GENERIC_ERROR, `Unable to convert time literal '${text}' to time value.`);
  return constant(value, { kind });
}
