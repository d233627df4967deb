// The functions that differ in Hive 4, each as an override of Hive 3's.

import { words } from "../../../collections/words.js";
import { unlessRolledOver } from "../../values/conversion/strict-calendar.js";
import { UnsupportedError } from "../../values/errors.js";
import { epochMs, parseFullTimestamp } from "../../values/scalars/calendar.js";
import { BIGINT, isTemporal, isText, STRING } from "../../values/type-name.js";
import type { Value } from "../../values/types.js";
import { type ScalarFunction, strict } from "./call.js";
import { type Compiled, mapValue } from "./compiled.js";
import { unixSeconds } from "./date.js";
import { checkPatternSize, formatWithPattern, parseWithPattern } from "./date-pattern.js";
import { type Override, overriddenScalars, withArguments } from "./overrides.js";
import { scalarFunctions } from "./registry.js";

const NEW_FUNCTIONS = words(`approx_distinct array_distinct array_except array_intersect array_join array_max array_min
  array_remove array_slice array_union buildversion cast_format compute_bit_vector_fm compute_bit_vector_hll cosh
  current_catalog current_schema deserialize get_sql_schema is_not_distinct_from json_read mid ndv_compute_bit_vector
  percentile_cont percentile_disc position quote sinh split_map_privs tanh toarray tomap tostruct typeof
  validate_acid_sort_order`);

/** With them come the families of geometry, of sketches and of Iceberg. */
export function isNewInHive4(name: string): boolean {
  return NEW_FUNCTIONS.has(name) || /^(st|ds|iceberg)_/.test(name);
}

function realDay(text: Compiled): Compiled {
  return { ...mapValue(text, text.type, unlessRolledOver), isConstant: text.isConstant };
}

/** The first `count` arguments are dates. */
function readsDates(count: number): Override {
  return (call, ofHive3) => ofHive3(withArguments(call, count, (arg) => (isText(arg.type) ? realDay(arg) : arg)));
}

/** The fields that DateTimeFormatter writes as SimpleDateFormat did. */
const SHARED_FIELD = /^(y{1,4}|M{1,4}|E{1,4}|D|a|SSS|([dHhKkms])\2?)$/;

/** Gives the pattern's fields, or refuses a pattern that means something else in Hive 4. */
function sharedFields(pattern: string): string[] {
  checkPatternSize(pattern);
  const fields = pattern.replace(/'[^']*'/g, " ").match(/([a-zA-Z])\1*|[[\]{}#']/g) ?? [];
  const odd = fields.find((field) => !SHARED_FIELD.test(field));
  if (odd) throw new UnsupportedError(`${odd} in a date pattern on Hive 4`);
  return fields;
}

const writesPattern: Override = (call, ofHive3) => {
  const [moment, pattern, ...others] = call.args;
  if (!moment || !pattern || !isText(pattern.type)) return ofHive3(call);
  const checked = mapValue<string>(pattern, pattern.type, (text) => sharedFields(text) && text);
  return ofHive3({ ...call, args: [moment, checked, ...others] });
};

/** DateTimeFormatter is not lenient. Text that the pattern would not have written is refused, unless it is no date at all. */
function parseExactly(text: string, pattern: string, nowMs: number): number | null {
  const fields = sharedFields(pattern).join(" ");
  const ms = parseWithPattern(text, pattern, nowMs);
  if (ms === null) return null;
  const isWhole = [/yyyy/, /M/, /d/].every((field) => field.test(fields)) && /h/.test(fields) === /a/.test(fields);
  if (isWhole && formatWithPattern(ms, pattern)?.toLowerCase() === text.toLowerCase()) return ms;
  throw new UnsupportedError(`reading '${text}' by the pattern '${pattern}' on Hive 4`);
}

/** Without a pattern, `unix_timestamp` reads a timestamp or a bare date. */
function parsePlainly(text: string): number | null {
  const real = unlessRolledOver(text);
  const timestamp = real && (parseFullTimestamp(real) ?? parseFullTimestamp(`${real.trim()} 00:00:00`));
  return timestamp ? epochMs(timestamp) : null;
}

const unixTimestamp: Override = (call, ofHive3) => {
  if (!call.args[0] || !isText(call.args[0].type)) return ofHive3(call);
  const parse = (text: string, pattern?: string): Value =>
    unixSeconds(pattern === undefined ? parsePlainly(text) : parseExactly(text, pattern, call.environment.nowMs));
  return strict([STRING, STRING], BIGINT, parse, 1)(call);
};

const trimsSpaces: Override = (call, ofHive3) => {
  if (call.args.length === 2) throw new UnsupportedError(`${call.name} with the characters to remove`);
  return ofHive3(call);
};

const OF_ONE_DATE = words(`to_date year quarter month day dayofmonth dayofweek weekofyear hour minute second date_add
  date_sub add_months last_day next_day trunc from_utc_timestamp to_utc_timestamp`);

export const HIVE_4_SCALARS = overriddenScalars({
  ...Object.fromEntries([...OF_ONE_DATE].map((name) => [name, readsDates(1)])),
  in: (call, ofHive3) => readsDates(call.args.some(({ type }) => isTemporal(type)) ? Infinity : 0)(call, ofHive3),
  datediff: readsDates(2),
  months_between: readsDates(2),
  date_format: (call, ofHive3) => readsDates(1)(call, (read) => writesPattern(read, ofHive3)),
  from_unixtime: writesPattern,
  unix_timestamp: unixTimestamp,
  to_unix_timestamp: unixTimestamp,
  nvl: (call) => (scalarFunctions.get("coalesce") as ScalarFunction)(call),
  trim: trimsSpaces,
  ltrim: trimsSpaces,
  rtrim: trimsSpaces,
});
