// Window functions. Their results are kept in one extra list at the end of each row.

import { countWhile } from "../../../collections/count-while.js";
import { groupBy } from "../../../collections/group-by.js";
import type { Loan } from "../../../sim/budget.js";
import { rowKey } from "../../values/comparison/compare.js";
import { converter } from "../../values/conversion/cast.js";
import { GENERIC_ERROR, semanticError, UnsupportedError } from "../../values/errors.js";
import { DAY_MS, epochMs, nanosOf } from "../../values/scalars/calendar.js";
import { SIZES, sizeOf } from "../../values/sizes.js";
import { DOUBLE, isNumeric, typeName } from "../../values/type-name.js";
import type { HiveType, Row, Value } from "../../values/types.js";
import type { CallExpression, Window, WindowFrame } from "../ast/query.js";
import type { Aggregate } from "../functions/aggregate.js";
import type { ValueAt, WindowPosition } from "../functions/analytic.js";
import { type Compiled, evaluateAll } from "../functions/compiled.js";
import { analyticFunctions } from "../functions/registry.js";
import { slide } from "../functions/sliding.js";
import { borrowedKey } from "./borrowing.js";
import type { ColumnScope } from "./column-scope.js";
import { bindCall, builtinsIn, compile } from "./expression.js";
import { bindAggregate } from "./grouping.js";
import { compareKeys, type Ordering, ordering, sortWithKeys } from "./sort.js";

interface PlannedWindow {
  readonly type: HiveType;
  readonly partitionBy: readonly Compiled[];
  readonly orderBy: readonly Ordering[];
  readonly frame: WindowFrame;
  /** Maps a sort key to a number that grows with the sort order. RANGE with an offset measures distances by it. */
  readonly position: ((key: Value) => number) | undefined;
  /** Starts a partition, whose rows are then asked about in order. */
  start(): ValueAt;
}

export interface Windowing {
  readonly scope: ColumnScope;
  isUsed(): boolean;
  extend(rows: readonly Row[]): readonly Row[];
}

export function planWindowing(input: ColumnScope): Windowing {
  const windows: PlannedWindow[] = [];
  const substitute: ColumnScope["substitute"] = (expression, scope) => {
    if (expression.kind !== "call" || !expression.over) return input.substitute?.(expression, scope);
    const window = planWindow(expression, expression.over, input);
    if (!window) return undefined;
    const slot = windows.push(window) - 1;
    return { type: window.type, evaluate: (row) => (row.at(-1) as Row)[slot] ?? null };
  };
  return {
    scope: { ...input, substitute },
    isUsed: () => windows.length > 0,
    extend: (rows) =>
      windows.length === 0
        ? rows
        : windows.reduce<Row[]>(
            (extended, window) => computeWindow(extended, window, input.planning.environment.loan()),
            rows.map((row) => [...row, []]),
          ),
  };
}

function planFunction(call: CallExpression, scope: ColumnScope): Pick<PlannedWindow, "type" | "start"> | undefined {
  const analytic = analyticFunctions.get(call.name)?.(bindCall(call, scope));
  if (analytic) return analytic;
  const implementation = builtinsIn(scope).aggregates.get(call.name);
  const aggregate = implementation && bindAggregate(implementation, call, scope);
  return aggregate && { type: aggregate.type, start: () => overFrames(aggregate, scope.planning.environment.loan()) };
}

function planWindow(call: CallExpression, window: Window, scope: ColumnScope): PlannedWindow | undefined {
  const planned = planFunction(call, scope);
  if (!planned) return undefined;
  const orderBy = window.orderBy.map((key) =>
    ordering(key, compile(key.expression, scope), scope.planning.environment),
  );
  const frame = window.frame ?? { unit: "range", start: -Infinity, end: 0 };
  if (frame.start > frame.end || frame.start === Infinity || frame.end === -Infinity) {
    throw semanticError(GENERIC_ERROR, "Window range invalid, start boundary is greater than end boundary");
  }
  const hasOffset =
    frame.unit === "range" && [frame.start, frame.end].some((bound) => bound !== 0 && Number.isFinite(bound));
  const partitionBy = window.partitionBy.map((key) => compile(key, scope));
  return { ...planned, partitionBy, orderBy, frame, position: hasOffset ? positionOn(orderBy) : undefined };
}

