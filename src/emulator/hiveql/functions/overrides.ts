// Another version's functions are written as overrides of Hive 3's.
import type { Call, FunctionTable, ScalarFunction } from "./call.js";
import type { Compiled } from "./compiled.js";
import { folding } from "./refusals.js";
import { scalarFunctions } from "./registry.js";

export type Override = (call: Call, ofHive3: ScalarFunction) => Compiled;

/** The call with its first `count` arguments changed. */
export function withArguments(call: Call, count: number, change: (arg: Compiled) => Compiled): Call {
  return { ...call, args: call.args.map((arg, index) => (index < count ? change(arg) : arg)) };
}

export function overriddenScalars(overrides: FunctionTable<Override>): ReadonlyMap<string, ScalarFunction> {
  return new Map(
    Object.entries(overrides).map(([name, override]) => {
      const ofHive3 = scalarFunctions.get(name) as ScalarFunction;
      return [name, folding((call) => override(call, ofHive3))];
    }),
  );
}
