import { expect, test } from "vitest";
import { alignColumns } from "../../src/cli/terminal.js";

test("columns line up by the cells that their text takes", () => {
  expect(
    alignColumns([
      ["東京", "a"],
      ["Oslo", "b"],
      ["Åre", "c"],
    ]),
  ).toEqual(["東京  a", "Oslo  b", "Åre   c"]);
});
