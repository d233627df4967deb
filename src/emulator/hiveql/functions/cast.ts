import { converter } from "../../values/conversion/cast.js";
import { hive1Converter } from "../../values/conversion/hive-1-cast.js";
import { strictConverter } from "../../values/conversion/strict-calendar.js";
import { placelessError } from "../../values/errors.js";
import { isFloating, isIntegral, isNumeric, isTemporal } from "../../values/type-name.js";
import { type HiveType, SIMPLE_KINDS } from "../../values/types.js";
import type { BuiltinsName } from "../../versions/profile.js";
import type { QueryEnvironment } from "../query/plan.js";
import { type Call, type FunctionTable, onlyArgument } from "./call.js";
import { type Compiled, coerce } from "./compiled.js";

const CONVERTERS: Record<BuiltinsName, typeof converter> = {
  "hive-1.2": hive1Converter,
  "hive-3.1": converter,
  "hive-4.0": strictConverter,
};

/** What `hive.strict.timestamp.conversion` forbids. */
function assertNoTimestampAsNumber(from: HiveType, to: HiveType): void {
  const prohibit = (cast: string): never => {
    throw placelessError(`Wrong arguments: Casting ${cast} is prohibited (hive.strict.timestamp.conversion)`);
  };
  if (isNumeric(from) && to.kind === "timestamp") prohibit("NUMERIC types to TIMESTAMP");
  if (isTemporal(from) && (isIntegral(to) || isFloating(to) || to.kind === "boolean"))
    prohibit("DATE/TIMESTAMP types to NUMERIC");
}

export function converterIn({ builtins, forbidsTimestampAsNumber }: QueryEnvironment): typeof converter {
  return (from, to) => {
    if (forbidsTimestampAsNumber) assertNoTimestampAsNumber(from, to);
    return CONVERTERS[builtins](from, to);
  };
}

export function cast(environment: QueryEnvironment, operand: Compiled, type: HiveType): Compiled {
  return coerce(operand, type, converterIn(environment));
}

/** `int(x)` is `CAST(x AS INT)`. SHOW FUNCTIONS leaves these out. */
export const CAST_FUNCTIONS: FunctionTable = Object.fromEntries(
  SIMPLE_KINDS.filter((kind) => kind !== "void").map((kind) => [
    kind,
    (call: Call) => cast(call.environment, onlyArgument(call), { kind }),
  ]),
);
