import { expect, test } from "vitest";
import { alignColumns } from "../../../src/cli/terminal/terminal.js";
import { distinguish } from "../../../src/scenario/narration/printable.js";

test("columns line up by the cells that their text takes", () => {
  expect(
    alignColumns([
      ["東京", "a"],
      ["Oslo", "b"],
      ["Åre", "c"],
    ]),
  ).toEqual(["東京  a", "Oslo  b", "Åre   c"]);
});

test.each([
  ["caf\u00e9", "cafe\u0301", "caf\\u00e9", "cafe\\u0301"],
  ["a b", "a\u00a0b", "a b", "a\\u00a0b"],
  ["ab", "a\u200bb", "ab", "a\\u200bb"],
])("only texts that look alike are told apart: %j", (one, other, ...shown) => {
  expect(distinguish([[one, other, "東京", "東京"]])).toEqual([[...shown, "東京", "東京"]]);
});
