// Type-checks an expression once and turns it into a closure.

import { GENERIC_ERROR, placelessError, semanticError, UnsupportedError } from "../../values/errors.js";
import { BOOLEAN, STRING, VOID } from "../../values/type-name.js";
import { binary, referenceTo } from "../ast/build.js";
import { place } from "../ast/positions.js";
import type { CallExpression, CaseExpression, Expression, Position } from "../ast/query.js";
import { operandsOf } from "../ast/walk.js";
import { BUILTINS, type Builtins } from "../functions/builtins.js";
import { ArgumentError, type Call } from "../functions/call.js";
import { cast } from "../functions/cast.js";
import { selectField } from "../functions/collection.js";
import { type Compiled, coerce, constant, evaluateAll, NO_ROW } from "../functions/compiled.js";
import { addInterval } from "../functions/interval.js";
import {
  aggregateFunctions,
  analyticFunctions,
  scalarFunctions,
  tableFunctions,
  unsupportedFunctions,
  volatileFunctions,
} from "../functions/registry.js";
import { borrowing } from "./borrowing.js";
import {
  type ColumnScope,
  findField,
  hasTable,
  referenceOf,
  resolveColumn,
  starFields,
  unknownColumn,
} from "./column-scope.js";
import { numberLiteral, temporalLiteral } from "./literal.js";
import type { Macro } from "./plan.js";
import { compileExists, compileInQuery, compileScalarQuery, type ResolveOuter } from "./subquery.js";

const UNARY_FUNCTIONS = { not: "not", "-": "negative", "+": "positive", "~": "~" };

export function compile(expression: Expression, scope: ColumnScope): Compiled {
  const substituted = scope.substitute?.(expression, scope);
  if (substituted) return substituted;
  switch (expression.kind) {
    case "null":
      return constant(null, VOID);
    case "boolean":
      return constant(expression.value, BOOLEAN);
    case "string":
      return constant(expression.value, STRING);
    case "number":
      return numberLiteral(expression.text, builtinsIn(scope).fractions);
    case "date":
    case "timestamp":
      return temporalLiteral(expression.kind, expression.text, scope.planning.environment.capabilities.calendar);
    case "interval":
      throw new UnsupportedError("interval values, except added to or taken from a date or timestamp");
    case "name":
      return resolveColumn(scope, expression) ?? fail(unknownColumn(scope, expression));
    case "field":
      return compileField(expression, scope);
    case "index":
      return apply("index", [expression.of, expression.index], scope);
    case "unary":
      return apply(UNARY_FUNCTIONS[expression.operator], [expression.operand], scope);
    case "binary":
      return compileBinary(expression, scope);
    case "is":
      return apply(`is${expression.value}`, [expression.operand], scope);
    case "between":
      return apply("between", [expression.operand, expression.low, expression.high], scope);
    case "in":
      return apply("in", [expression.operand].concat(expression.list), scope);
    case "cast":
      return cast(scope.planning.environment, compile(expression.operand, scope), expression.type);
    case "case":
      return apply("when", caseArguments(expression), scope);
    case "call":
      return compileCall(expression, scope);
    case "in-query":
      return compileInQuery(compile(expression.operand, scope), expression.query, scope, outerResolver(scope));
    case "exists":
      return compileExists(expression.query, scope, outerResolver(scope));
    case "subquery":
      return compileScalarQuery(expression.query, scope, outerResolver(scope));
  }
}

export function builtinsIn(scope: ColumnScope): Builtins {
  return BUILTINS[scope.planning.environment.builtins];
}

function fail(error: Error): never {
  throw error;
}

function outerResolver(scope: ColumnScope): ResolveOuter {
  return (table, name) =>
    findField(scope.fields, { table, name }) === undefined
      ? resolveColumn(scope, { table, name })
      : compile(referenceTo({ table, name }), scope);
}

function compileField(expression: Extract<Expression, { kind: "field" }>, scope: ColumnScope): Compiled {
  const reference = referenceOf(expression);
  const column = reference && resolveColumn(scope, reference);
  if (column) return column;
  if (reference?.table !== undefined && hasTable(scope, reference.table)) {
    if (findField(scope.fields, { name: reference.table }) === undefined) throw unknownColumn(scope, reference);
  }
  return selectField(compile(expression.of, scope), expression.name);
}

function compileBinary(expression: Extract<Expression, { kind: "binary" }>, scope: ColumnScope): Compiled {
  const { operator, left, right } = expression;
  if (operator === "and" || operator === "or") {
    // A group key may be any part of the chain, so a grouped scope has to see each link.
    return apply(operator, scope.substitute ? [left, right] : operandsOf(expression, operator), scope);
  }
  const [operand, interval] = operator === "+" && left.kind === "interval" ? [right, left] : [left, right];
  if (interval.kind === "interval" && (operator === "+" || operator === "-")) {
    const args = [compile(operand, scope), compile(interval.amount, scope)] as const;
    return folded(addInterval(...args, interval.unit, operator === "+" ? 1 : -1), args);
  }
  try {
    return apply(operator === "||" ? "concat" : operator, [left, right], scope);
  } catch (error) {
    const isPlaceless = error instanceof ArgumentError && (left.kind === "date" || left.kind === "timestamp");
    const quoted = "text" in right ? right.text : operator;
    throw isPlaceless ? placelessError(`Wrong arguments '${quoted}': ${error.detail}`) : error;
  }
}

