// Functions that exist only with OVER.
import { BOOLEAN, DOUBLE, INT } from "../../values/type-name.js";
import type { HiveType, Row, Value } from "../../values/types.js";
import { argument, type Call, checkCount, constantArgument, type FunctionTable, wrongType } from "./call.js";
import { coerce } from "./compiled.js";
import { slide } from "./sliding.js";

/** Where a row stands in its sorted partition. Ranges include their start and not their end. */
export interface WindowPosition {
  readonly rows: readonly Row[];
  readonly index: number;
  /** The rows that tie with this one, and how many such groups came before. */
  readonly peers: { readonly start: number; readonly end: number; readonly ordinal: number };
  readonly frame: { readonly start: number; readonly end: number };
}

export type ValueAt = (position: WindowPosition) => Value;

export interface Analytic {
  readonly type: HiveType;
  /** Starts a partition, whose rows are then asked about in order. */
  start(): ValueAt;
}

export type AnalyticFunction = (call: Call) => Analytic;

function ranking(type: HiveType, valueAt: ValueAt): AnalyticFunction {
  return () => ({ type, start: () => valueAt });
}

function ntile(call: Call): Analytic {
  checkCount(call, 1);
  const tiles = Number(constantArgument(call, 0, INT));
  if (tiles < 1) throw wrongType(call, "the number of buckets must be positive");
  return {
    type: INT,
    start:
      () =>
      ({ rows, index }) => {
        const size = Math.floor(rows.length / tiles);
        const larger = rows.length % tiles;
        return 1 + Math.floor(index < larger * (size + 1) ? index / (size + 1) : (index - larger) / size);
      },
  };
}

function neighbour(direction: 1 | -1): AnalyticFunction {
  return (call) => {
    checkCount(call, 1, 3);
    const { type, evaluate } = argument(call, 0);
    const distance = call.args.length > 1 ? Number(constantArgument(call, 1, INT)) : 1;
    if (distance < 0) throw wrongType(call, `${call.name} amount can not be negative. Specified: ${distance}`);
    const fallback = call.args[2] && coerce(call.args[2], type);
    return {
      type,
      start:
        () =>
        ({ rows, index }) => {
          const other = rows[index + direction * distance];
          return other ? evaluate(other) : (fallback?.evaluate(rows[index] as Row) ?? null);
        },
    };
  };
}

function frameEdge(step: 1 | -1): AnalyticFunction {
  return (call) => {
    checkCount(call, 1, 2);
    const { type, evaluate } = argument(call, 0);
    const skipsNulls = call.args.length > 1 && constantArgument(call, 1, BOOLEAN) === true;
    const atEdge: ValueAt = ({ rows, frame: { start, end } }) =>
      start < end ? evaluate(rows[step > 0 ? start : end - 1] as Row) : null;
    const nearestValue = (): ValueAt => {
      const over = slide<Value>({ of: evaluate, merge: (a, b) => (step > 0 ? a : b), result: (value) => value });
      return ({ rows, frame }) => over(rows, frame.start, frame.end) ?? null;
    };
    return { type, start: skipsNulls ? nearestValue : () => atEdge };
  };
}

export const ANALYTIC_FUNCTIONS: FunctionTable<AnalyticFunction> = {
  row_number: ranking(INT, ({ index }) => index + 1),
  rank: ranking(INT, ({ peers }) => peers.start + 1),
  dense_rank: ranking(INT, ({ peers }) => peers.ordinal + 1),
  percent_rank: ranking(DOUBLE, ({ peers, rows }) => peers.start / Math.max(1, rows.length - 1)),
  cume_dist: ranking(DOUBLE, ({ peers, rows }) => peers.end / rows.length),
  ntile,
  lag: neighbour(-1),
  lead: neighbour(1),
  first_value: frameEdge(1),
  last_value: frameEdge(-1),
};
