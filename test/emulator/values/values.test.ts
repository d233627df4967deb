import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bucketOf, hashRow } from "../../../src/emulator/values/comparison/bucket.js";
import { compareValues } from "../../../src/emulator/values/comparison/compare.js";
import { converter } from "../../../src/emulator/values/conversion/cast.js";
import { delimitedCodec } from "../../../src/emulator/values/conversion/delimited.js";
import { fromJson, toJson } from "../../../src/emulator/values/conversion/json.js";
import { timestampAtNs } from "../../../src/emulator/values/scalars/calendar.js";
import { DOUBLE, INT, STRING } from "../../../src/emulator/values/type-name.js";
import { parseType } from "../../../src/emulator/values/type-parser.js";

const text = fc.string({ unit: fc.constantFrom("a", "é", "😀", ",", "\\", "N", "\x02", "\n") });

describe("storage", () => {
  it.each([
    ["bigint", fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })],
    ["decimal(38,10)", fc.bigInt({ min: 1n - 10n ** 38n, max: 10n ** 38n - 1n })],
    ["double", fc.double()],
    ["float", fc.float()],
    ["string", text],
    ["binary", fc.uint8Array().map((bytes) => String.fromCharCode(...bytes))],
    ["timestamp", fc.bigInt({ min: -(10n ** 19n), max: 10n ** 20n }).map(timestampAtNs)],
    [
      "map<int,struct<a:string,b:array<int>>>",
      fc.tuple(fc.tuple(fc.integer(), fc.tuple(text, fc.array(fc.integer())))),
    ],
  ])("keeps every %s", (name, values) => {
    const type = parseType(name);
    const codec = delimitedCodec([type, INT], { "field.delim": ",", "escape.delim": "\\" });
    const roundTrips = fc.property(fc.option(values), (value) => {
      expect(codec.decode(codec.encode([value, 1])).row).toEqual([value, 1]);
      expect(fromJson(JSON.parse(JSON.stringify(toJson(value, type))), type)).toEqual(value);
    });
    fc.assert(roundTrips, { seed: 1 });
  });

  it("reads short and malformed lines as NULL", () => {
    expect(delimitedCodec([INT, STRING, INT], { "serialization.format": "9" }).decode("x\ta").row).toEqual([
      null,
      "a",
      null,
    ]);
  });

  it("accepts Hive 2's spelling of collection.delim", () => {
    expect(delimitedCodec([parseType("array<int>")], { "colelction.delim": "|" }).decode("1|2").row).toEqual([[1, 2]]);
  });

  it.each([
    [7, "int", "bigint", 7n],
    [7, "int", "string", "7"],
    [7, "double", "string", "7.0"],
    [150n, "decimal(3,2)", "decimal(9,4)", 15000n],
    [2n ** 40n, "bigint", "int", null],
    [[1], "array<int>", "int", null],
  ])("reads %s, written as %s, as %s", (value, from, to, expected) => {
    expect(fromJson(toJson(value, parseType(from)), parseType(to))).toEqual(expected);
  });
});

it("orders NULL first, NaN last and text by code point", () => {
  expect([Number.NaN, 1, null, -1].sort((a, b) => compareValues(a, b, DOUBLE))).toEqual([null, -1, 1, Number.NaN]);
  expect(compareValues("\uffff", "😀", STRING)).toBeLessThan(0);
});

it("refuses a conversion that Hive lacks", () => {
  expect(() => converter(parseType("array<int>"), STRING)).toThrow("Cannot convert array<int> to string");
});

describe("buckets", () => {
  it("clears the sign bit in version 1", () => {
    expect([5, -1, null].map((value) => bucketOf([value], [INT], 4, 1))).toEqual([1, 3, 0]);
  });

  // The expected hashes come from the mmh3 Python package, with the seed 104729.
  it("uses Murmur3 in version 2", () => {
    expect([hashRow([1], [INT], 2), hashRow(["hello"], [STRING], 2)]).toEqual([1321152925, 1321743225]);
  });
});
