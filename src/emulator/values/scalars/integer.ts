import type { HiveType, Value } from "../types.js";

export function bitsOf({ kind }: HiveType): number {
  if (kind === "bigint") return 64;
  if (kind === "int") return 32;
  return kind === "smallint" ? 16 : 8;
}

/** Keeps the low bits, as Java's narrowing does. */
export function wrapInteger(value: bigint, type: HiveType): Value {
  const wrapped = BigInt.asIntN(bitsOf(type), value);
  return type.kind === "bigint" ? wrapped : Number(wrapped);
}

/** NULL if the value is out of the type's range. */
export function fitInteger(value: bigint, type: HiveType): Value {
  if (BigInt.asIntN(bitsOf(type), value) !== value) return null;
  return type.kind === "bigint" ? value : Number(value);
}

/** Java's cast of a double: it saturates at INT or BIGINT, and smaller types then wrap. */
export function truncateDouble(value: number, type: HiveType): Value {
  if (Number.isNaN(value)) return wrapInteger(0n, type);
  const limit = type.kind === "bigint" ? 2 ** 63 : 2 ** 31;
  return wrapInteger(value >= limit ? BigInt(limit) - 1n : BigInt(Math.trunc(Math.max(value, -limit))), type);
}

const INTEGER_TEXT = /^([+-]?)(?:(\d+)(?:\.\d*)?|\.\d+)$/;

/** A fraction is dropped, as LazyInteger drops it. */
export function parseInteger(text: string, type: HiveType): Value {
  const match = INTEGER_TEXT.exec(text);
  if (!match) return null;
  const size = BigInt(match[2] ?? 0);
  return fitInteger(match[1] === "-" ? -size : size, type);
}
