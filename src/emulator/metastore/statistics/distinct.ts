// Counts distinct values from their smallest hashes, so that two counts merge without the rows.
// It stands in for Hive's HyperLogLog bit vector.
import type { Value } from "../../values/types.js";

/** Fewer values than this are counted exactly, unless two hashes collide. */
const KEPT_HASHES = 256;
const HASH_RANGE = 2 ** 30;
/** A sketch is its hashes in ascending order, each as five characters of six bits. */
const DIGITS = 5;
const ZERO = "0".charCodeAt(0);

export const SKETCH_PATTERN = /^[0-o]*$/;

/** FNV-1a for text, then MurmurHash3's finalizer. */
export function hashOf(value: Value): number {
  let hash = 0x811c9dc5;
  if (typeof value === "number" && (value | 0) === value) hash ^= value;
  else {
    const text = String(value);
    for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 2;
}

export function sketchOf(hashes: readonly number[]): string {
  const codes: number[] = [];
  let previous = -1;
  for (const hash of hashes.length > 1 ? new Int32Array(hashes).sort() : hashes) {
    if (hash === previous) continue;
    previous = hash;
    for (let shift = 6 * (DIGITS - 1); shift >= 0; shift -= 6) codes.push(ZERO + ((hash >> shift) & 63));
    if (codes.length === KEPT_HASHES * DIGITS) break;
  }
  return String.fromCharCode(...codes);
}

function hashAt(sketch: string, start: number): number {
  let hash = 0;
  for (let index = start; index < start + DIGITS; index++) hash = (hash << 6) | (sketch.charCodeAt(index) - ZERO);
  return hash;
}

export function mergeSketches(a: string, b: string): string {
  const both = a + b;
  const hashes: number[] = [];
  for (let start = 0; start < both.length; start += DIGITS) hashes.push(hashAt(both, start));
  return sketchOf(hashes);
}

export function distinctCount(sketch: string): number {
  const count = Math.floor(sketch.length / DIGITS);
  if (count < KEPT_HASHES) return count;
  return Math.max(count, Math.round(((count - 1) * HASH_RANGE) / (hashAt(sketch, sketch.length - DIGITS) + 1)));
}
