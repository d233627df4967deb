// DECIMAL arithmetic on unscaled digits.
import type { HiveType } from "../types.js";

export type DecimalType = Extract<HiveType, { kind: "decimal" }>;

export const MAX_PRECISION = 38;

const POWERS_OF_TEN = Array.from({ length: 2 * MAX_PRECISION + 1 }, (_, i) => 10n ** BigInt(i));

export function powerOfTen(exponent: number): bigint {
  return POWERS_OF_TEN[exponent] ?? 10n ** BigInt(exponent);
}

export function decimalType(precision: number, scale: number): DecimalType {
  return { kind: "decimal", precision: Math.min(precision, MAX_PRECISION), scale: Math.min(scale, MAX_PRECISION) };
}

export function absolute(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function divideHalfUp(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  if (absolute(dividend % divisor) * 2n < absolute(divisor)) return quotient;
  return dividend < 0n === divisor < 0n ? quotient + 1n : quotient - 1n;
}

export function divideHalfEven(dividend: bigint, divisor: bigint): bigint {
  const truncated = dividend / divisor;
  return absolute(dividend % divisor) * 2n === divisor && truncated % 2n === 0n
    ? truncated
    : divideHalfUp(dividend, divisor);
}

export type Divide = (dividend: bigint, divisor: bigint) => bigint;

/** Keeps the scale, and makes the digits beyond `places` zero. */
export function roundDigits(digits: bigint, scale: number, places: number, divide: Divide): bigint {
  if (places >= scale) return digits;
  const unit = powerOfTen(scale - Math.max(places, -MAX_EXPONENT));
  return divide(digits, unit) * unit;
}

export function rescale(digits: bigint, from: number, to: number): bigint {
  if (from === to) return digits;
  return to > from ? digits * powerOfTen(to - from) : divideHalfUp(digits, powerOfTen(from - to));
}

/** Rounds to the type's scale. Too many integer digits give NULL. */
export function fitDecimal(digits: bigint, scale: number, type: DecimalType): bigint | null {
  const fitted = rescale(digits, scale, type.scale);
  return absolute(fitted) < powerOfTen(type.precision) ? fitted : null;
}

export interface Decimal {
  readonly digits: bigint;
  readonly scale: number;
}

const DECIMAL_TEXT = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;
/** Beyond any double's exponent, and small enough that the power of ten is cheap. */
const MAX_EXPONENT = 400;

export function parseDecimal(text: string): Decimal | null {
  const match = DECIMAL_TEXT.exec(text);
  if (!match) return null;
  const [, sign, whole = "", fraction = "", exponent = "0"] = match;
  if (whole + fraction === "" || Math.abs(Number(exponent)) > MAX_EXPONENT) return null;
  const digits = BigInt(whole + fraction) * (sign === "-" ? -1n : 1n);
  const scale = fraction.length - Number(exponent);
  return scale < 0 ? { digits: digits * powerOfTen(-scale), scale: 0 } : { digits, scale };
}

/** Drops a decimal's trailing zeros, as HiveDecimal does. */
export function normalizeDecimal(digits: bigint, scale: number): Decimal {
  return scale > 0 && digits % 10n === 0n ? normalizeDecimal(digits / 10n, scale - 1) : { digits, scale };
}

export function formatDecimal(digits: bigint, scale: number): string {
  if (scale === 0) return String(digits);
  const text = String(absolute(digits)).padStart(scale + 1, "0");
  return `${digits < 0n ? "-" : ""}${text.slice(0, -scale)}.${text.slice(-scale)}`;
}