function positionOn(orderBy: readonly Ordering[]): (key: Value) => number {
  const [key] = orderBy;
  if (!key || orderBy.length > 1) {
    throw semanticError(GENERIC_ERROR, "Range value based Window Frame can have only 1 Sort Key");
  }
  const measure = measureOf(key.type);
  return (value) => {
    if (value === null) return key.nullsFirst ? -Infinity : Infinity;
    // NaN sorts above every number.
    const position = Number.isNaN(value) ? Infinity : measure(value);
    return key.descending ? -position : position;
  };
}

function measureOf(type: HiveType): (value: Value) => number {
  if (type.kind === "date") return (value) => epochMs(value as string) / DAY_MS;
  if (type.kind === "timestamp") return (value) => epochMs(value as string) / 1000 + nanosOf(value as string) / 1e9;
  if (!isNumeric(type)) throw new UnsupportedError(`a RANGE offset over a sort key of type ${typeName(type)}`);
  return converter(type, DOUBLE) as (value: Value) => number;
}

/** Goes on adding rows while the frame's start stands still, so that a running total is linear. */
function byAdding(aggregate: Aggregate, loan: Loan): ValueAt {
  let accumulator = aggregate.start();
  let start = 0;
  let end = 0;
  let value = accumulator.result();
  let accumulatedBytes = 0;
  return ({ rows, frame }) => {
    if (frame.start === start && frame.end === end) return value;
    if (frame.start !== start) {
      accumulator = aggregate.start();
      start = end = frame.start;
      loan.repay(loan.bytes - accumulatedBytes);
      accumulatedBytes = 0;
    }
    const { bytes } = loan;
    for (; end < frame.end; end++) accumulator.add(rows[end] as Row);
    value = accumulator.result();
    accumulatedBytes += loan.bytes - bytes;
    return value;
  };
}

function overFrames(aggregate: Aggregate, loan: Loan): ValueAt {
  const added = byAdding(aggregate, loan);
  const slid = aggregate.summary && slide(aggregate.summary);
  return (position) => {
    const { start, end } = position.frame;
    const value = start > 0 ? slid?.(position.rows, start, end) : undefined;
    return value === undefined ? added(position) : value;
  };
}

function frameAt(
  { unit, start, end }: WindowFrame,
  { rows, index, peers }: Omit<WindowPosition, "frame">,
  positions: readonly number[] | undefined,
): WindowPosition["frame"] {
  const edge = (offset: number, past: 0 | 1): number => {
    if (unit === "rows" || !Number.isFinite(offset)) return Math.max(0, Math.min(rows.length, index + offset + past));
    // NULL, NaN and the infinities are within an offset of their peers only.
    if (offset === 0 || !positions || !Number.isFinite(positions[index])) return past ? peers.end : peers.start;
    const limit = (positions[index] as number) + offset;
    return countWhile(positions, (position) => !(past ? position > limit : position >= limit));
  };
  return { start: edge(start, 0), end: edge(end, 1) };
}

/** Leaves the rows in the window's order, as Hive's shuffle does. */
function computeWindow(input: readonly Row[], window: PlannedWindow, loan: Loan): Row[] {
  const { partitionBy, orderBy, position } = window;
  const result: Row[] = [];
  for (const partition of groupBy(input, (row) => borrowedKey(loan, rowKey(evaluateAll(partitionBy, row)))).values()) {
    const sorted = sortWithKeys(partition, orderBy);
    const rows = sorted.map(({ row }) => row);
    const positions = position && sorted.map(({ keys }) => position(keys[0] ?? null));
    const valueAt = window.start();
    let last: Value = null;
    let peers = { start: 0, end: 0, ordinal: -1 };
    for (const [index, { row, keys }] of sorted.entries()) {
      if (index === peers.end) {
        let end = index + 1;
        while (end < rows.length && compareKeys(orderBy, keys, sorted[end]?.keys ?? keys) === 0) end++;
        peers = { start: index, end, ordinal: peers.ordinal + 1 };
      }
      const frame = frameAt(window.frame, { rows, index, peers }, positions);
      const value = valueAt({ rows, index, peers, frame });
      // Rows with the same frame share its value.
      loan.borrow(value === last ? SIZES.reference : sizeOf(value));
      last = value;
      (row.at(-1) as Value[]).push(value);
      result.push(row);
    }
  }
  return result;
}
