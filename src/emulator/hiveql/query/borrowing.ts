// Counts the strings and collections that functions build, since a query can pile them up in a row or an aggregate.
import type { Loan } from "../../../sim/budget.js";
import { SIZES, sizeOf } from "../../values/sizes.js";
import { isPrimitive, isText } from "../../values/type-name.js";
import type { HiveType, Row } from "../../values/types.js";
import type { Compiled } from "../functions/compiled.js";
import type { QueryEnvironment } from "./plan.js";

/** A string whose arguments took this many times its size is copied. */
const COPY_RATIO = 4;

function bytesPerItemOf(type: HiveType): number {
  if (isPrimitive(type)) return SIZES.character;
  return type.kind === "map" ? SIZES.row + 2 * SIZES.cell : SIZES.cell + SIZES.reference;
}

/** In V8 a part of a string keeps the whole string alive. This copy does not. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** Counts a key of an index. That of several values is a copy of their text. */
export function borrowedKey(loan: Loan, key: unknown): unknown {
  loan.borrow(sizeOf(key));
  return key;
}

/**
 * A call borrows the memory for its value, and repays what its arguments borrowed, unless the value is complex and may
 * hold them. A call on numbers is left as it is.
 */
export function borrowing(call: Compiled, args: readonly Compiled[], environment: QueryEnvironment): Compiled {
  const { type, evaluate } = call;
  const borrows = isText(type) || type.kind === "binary" || !isPrimitive(type);
  if (call.isConstant || !(borrows || args.some((arg) => arg.borrows))) return call;
  const [bytesPerItem, holdsArguments] = [bytesPerItemOf(type), !isPrimitive(type)];
  return {
    ...call,
    borrows,
    evaluate: (row) => {
      const loan = environment.loan();
      const { bytes } = loan;
      const value = evaluate(row);
      const argumentBytes = loan.bytes - bytes;
      if (!holdsArguments) loan.repay(bytes);
      // The type decides, not `typeof`: Node 20's optimiser can crash on a `length` that two such branches both read.
      if (!borrows || value === null) return value;
      const ownBytes = (value as string | Row).length * bytesPerItem;
      loan.borrow(ownBytes);
      return !holdsArguments && argumentBytes > COPY_RATIO * ownBytes ? detached(value as string) : value;
    },
  };
}
