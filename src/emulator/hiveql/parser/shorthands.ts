// Shorthands that the tree does not keep: ROLLUP, CUBE, GROUPING SETS by expression, and named windows.
import { GENERIC_ERROR, semanticError } from "../../values/errors.js";
import { checkLimit } from "../../values/limits.js";
import { jsonWithoutPositions } from "../ast/positions.js";
import type { Expression } from "../ast/query.js";
import type { WindowUse } from "./expressions.js";

const MAX_GROUPING_KEYS = 64;

export function expandGrouping(form: "rollup" | "cube", keyCount: number): number[][] {
  if (keyCount > MAX_GROUPING_KEYS) throw semanticError(10411, "Grouping sets size cannot be greater than 64");
  const all = Array.from({ length: keyCount }, (_, index) => index);
  if (form === "rollup") return [all, ...all.map((index) => all.slice(0, keyCount - 1 - index))];
  checkLimit("cubeKeys", keyCount, "CUBE over more than # keys");
  return all.reduce<number[][]>((sets, index) => sets.flatMap((set) => [[...set, index], set]), [[]]);
}

export function indexGroupingSets(keys: readonly Expression[], sets: readonly (readonly Expression[])[]): number[][] {
  const fingerprints = keys.map(jsonWithoutPositions);
  const indexOf = (expression: Expression): number => {
    const index = fingerprints.indexOf(jsonWithoutPositions(expression));
    if (index < 0) throw semanticError(10213, "Grouping sets expression is not in GROUP BY key");
    return index;
  };
  return sets.map((set) => set.map(indexOf));
}

/** Fills in what each window leaves to the named window that it builds on. */
export function resolveWindows(uses: readonly WindowUse[], definitions: ReadonlyMap<string, WindowUse>): void {
  for (const { base, window } of uses) {
    const visited = new Set<string>();
    for (let name = base; name !== undefined; ) {
      const definition = definitions.get(name);
      if (!definition) throw semanticError(GENERIC_ERROR, `Window ${name} is not defined`);
      if (visited.has(name))
        throw semanticError(GENERIC_ERROR, `Cycle in Window references ${[...visited].join(", ")}`);
      visited.add(name);
      if (window.partitionBy.length === 0) window.partitionBy = definition.window.partitionBy;
      if (window.orderBy.length === 0) window.orderBy = definition.window.orderBy;
      window.frame ??= definition.window.frame;
      name = definition.base;
    }
  }
}
