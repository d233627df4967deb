// Fingerprints are 52-bit hashes. The fingerprint of a multiset of rows is the sum of the rows' fingerprints.
// So it ignores their order, and adding or removing a row costs one addition.
import type { StoredRecord } from "../../emulator/storage/codec.js";
import type { FileRecords } from "../../emulator/storage/file-records.js";
import type { Value } from "../../emulator/values/types.js";

const MODULUS = 2 ** 52;
/** These markers are above every UTF-16 unit, so no text can imitate them. */
const [NULL, END_OF_TEXT, START_OF_LIST, END_OF_LIST] = [0x10000, 0x10001, 0x10002, 0x10003];

let low = 0;
let high = 0;

function mix(unit: number): void {
  low = Math.imul(low ^ unit, 0x9e3779b1);
  low ^= low >>> 15;
  high = Math.imul(high + unit, 0x85ebca6b) ^ low;
  high ^= high >>> 13;
}

function feed(value: Value): void {
  if (value === null) {
    mix(NULL);
  } else if (typeof value === "object") {
    mix(START_OF_LIST);
    for (const element of value) feed(element);
    mix(END_OF_LIST);
  } else {
    const text = String(value);
    for (let index = 0; index < text.length; index++) mix(text.charCodeAt(index));
    mix(END_OF_TEXT);
  }
}

export function fingerprintOf(value: Value): number {
  low = 0x811c9dc5;
  high = 0x27d4eb2f;
  feed(value);
  mix(END_OF_LIST);
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

export function plus(sum: number, fingerprint: number): number {
  const total = sum + fingerprint;
  return total < MODULUS ? total : total - MODULUS;
}

export function minus(sum: number, fingerprint: number): number {
  return sum >= fingerprint ? sum - fingerprint : sum + MODULUS - fingerprint;
}

/** As `sum`, but in the arithmetic of fingerprints. */
export function sumOfFingerprints<T>(items: readonly T[], fingerprint: (item: T) => number): number {
  let total = 0;
  for (const item of items) total = plus(total, fingerprint(item));
  return total;
}

const sums = new WeakMap<readonly StoredRecord[], number>();

/** The reader gives the same array for a file that has not changed, so each is hashed once. */
function fingerprintOfRows(records: readonly StoredRecord[]): number {
  let sum = sums.get(records);
  if (sum === undefined) {
    sum = 0;
    for (const { row } of records) sum = plus(sum, fingerprintOf(row));
    sums.set(records, sum);
  }
  return sum;
}

export function fingerprintOfFiles(files: readonly FileRecords[]): number {
  return sumOfFingerprints(files, ({ records }) => fingerprintOfRows(records));
}
