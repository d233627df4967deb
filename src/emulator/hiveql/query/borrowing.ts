// Counts the strings and collections that functions build, since a query can pile them up in a row or an aggregate.
import { SIZES } from "../../values/sizes.js";
import { isPrimitive, isText } from "../../values/type-name.js";
import type { Compiled } from "../functions/compiled.js";
import type { QueryEnvironment } from "./plan.js";

/** A call borrows the memory for its value, and repays what its arguments borrowed. A call on numbers is left as it is. */
export function borrowing(call: Compiled, args: readonly Compiled[], environment: QueryEnvironment): Compiled {
  const { type, evaluate } = call;
  const borrows = isText(type) || type.kind === "binary" || !isPrimitive(type);
  if (call.isConstant || !(borrows || args.some((arg) => arg.borrows))) return call;
  return {
    ...call,
    borrows,
    evaluate: (row) => {
      const loan = environment.loan();
      const { bytes } = loan;
      const value = evaluate(row);
      loan.repay(bytes);
      if (typeof value === "string") loan.borrow(value.length * SIZES.character);
      else if (Array.isArray(value)) loan.borrow(value.length * SIZES.cell);
      return value;
    },
  };
}
