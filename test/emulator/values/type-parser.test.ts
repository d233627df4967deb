import fc from "fast-check";
import { expect, test } from "vitest";
import { typeName } from "../../../src/emulator/values/type-name.js";
import { parseType } from "../../../src/emulator/values/type-parser.js";

const primitive = fc.oneof(
  fc.record({ kind: fc.constantFrom("void", "boolean", "tinyint", "int", "double", "string", "date", "timestamp") }),
  fc.record({ kind: fc.constantFrom("char", "varchar"), length: fc.integer({ min: 1, max: 255 }) }),
  fc.record({ kind: fc.constant("decimal"), precision: fc.integer({ min: 9, max: 38 }), scale: fc.nat(9) }),
);
const some = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
const { type } = fc.letrec((tie) => ({
  type: fc.oneof(
    { maxDepth: 3 },
    primitive,
    fc.record({ kind: fc.constant("array"), element: tie("type") }),
    fc.record({ kind: fc.constant("map"), key: primitive, value: tie("type") }),
    fc.record({ kind: fc.constant("uniontype"), members: some(tie("type")) }),
    fc.record({
      kind: fc.constant("struct"),
      fields: some(fc.record({ name: fc.constantFrom("a", "date", "_x", "1e3"), type: tie("type") })),
    }),
  ),
}));

test("a type's name reads back as the type", () => {
  fc.assert(
    fc.property(type, (expected) => void expect(parseType(typeName(expected))).toEqual(expected)),
    { seed: 1 },
  );
});

test.each([
  ["NUMERIC", "decimal(10,0)"],
  ["double precision", "double"],
  [" Map< string , STRUCT<A: integer> > ", "map<string,struct<a:int>>"],
])("%s is %s", (text, name) => {
  expect(typeName(parseType(text))).toBe(name);
});

test.each([
  ["", "expected a type but found the end"],
  ["text", "'text' is not a type"],
  ["array<int", "expected '>' but found the end"],
  ["int>", "expected the end but found '>'"],
  ["struct<a b:int>", "expected a field name but found 'a b'"],
  ["map<array<int>,int>", "a map's key must be of a primitive type"],
  ["decimal(x)", "expected a number but found 'x'"],
  ["decimal(39)", "Decimal precision out of allowed range [1,38]"],
])("%j is refused", (text, message) => {
  expect(() => parseType(text)).toThrow(message);
});

test("a type that would exhaust the stack is refused", () => {
  expect(() => parseType("array<".repeat(100_000))).toThrow("nested more than 600 deep");
});
