import fc from "fast-check";
import { expect, test } from "vitest";
import { textResult } from "../../../src/emulator/values/result.js";
import { judgeError, judgeResult } from "../../../src/scenario/expect/judge-result.js";
import { matches } from "../../../src/scenario/expect/match-rows.js";
import { pairUp } from "../../../src/scenario/expect/pair-rows.js";
import { MODIFIERS } from "../../../src/scenario/format/modifiers.js";
import { YamlSource } from "../../../src/scenario/read/yaml-source.js";

const ROWS = [
  ["1", "tea"],
  ["1", "jam"],
  ["9007199254740993", null],
];

function judge(yaml, ordered = false) {
  const entries = Object.entries(new YamlSource(yaml).data).map(([key, value]) => [key, MODIFIERS[key].parse(value)]);
  return judgeResult(Object.fromEntries(entries), { ...textResult(["t.id", "t.item"], ROWS), ordered });
}

test.each([
  ["rows: [[9007199254740993, null], [1, jam], [1, tea]]", true],
  ["rows: [{ id: 1 }, { item: tea }, { ITEM: null }]", true],
  ["rows: [{ id: 1 }, { id: 1 }, { id: 1 }]", false],
  ["rows: [[1, tea], [1, jam]]", false],
  ["contains: [[1, tea], [1, tea]]", false],
  ['contains: [{ item: "NULL" }]', false],
  ["contains: [[1.0, tea]]", false],
  ["contains: [{ id: { gt: 9007199254740992 } }]", true],
  ["contains: [{ id: { gt: -0.5, lt: 1 } }]", false],
  ["contains: [{ id: { ge: 1, le: 1.0 } }]", true],
  ["lacks: [{ t.item: oat }]", true],
  ["lacks: [{ item: null }]", false],
  ["count: 3", true],
  ["count: 0", false],
])("%s holds: %s", (yaml, holds) => {
  expect(judge(yaml).length === 0).toBe(holds);
});

test("order counts only if the result has one", () => {
  const [failure] = judge("rows: [[1, jam], [1, tea], { item: null }]", true);
  expect(failure.message).toBe("The rows are right, but in another order.");
});

test("a failure holds the rows that differ", () => {
  expect(judge("rows: [[1, tea], { id: { lt: 0 } }]")[0].rows).toMatchObject({
    missing: [["< 0", "*"]],
    unexpected: ROWS.slice(1),
  });
});

test.each([
  ["lacks: [tea]", "has 1 value, but the result has 2 columns"],
  ["lacks: [{ colour: red }]", 'Unknown column "colour"'],
  ["lacks: [{ __proto__: red }]", 'Unknown column "__proto__"'],
  ["lacks: [{ item: { lt: 1 } }]", "compare numbers"],
])("%s could never fail, so it is a mistake", (yaml, message) => {
  expect(() => judge(yaml)).toThrow(message);
});

test.each([
  [20016, { kind: "hive", code: 20016, message: "gone" }, true],
  [20016, { kind: "hive", code: 1, message: "event 20016" }, false],
  ["gone", { kind: "hive", message: "it is gone" }, true],
  [true, { kind: "crash", message: "" }, true],
  [true, { kind: "syntax", message: "" }, false],
  [true, { kind: "unsupported", message: "" }, false],
  [true, undefined, false],
])("error: %s accepts %j: %s", (expected, error, accepts) => {
  expect(judgeError(expected, error) === undefined).toBe(accepts);
});

test("as many expected rows as can be are paired, each with a row of its own that fits", () => {
  const value = fc.constantFrom("1", "2", null);
  const wanted = fc.constantFrom("1", "2", null, undefined, undefined, { gt: "1" });
  const most = ([pattern, ...rest], rows) => {
    if (!pattern) return 0;
    const taking = rows.map((row, at) => (matches(pattern, row) ? 1 + most(rest, rows.toSpliced(at, 1)) : 0));
    return Math.max(most(rest, rows), ...taking);
  };
  const lists = (cell) => fc.array(fc.tuple(cell, cell), { maxLength: 6 });
  const property = fc.property(lists(wanted), lists(value), (patterns, rows) => {
    const pairs = pairUp(patterns, rows, false);
    const fitting = pairs.filter((row, at) => row !== undefined && matches(patterns[at], rows[row]));
    expect([new Set(fitting).size, pairs.filter((row) => row !== undefined).length]).toEqual(
      Array(2).fill(most(patterns, rows)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("among many equal expected rows, the one too many is found", () => {
  const rows = Array.from({ length: 20_000 }, (_, run) => [String(run), run === 7 ? "failed" : "succeeded"]);
  const step = { rows: rows.map(() => new Map([["state", "succeeded"]])) };
  expect(judgeResult(step, textResult(["run", "state"], rows))[0].rows).toMatchObject({
    missing: [["*", "succeeded"]],
    unexpected: [["7", "failed"]],
  });
});