function caseArguments({ operand, branches, otherwise }: CaseExpression): Expression[] {
  const args = branches.flatMap(({ when, result }): Expression[] => [
    operand ? binary("=", operand, when) : when,
    result,
  ]);
  return otherwise ? [...args, otherwise] : args;
}

function folded(result: Compiled, args: readonly Compiled[]): Compiled {
  return args.every((arg) => arg.isConstant) ? constant(result.evaluate(NO_ROW), result.type) : result;
}

function apply(name: string, operands: readonly Expression[], scope: ColumnScope, at?: Position): Compiled {
  const implementation = builtinsIn(scope).scalars.get(name) ?? fail(notCallable(name, scope, at));
  const args = operands.map((operand) => compile(operand, scope));
  if (scope.usage && volatileFunctions.has(name)) scope.usage.isVolatile = true;
  const { environment } = scope.planning;
  return borrowing(implementation({ name, args, at, environment }), args, environment);
}

function compileCall({ name, args, star, distinct, over, at }: CallExpression, scope: ColumnScope): Compiled {
  if (builtinsIn(scope).lacks.has(name)) throw unknownFunction(name, scope, at);
  if (over && (aggregateFunctions.has(name) || analyticFunctions.has(name))) {
    throw semanticError(10128, `${place(at)}Not yet supported place for UDAF '${name}'`);
  }
  if (over && scalarFunctions.has(name)) {
    const problem = "Failed to breakup Windowing invocations into Groups.";
    throw semanticError(GENERIC_ERROR, `${problem} OVER is not allowed with '${name}': it is not an aggregate`);
  }
  if (distinct && scalarFunctions.has(name)) {
    throw semanticError(GENERIC_ERROR, `${place(at)}DISTINCT is not allowed with '${name}': it is not an aggregate`);
  }
  const operands = star ? starFields(scope).flatMap((i) => scope.fields.slice(i, i + 1).map(referenceTo)) : args;
  const macro = scope.planning.environment.macros?.get(name);
  return macro ? applyMacro(name, macro, operands, scope) : apply(name, operands, scope, at);
}

function applyMacro(name: string, macro: Macro, operands: readonly Expression[], scope: ColumnScope): Compiled {
  const { parameters, body } = macro;
  if (operands.length !== parameters.length) {
    const problem = `The macro ${name} accepts exactly ${parameters.length} arguments.`;
    throw semanticError(10015, `Arguments length mismatch '${name}': ${problem}`);
  }
  const args = parameters.map(({ type }, i) => coerce(compile(operands[i] as Expression, scope), type));
  if (scope.usage && macro.isVolatile) scope.usage.isVolatile = true;
  return { type: body.type, evaluate: (row) => body.evaluate(evaluateAll(args, row)) };
}

/** The error for a function that is unknown, or that cannot be used in this part of the query. */
export function notCallable(name: string, scope: ColumnScope, at?: Position): Error {
  if (aggregateFunctions.has(name) || name === "grouping") {
    return semanticError(10128, `${place(at)}Not yet supported place for UDAF '${name}'`);
  }
  if (analyticFunctions.has(name)) return semanticError(10247, `Missing over clause for function : ${name}`);
  if (tableFunctions.has(name)) {
    return semanticError(10081, "UDTF's are not supported outside the SELECT clause, nor nested in expressions");
  }
  if (unsupportedFunctions.has(name)) return new UnsupportedError(`the function ${name}`);
  return unknownFunction(name, scope, at);
}

function unknownFunction(name: string, scope: ColumnScope, at?: Position): Error {
  if (scope.planning.environment.isUserFunction(name)) return new UnsupportedError(`calling the user function ${name}`);
  if (builtinsIn(scope).adds?.(name)) return new UnsupportedError(`the function ${name}`);
  const isPlaced = builtinsIn(scope).placesUnknownFunction;
  return semanticError(10011, isPlaced ? `${place(at)}Invalid function '${name}'` : `Invalid function ${name}`);
}

/** Compiles the arguments of an aggregate, analytic or table function. The caller looks the function up. */
export function bindCall({ name, args, at, star, distinct, over }: CallExpression, scope: ColumnScope): Call {
  const { environment } = scope.planning;
  const call = { name, at, args: args.map((arg) => compile(arg, scope)), environment, isWindowed: over !== undefined };
  if (name === "count" && (args.length === 0) !== Boolean(star)) {
    throw semanticError(GENERIC_ERROR, "Argument expected");
  }
  if (name === "count" && args.length > 1 && !distinct) {
    throw semanticError(GENERIC_ERROR, "DISTINCT keyword must be specified");
  }
  return call;
}
