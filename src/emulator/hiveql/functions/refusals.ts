// Which error a bad call gives. That depends on how Hive's class for the function happens to be written.

import { words } from "../../../collections/words.js";
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { isText, typeName } from "../../values/type-name.js";
import {
  ArgumentError,
  type Call,
  EvaluationError,
  type ScalarFunction,
  uncheckedError,
  wrongArguments,
  wrongType,
} from "./call.js";
import { type Compiled, constant, NO_ROW } from "./compiled.js";

/** Old-style UDFs, whose `evaluate` Hive finds by reflection. Whatever goes wrong is "Wrong arguments". */
const REFLECTED = words(`& ^ | ~ acos ascii asin atan base64 bin chr conv cos crc32 dayofweek degrees div e exp
  find_in_set floor_day floor_hour floor_minute floor_month floor_quarter floor_second floor_week floor_year
  get_json_object hex like ln log log10 log2 md5 parse_url pi radians rand regexp_extract regexp_replace repeat replace
  reverse sha sha1 shiftleft shiftright shiftrightunsigned sign sin space sqrt substr substring tan unbase64 unhex uuid
  weekofyear`);

/** These functions also say "Wrong arguments" where others have a code for a wrong type or a wrong count. */
const SAY_WRONG_ARGUMENTS = {
  type: words(`abs char_length character_length concat date_add date_sub from_unixtime lcase length lower ltrim
    octet_length rtrim str_to_map to_date to_unix_timestamp trim trunc ucase unix_timestamp upper`),
  count: words("array_contains ceil ceiling field floor lpad ltrim mod pmod pow power rpad rtrim trim trunc"),
};

/** These functions do not convert their first argument to text, and refuse even a bare NULL. */
const TEXT_ONLY = words("initcap ltrim regexp rlike rtrim soundex str_to_map substring_index trim");
const TEXT_OR_BINARY_ONLY = words("char_length character_length length octet_length");

function checkText(call: Call): void {
  const type = call.args[0]?.type;
  if (!type || isText(type)) return;
  if (TEXT_ONLY.has(call.name) || (TEXT_OR_BINARY_ONLY.has(call.name) && type.kind !== "binary")) {
    throw wrongType(call, `${call.name} only takes STRING/CHAR/VARCHAR types, got ${typeName(type).toUpperCase()}`);
  }
}

function bind(implementation: ScalarFunction, call: Call): Compiled {
  try {
    checkText(call);
    return implementation(call);
  } catch (error) {
    if (!(error instanceof ArgumentError) || error.fault === "arguments") throw error;
    if (!REFLECTED.has(call.name))
      throw SAY_WRONG_ARGUMENTS[error.fault].has(call.name) ? wrongArguments(call, error.detail) : error;
    throw wrongArguments(call);
  }
}

/** Hive evaluates a call with constant arguments while it compiles, so a failure there is a compile error. */
function fold(result: Compiled, call: Call): Compiled {
  try {
    return constant(result.evaluate(NO_ROW), result.type);
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    const { reason } = error;
    const isUnchecked = reason.startsWith("java.") && !REFLECTED.has(call.name);
    throw isUnchecked ? uncheckedError(reason) : wrongArguments(call, reason);
  }
}

/** Makes a function give a constant where all its arguments are constants. */
export function folding(implementation: ScalarFunction): ScalarFunction {
  return (call) => {
    const result = implementation(call);
    return call.args.every((arg) => arg.isConstant) ? fold(result, call) : result;
  };
}

export function scalarCall(implementation: ScalarFunction, isVolatile: boolean): ScalarFunction {
  const bound: ScalarFunction = (call) => bind(implementation, call);
  return isVolatile ? bound : folding(bound);
}

/** Hive reports a bad call of an aggregate, window or table function without an error code. */
export function uncodedCall<T>(implementation: (call: Call) => T): (call: Call) => T {
  return (call) => {
    try {
      return implementation(call);
    } catch (error) {
      throw error instanceof ArgumentError ? semanticError(GENERIC_ERROR, error.detail) : error;
    }
  };
}
