// FLOAT and DOUBLE as Java reads and writes them.

function javaText(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  const [mantissa = "", exponent] = value.toExponential().split("e");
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

export function formatFloating(value: number, kind: "float" | "double"): string {
  return javaText(kind === "float" ? shortestFloat(value) : value);
}

const JAVA_DOUBLE = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[dDfF]?$|^([+-]?(?:NaN|Infinity))$/;

export function parseDouble(text: string): number | null {
  const match = JAVA_DOUBLE.exec(text.trim());
  return match ? Number(match[1] ?? match[2]) : null;
}
