// What a built-in function is given when a query is planned, and the helpers that define one.

import { findConverter } from "../../values/conversion/cast.js";
import { executionError, GENERIC_ERROR, HiveError, semanticError } from "../../values/errors.js";
import { checkLength } from "../../values/limits.js";
import { bitsOf } from "../../values/scalars/integer.js";
import { isIntegral, isNumeric, isPrimitive, isText, typeName } from "../../values/type-name.js";
import type { HiveType, Value } from "../../values/types.js";
import { place } from "../ast/positions.js";
import type { Position } from "../ast/query.js";
import type { QueryEnvironment } from "../query/plan.js";
import { type Compiled, coerce, evaluateAll, NO_ROW } from "./compiled.js";

export interface Call {
  readonly name: string;
  readonly args: readonly Compiled[];
  readonly environment: QueryEnvironment;
  readonly at?: Position;
  readonly isWindowed?: boolean;
}

export type ScalarFunction = (call: Call) => Compiled;

export type FunctionTable<F = ScalarFunction> = Readonly<Record<string, F>>;

const FAULTS = {
  arguments: { code: 10014, label: "Wrong arguments", sqlState: "42000" },
  count: { code: 10015, label: "Arguments length mismatch", sqlState: "21000" },
  type: { code: 10016, label: "Argument type mismatch", sqlState: "42000" },
};

/** A call that a function refuses. refusals.ts may give it another code. */
export class ArgumentError extends HiveError {
  constructor(
    call: Call,
    readonly fault: keyof typeof FAULTS,
    readonly detail: string,
  ) {
    const { code, label, sqlState } = FAULTS[fault];
    super(code, semanticError(code, `${place(call.at)}${label} '${call.name}': ${detail}`).message, sqlState);
  }
}

export function wrongArguments(call: Call, detail?: string): HiveError {
  const types = call.args.map((arg) => typeName(arg.type)).join(", ");
  return new ArgumentError(call, "arguments", detail ?? `No matching method for ${call.name} with (${types})`);
}

export function wrongType(call: Call, detail: string): HiveError {
  return new ArgumentError(call, "type", detail);
}

export function wrongCount(call: Call, expected: string): HiveError {
  return new ArgumentError(call, "count", `${call.name} requires ${expected} argument(s), got ${call.args.length}`);
}

/** A Java exception that escapes Hive's compiler. `reason` starts with its class. */
export function uncheckedError(reason: string): HiveError {
  return new HiveError(GENERIC_ERROR, `FAILED: ${reason.replace(/^(?:\w+\.)*(\w+):/, "$1")}`);
}

/** A function that fails on one of the values that it is given. */
export class EvaluationError extends HiveError {
  constructor(readonly reason: string) {
    const { code, message, sqlState } = executionError("query", 2, reason);
    super(code, message, sqlState);
  }
}

export function runtimeError(reason: string): HiveError {
  return new EvaluationError(reason);
}

export function checkCount(call: Call, least: number, most: number = least): void {
  if (call.args.length >= least && call.args.length <= most) return;
  if (most === Infinity) throw wrongCount(call, `at least ${least}`);
  throw wrongCount(call, least === most ? `${least}` : `${least}..${most}`);
}

export function argument(call: Call, index: number): Compiled {
  const arg = call.args[index];
  if (!arg) throw wrongCount(call, `at least ${index + 1}`);
  return arg;
}

export function onlyArgument(call: Call): Compiled {
  checkCount(call, 1);
  return argument(call, 0);
}

export function argumentPair(call: Call): [Compiled, Compiled] {
  checkCount(call, 2);
  return [argument(call, 0), argument(call, 1)];
}

function accepts(parameter: HiveType, given: HiveType): boolean {
  if (given.kind === "void") return true;
  if (isIntegral(parameter)) return isIntegral(given) && bitsOf(given) <= bitsOf(parameter);
  if (isNumeric(parameter)) return isNumeric(given) || isText(given);
  if (parameter.kind === "boolean") return given.kind === "boolean";
  if (parameter.kind === "timestamp" && isNumeric(given)) return false;
  return isPrimitive(given) === isPrimitive(parameter) && findConverter(given, parameter) !== undefined;
}

/** An argument, implicitly converted. */
export function argumentAs(call: Call, index: number, type: HiveType): Compiled {
  const arg = argument(call, index);
  if (accepts(type, arg.type)) return coerce(arg, type);
  throw wrongType(call, `argument ${index + 1} must be ${typeName(type)}, got ${typeName(arg.type)}`);
}

export function constantArgument(call: Call, index: number, type: HiveType): Value {
  const arg = argumentAs(call, index, type);
  if (!arg.isConstant) throw wrongType(call, `argument ${index + 1} must be a constant`);
  return arg.evaluate(NO_ROW);
}

/** A function of fixed parameter types that is NULL if any argument is. The first `required` must be given. */
export function strict(
  parameters: readonly HiveType[],
  type: HiveType,
  apply: (...values: never[]) => Value,
  required: number = parameters.length,
): ScalarFunction {
  return (call) => {
    checkCount(call, required, parameters.length);
    const args = parameters.slice(0, call.args.length).map((parameter, i) => argumentAs(call, i, parameter));
    return {
      type,
      evaluate: (row) => {
        const values = evaluateAll(args, row);
        const value = values.includes(null) ? null : apply(...(values as never[]));
        // The length is checked here because nested calls, of hex() say, can double a string each time.
        if (typeof value === "string") checkLength(value.length);
        return value;
      },
    };
  };
}
