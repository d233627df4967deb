// FLOAT and DOUBLE as Java reads and writes them.

function javaText(value: number, exponential = value.toExponential()): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  const [mantissa = "", exponent] = exponential.split("e");
  return `${mantissa.includes(".") ? mantissa : `${mantissa}.0`}E${Number(exponent)}`;
}

/** The double with the fewest digits that still rounds to this float. */
function shortestFloat(value: number): number {
  if (value === 0) return value;
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
  return value;
}

/**
 * Java 8 does not look for the shortest text of a whole number below 2^63. It only rounds off the digits that the
 * type cannot hold, so the float 2^31 is 2.14748365E9.
 */
function wholeExponential(value: number, significantBits: number): string {
  const lostBits = BigInt(Math.abs(value)).toString(2).length - significantBits - 2;
  const lostDigits = lostBits > 0 ? String(2 ** lostBits).length - 1 : 0;
  const digits = String(BigInt(Math.abs(value))).length;
  return value.toExponential(digits - lostDigits - 1).replace(/\.?0*e/, "e");
}

export function formatFloating(value: number, kind: "float" | "double"): string {
  const significantBits = kind === "float" ? 24 : 53;
  const size = Math.abs(value);
  if (size >= 2 ** significantBits && size < 2 ** 63) return javaText(value, wholeExponential(value, significantBits));
  return javaText(kind === "float" ? shortestFloat(value) : value);
}

const JAVA_DOUBLE = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[dDfF]?$|^([+-]?(?:NaN|Infinity))$/;

export function parseDouble(text: string): number | null {
  const match = JAVA_DOUBLE.exec(text.trim());
  return match ? Number(match[1] ?? match[2]) : null;
}
