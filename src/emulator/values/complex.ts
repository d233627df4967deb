// Views of complex values. A UNIONTYPE's value is [tag, member].
import { VOID } from "./type-name.js";
import type { HiveType, Row, Value } from "./types.js";

export type MapEntry = readonly [key: Value, value: Value];

export function entriesOf(map: Value): readonly MapEntry[] {
  return map as readonly MapEntry[];
}

export function fieldOf(struct: Value, index: number): Value {
  return (struct as Row)[index] ?? null;
}

export function memberOf(union: Value, members: readonly HiveType[]): { tag: number; value: Value; type: HiveType } {
  const tag = fieldOf(union, 0) as number;
  return { tag, value: fieldOf(union, 1), type: members[tag] ?? VOID };
}
