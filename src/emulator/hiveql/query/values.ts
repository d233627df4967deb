// The rows of VALUES.

import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { STRING, VOID } from "../../values/type-name.js";
import type { HiveType } from "../../values/types.js";
import type { Expression } from "../ast/query.js";
import { cast } from "../functions/cast.js";
import { resultType } from "../functions/common-type.js";
import { type Compiled, evaluateAll, NO_ROW } from "../functions/compiled.js";
import { compile } from "./expression.js";
import type { TargetTypes } from "./plan.js";
import type { Planning, Relation } from "./relation.js";

/** With a target type for each column, every cell goes straight to it, and no literal is rounded on the way. */
export function planValues(
  rows: readonly (readonly Expression[])[],
  planning: Planning,
  targetTypes?: TargetTypes,
): Relation {
  const width = rows[0]?.length ?? 0;
  if (rows.some((row) => row.length !== width)) {
    throw semanticError(GENERIC_ERROR, "All rows of VALUES must have the same number of columns");
  }
  const scope = { planning, fields: [] };
  const cells = rows.map((row) => row.map((cell) => compile(cell, scope)));
  const commonType = (i: number): HiveType =>
    cells.reduce((type, row) => resultType(type, (row[i] as Compiled).type) ?? STRING, VOID);
  const types = Array.from(
    { length: width },
    (_, i) => (targetTypes?.length === width && targetTypes[i]) || commonType(i),
  );
  const converted = cells.map((row) => row.map((cell, i) => cast(planning.environment, cell, types[i] as HiveType)));
  return {
    fields: types.map((type, i) => ({ name: `_c${i}`, type })),
    rows: () => converted.map((row) => evaluateAll(row, NO_ROW)),
  };
}
