const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function isNumber(text: string): boolean {
  return NUMBER.test(text);
}

/** Negative, zero or positive. Exact for a BIGINT or DECIMAL, which a double would round. */
export function compareNumbers(left: string, right: string): number {
  if (/e/i.test(left + right)) return Number(left) - Number(right);
  const scale = Math.max(left.length, right.length);
  return Number(scaled(left, scale) - scaled(right, scale));
}

function scaled(text: string, scale: number): bigint {
  const [whole, fraction = ""] = text.split(".");
  return BigInt(`${whole}${fraction.padEnd(scale, "0")}`);
}
