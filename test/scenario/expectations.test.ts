import { expect, test } from "vitest";
import { textResult } from "../../src/emulator/result.js";
import { judgeError, judgeResult } from "../../src/scenario/expectations.js";
import { MODIFIERS } from "../../src/scenario/modifiers.js";
import { YamlSource } from "../../src/scenario/yaml-source.js";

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
