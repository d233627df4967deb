// An interval is not a value here: it is only ever added to a date or taken from one.

import { semanticError } from "../../values/errors.js";
import { epochNs, plusMonths, SECOND_NS, timestampAtNs } from "../../values/scalars/calendar.js";
import { decimalType } from "../../values/scalars/decimal.js";
import { DATE, INT, isTemporal, TIMESTAMP, typeName } from "../../values/type-name.js";
import type { IntervalUnit } from "../ast/query.js";
import { type Compiled, coerce, mapPair } from "./compiled.js";

const UNIT_SECONDS = { day: 86_400n, hour: 3600n, minute: 60n };

/** As in Hive, a DATE plus years or months is a DATE. With any other unit the result is a TIMESTAMP. */
export function addInterval(operand: Compiled, amount: Compiled, unit: IntervalUnit, sign: 1 | -1): Compiled {
  if (!isTemporal(operand.type) && operand.type.kind !== "void") {
    throw semanticError(
      10014,
      `Wrong arguments: No matching method for + or - with (${typeName(operand.type)}, interval)`,
    );
  }
  if (unit === "year" || unit === "month") {
    const type = operand.type.kind === "date" ? DATE : TIMESTAMP;
    const months = sign * (unit === "year" ? 12 : 1);
    return mapPair<string, number>(coerce(operand, type), coerce(amount, INT), type, (value, n) =>
      plusMonths(value, n * months),
    );
  }
  const count = coerce(amount, unit === "second" ? decimalType(38, 9) : INT);
  const stepNs = BigInt(sign) * (unit === "second" ? 1n : UNIT_SECONDS[unit] * SECOND_NS);
  return mapPair<string, number | bigint>(coerce(operand, TIMESTAMP), count, TIMESTAMP, (value, n) =>
    timestampAtNs(epochNs(value) + BigInt(n) * stepNs),
  );
}
