// What Hive's strict mode objects to in a plan. The planner notes it, and the statement's settings decide.
import type { Field, JoinGraph, Usage } from "./relation.js";

/** Whether some input is tied to the others by no equality. */
export function isCartesian({ starts, conditions }: JoinGraph): boolean {
  const inputsOf = ({ columns }: Usage): number[] =>
    columns.map((column) => starts.findLastIndex((start) => start <= column));
  let groups = starts.map((_, input) => input);
  for (const { equality } of conditions.flat()) {
    if (!equality) continue;
    const [left, right] = [inputsOf(equality.left.usage), inputsOf(equality.right.usage)];
    if (left.length === 0 || right.length === 0 || left.some((input) => right.includes(input))) continue;
    const tied = [...left, ...right].map((input) => groups[input] as number);
    groups = groups.map((group) => (tied.includes(group) ? (tied[0] as number) : group));
  }
  return new Set(groups).size > 1;
}

/** Counts the condition for each scan whose partition keys it reads, whether or not it can prune here. */
export function countKeyCondition({ columns }: Usage, fields: readonly Field[]): void {
  for (const scan of new Set(columns.flatMap((column) => fields[column]?.keyOfScans ?? []))) scan.keyConditions++;
}
