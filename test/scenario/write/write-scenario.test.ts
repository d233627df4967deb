import { expect, test } from "vitest";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { writeScenario } from "../../../src/scenario/write/write-scenario.js";

test("what is written reads back the same", () => {
  const draft = {
    name: "costs ${5}: #1",
    vars: new Map([["price", "${x}"]]),
    ignores: ["converges"],
    clusters: [
      { name: "a", version: "hdp-3.1.5", conf: { k: "007" }, quirks: { "HIVE-16990": true }, cost: { perFileMs: 50 } },
    ],
    steps: [
      { sql: `SELECT 1 -- ${"a long comment ".repeat(20)}\n, ' #' ` },
      { sql: "SELECT '\u0001' -- it's\n, 2\r\n" },
      { sql: "SELECT '${price}'", rows: [["10.50", "null", null, "", "a\nb", "true"]] },
    ],
  };
  const { scenario, problems } = readScenario(writeScenario(draft));
  expect(problems).toEqual([]);
  expect(scenario).toMatchObject(draft);
});
