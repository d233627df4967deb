// Counts the strings and collections that functions build, since a query can pile them up in a row or an aggregate.
import { SIZES } from "../../values/sizes.js";
import { isPrimitive, isText } from "../../values/type-name.js";
import type { Row } from "../../values/types.js";
import type { Compiled } from "../functions/compiled.js";
import type { QueryEnvironment } from "./plan.js";

/** A call borrows the memory for its value, and repays what its arguments borrowed. A call on numbers is left as it is. */
export function borrowing(call: Compiled, args: readonly Compiled[], environment: QueryEnvironment): Compiled {
  const { type, evaluate } = call;
  const borrows = isText(type) || type.kind === "binary" || !isPrimitive(type);
  if (call.isConstant || !(borrows || args.some((arg) => arg.borrows))) return call;
  const bytesPerItem = isPrimitive(type) ? SIZES.character : SIZES.cell;
  return {
    ...call,
    borrows,
    evaluate: (row) => {
      const loan = environment.loan();
      const { bytes } = loan;
      const value = evaluate(row);
      loan.repay(bytes);
      // The type decides, not `typeof`: Node 20's optimiser can crash on a `length` that two such branches both read.
      if (borrows && value !== null) loan.borrow((value as string | Row).length * bytesPerItem);
      return value;
    },
  };
}
