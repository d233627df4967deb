// The two bucket hashes of ObjectInspectorUtils, oddities included.

import { entriesOf, fieldOf, memberOf } from "../complex.js";
import { bytesOf, encodeUtf8 } from "../scalars/bytes.js";
import { DAY_MS, epochMs, nanosOf } from "../scalars/calendar.js";
import { absolute, normalizeDecimal } from "../scalars/decimal.js";
import type { HiveType, Row, Value } from "../types.js";
import { murmur3 } from "./murmur3.js";

export function bucketOf(values: Row, types: readonly HiveType[], bucketCount: number, version: 1 | 2): number {
  return (hashRow(values, types, version) & 0x7fffffff) % bucketCount;
}

export function hashRow(values: Row, types: readonly HiveType[], version: 1 | 2): number {
  return types.reduce((hash, type, i) => fold(hash, hashValue(fieldOf(values, i), type, version)), 0);
}

function fold(hash: number, next: number): number {
  return (Math.imul(hash, 31) + next) | 0;
}

function hashValue(value: Value, type: HiveType, version: 1 | 2): number {
  if (value === null) return 0;
  switch (type.kind) {
    case "boolean":
    case "tinyint":
      return Number(value);
    case "array":
      return (value as Row).reduce<number>((hash, item) => fold(hash, hashValue(item, type.element, version)), 0);
    case "struct": {
      const types = type.fields.map((field) => field.type);
      return hashRow(value as Row, types, version);
    }
    case "map":
      // A map's values take the old hash in both versions.
      return entriesOf(value).reduce(
        (hash, [key, item]) => (hash + (hashValue(key, type.key, version) ^ hashValue(item, type.value, 1))) | 0,
        0,
      );
    case "uniontype": {
      const member = memberOf(value, type.members);
      return hashValue(member.value, member.type, version);
    }
    default:
      return version === 1 ? javaHash(value, type) : murmur3(murmurInput(value, type));
  }
}

const scratch = new DataView(new ArrayBuffer(8));

function floatBits(value: number): number {
  scratch.setFloat32(0, value);
  return scratch.getInt32(0);
}

function doubleBits(value: number): bigint {
  scratch.setFloat64(0, value);
  return scratch.getBigInt64(0);
}

function hashLong(value: bigint): number {
  return Number(BigInt.asIntN(32, value ^ (value >> 32n)));
}

function hashBytes(binary: string, start: number): number {
  return bytesOf(binary).reduce((hash, byte) => fold(hash, (byte << 24) >> 24), start);
}

function hashMagnitude(value: bigint): number {
  return value === 0n ? 0 : fold(hashMagnitude(value >> 32n), Number(BigInt.asUintN(32, value)));
}

function javaHash(value: Value, type: HiveType): number {
  switch (type.kind) {
    case "bigint":
      return hashLong(value as bigint);
    case "float":
      return floatBits(value as number);
    case "double":
      return hashLong(doubleBits(value as number));
    case "string":
      return hashBytes(encodeUtf8(value as string), 0);
    case "char":
    case "varchar":
      return hashBytes(encodeUtf8(value as string), 1);
    case "binary":
      return hashBytes(value as string, 1);
    case "date":
      return epochMs(value as string) / DAY_MS;
    case "timestamp":
      return hashLong((BigInt(epochMs(value as string) / 1000) << 30n) | BigInt(nanosOf(value as string)));
    case "decimal": {
      const { digits, scale } = normalizeDecimal(value as bigint, type.scale);
      return fold(hashMagnitude(absolute(digits)) * (digits < 0n ? -1 : 1), scale);
    }
    default:
      return value as number;
  }
}

function bigEndian(value: bigint, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  for (let i = 0; i < length; i++) bytes[i] = Number(BigInt.asUintN(8, value >> BigInt(8 * (length - 1 - i))));
  return bytes;
}

function murmurInput(value: Value, type: HiveType): Uint8Array {
  switch (type.kind) {
    case "smallint":
      return bigEndian(BigInt(value as number), 2);
    case "int":
      return bigEndian(BigInt(value as number), 4);
    case "bigint":
      return bigEndian(value as bigint, 8);
    // Hive passes the bits to putFloat and putDouble, which take them for a number and encode that.
    case "float":
      return bigEndian(BigInt(floatBits(floatBits(value as number))), 4);
    case "double":
      return bigEndian(doubleBits(Number(doubleBits(value as number))), 8);
    case "binary":
      return bytesOf(value as string);
    case "date":
      return bigEndian(BigInt(epochMs(value as string) / DAY_MS), 4);
    case "timestamp":
      return timestampBytes(value as string);
    case "decimal": {
      const { digits } = normalizeDecimal(value as bigint, type.scale);
      let length = 1;
      while (BigInt.asIntN(8 * length, digits) !== digits) length++;
      return bigEndian(digits, length);
    }
    default:
      return bytesOf(encodeUtf8(value as string));
  }
}

/** Hadoop's variable-length integer. */
function variableLength(value: number): number[] {
  if (value >= -112 && value <= 127) return [value];
  const size = value < 0 ? ~value : value;
  const length = Math.ceil((32 - Math.clz32(size)) / 8);
  return [(value < 0 ? -120 : -112) - length, ...bigEndian(BigInt(size), length)];
}

/** TimestampWritableV2: 31 bits of seconds, then the nanoseconds' digits reversed, then any higher bits. */
function timestampBytes(value: string): Uint8Array {
  const seconds = epochMs(value) / 1000;
  const reversed = Number(Array.from(value.slice(20)).reverse().join(""));
  const high = Math.floor(seconds / 2 ** 31);
  if (high === 0 && reversed === 0) return bigEndian(BigInt(seconds), 4);
  const rest = high === 0 ? variableLength(reversed) : [...variableLength(-reversed - 1), ...variableLength(high)];
  return Uint8Array.from([...bigEndian(BigInt(seconds) | 0x80000000n, 4), ...rest]);
}
