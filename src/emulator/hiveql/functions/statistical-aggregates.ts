// Variance, covariance, correlation and percentiles.
import { SIZES } from "../../values/sizes.js";
import { BIGINT, DOUBLE, isIntegral } from "../../values/type-name.js";
import type { Value } from "../../values/types.js";
import { type Aggregate, type AggregateFunction, borrowEntry, fold, summable } from "./aggregate.js";
import {
  argument,
  argumentAs,
  type Call,
  checkCount,
  constantArgument,
  type FunctionTable,
  wrongArguments,
} from "./call.js";
import { arrayOf } from "./collection.js";
import { coerce, mapPair } from "./compiled.js";

/** Running means, and sums of products of the distances from them (Welford's method). */
interface Moments {
  count: number;
  meanX: number;
  meanY: number;
  xx: number;
  yy: number;
  xy: number;
}

function addPoint(moments: Moments, [x, y]: readonly [number, number]): Moments {
  const dx = x - moments.meanX;
  const dy = y - moments.meanY;
  moments.count++;
  moments.meanX += dx / moments.count;
  moments.meanY += dy / moments.count;
  moments.xx += dx * (x - moments.meanX);
  moments.yy += dy * (y - moments.meanY);
  moments.xy += dx * (y - moments.meanY);
  return moments;
}

/** A variance is the covariance of one argument with itself. With fewer than `leastRows` rows the result is NULL. */
export function ofMoments(arity: 1 | 2, leastRows: number, finish: (moments: Moments) => Value): AggregateFunction {
  return (call) => {
    checkCount(call, arity);
    const x = coerce(summable(call, argument(call, 0)), DOUBLE);
    const y = coerce(summable(call, argument(call, arity - 1)), DOUBLE);
    return fold(
      mapPair(x, y, arrayOf(DOUBLE), (a, b) => [a, b]),
      DOUBLE,
      (): Moments => ({ count: 0, meanX: 0, meanY: 0, xx: 0, yy: 0, xy: 0 }),
      addPoint,
      (moments) => (moments.count < leastRows ? null : finish(moments)),
    );
  };
}

function interpolate(sorted: Float64Array, fraction: number): number {
  const position = fraction * (sorted.length - 1);
  const below = Math.floor(position);
  const low = sorted[below] ?? 0;
  const high = sorted[Math.ceil(position)] ?? 0;
  return low === high ? low : (below + 1 - position) * low + (position - below) * high;
}

function percentile(call: Call): Aggregate {
  checkCount(call, 2);
  const { type: given } = argument(call, 0);
  if (!isIntegral(given) && given.kind !== "void") throw wrongArguments(call);
  const isList = argument(call, 1).type.kind === "array";
  const type = isList ? arrayOf(DOUBLE) : DOUBLE;
  const wanted = constantArgument(call, 1, type) as number | null | (number | null)[];
  const fractions = [wanted].flat().map((fraction) => fraction ?? Number.NaN);
  if (!fractions.every((fraction) => fraction >= 0 && fraction <= 1)) {
    throw wrongArguments(call, "Percentile value must be within the range of 0 to 1.");
  }
  const add = (values: number[], value: bigint): number[] => {
    borrowEntry(call, value);
    values.push(Number(value));
    return values;
  };
  return fold(
    argumentAs(call, 0, BIGINT),
    type,
    (): number[] => [],
    add,
    (values) => {
      if (values.length === 0) return null;
      const sorted = Float64Array.from(values).sort();
      call.environment.loan().borrow(fractions.length * SIZES.cell);
      const results = fractions.map((fraction) => interpolate(sorted, fraction));
      return isList ? results : (results[0] ?? null);
    },
  );
}

const variance = ofMoments(1, 1, ({ xx, count }) => xx / count);
const deviation = ofMoments(1, 1, ({ xx, count }) => Math.sqrt(xx / count));

export const STATISTICAL_AGGREGATES: FunctionTable<AggregateFunction> = {
  variance,
  var_pop: variance,
  var_samp: ofMoments(1, 2, ({ xx, count }) => xx / (count - 1)),
  std: deviation,
  stddev: deviation,
  stddev_pop: deviation,
  stddev_samp: ofMoments(1, 2, ({ xx, count }) => Math.sqrt(xx / (count - 1))),
  covar_pop: ofMoments(2, 1, ({ xy, count }) => xy / count),
  covar_samp: ofMoments(2, 2, ({ xy, count }) => xy / (count - 1)),
  corr: ofMoments(2, 2, ({ xx, yy, xy }) => (xx === 0 || yy === 0 ? null : xy / Math.sqrt(xx) / Math.sqrt(yy))),
  percentile,
};
