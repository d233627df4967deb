// Thrift's i64, which its runtime holds as eight bytes.
import thrift from "thrift";

export type Int64 = thrift.Int64;

export function toInt64(value: bigint | number): Int64 {
  const bytes = Buffer.allocUnsafe(8);
  bytes.writeBigInt64BE(BigInt(value));
  return new thrift.Int64(bytes);
}

/** A field that a client left out is null, or the plain number that is its default. */
export function fromInt64(value: Int64 | number | null): number {
  return typeof value === "object" && value !== null ? value.toNumber(true) : (value ?? 0);
}
