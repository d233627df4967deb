// `int(x)` is `CAST(x AS INT)`. SHOW FUNCTIONS leaves these out.
import type { SimpleTypeName } from "../../values/types.js";
import { type Call, type FunctionTable, onlyArgument } from "./call.js";
import { coerce } from "./compiled.js";

const KINDS = "boolean tinyint smallint int bigint float double string binary date timestamp".split(" ");

export const CAST_FUNCTIONS: FunctionTable = Object.fromEntries(
  KINDS.map((kind) => [kind, (call: Call) => coerce(onlyArgument(call), { kind: kind as SimpleTypeName })]),
);
