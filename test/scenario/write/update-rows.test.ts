import fc from "fast-check";
import { expect, test } from "vitest";
import { textResult } from "../../../src/emulator/values/result.js";
import { judgeResult } from "../../../src/scenario/expect/judge-result.js";
import { MODIFIERS } from "../../../src/scenario/format/modifiers.js";
import { expand } from "../../../src/scenario/format/variables.js";
import { YamlSource } from "../../../src/scenario/read/yaml-source.js";
import { checkedText, RowsUpdate } from "../../../src/scenario/write/update-rows.js";

const file = (rows) => `# top\nsteps:\n  - sql: x   # why\n    rows:${rows}\n\n  - note: end\n`;
const resultOf = (rows) => textResult(["a", "b"].slice(0, rows[0]?.length ?? 1), rows);

function update(text, result, path = ["steps", 0]) {
  const rows = new RowsUpdate(new YamlSource(text));
  return rows.accept(path, result) ? checkedText(rows.rewrite()) : rows.refusals[0].reason;
}

test.each([
  [" []", "1,tea", " [[1, tea]]"],
  [" [ 'x',  old ] # tail", "new x", " [ 'x',  new ] # tail"],
  [" [1]", "1,10.50 null,007", ' [[1, 10.50], ["null", 007]]'],
  [" [{ b: old }]", "1,x 2,y", " [{ b: x }, { b: y }]"],
  [" [\n      1,\n      2\n    ]", "1 2 3", " [\n      1,\n      2,\n      3\n    ]"],
  ["\n      - 1 # one\n      # two\n      - 2", "3 1 4", "\n      - 1 # one\n      # two\n      - 3\n      - 4"],
  ["\n      - 1\n      - 2 # two\n      - 3", "3", "\n      # two\n      - 3"],
  [" # none\n      - 1\n      - 2", "", " [] # none"],
  ["\n    - a: 1\n      b: 2", "1,3", "\n    - { a: 1, b: 3 }"],
])("%j with %j", (before, rows, after) => {
  const result = resultOf(rows ? rows.split(" ").map((row) => row.split(",")) : []);
  expect(update(file(before), result)).toBe(file(after));
  expect(update(file(before).replaceAll("\n", "\r\n"), result)).toBe(file(after).replaceAll("\n", "\r\n"));
});

test.each([
  [' ["${x}"]', "variable"],
  [" [{ a: { lt: 1 } }]", "comparison"],
  [" [{ c: 1 }]", "column"],
  [" &shared [1]", "anchor"],
  [" [&one 1]", "anchor"],
  [" [1, # one\n      2]", "comment"],
])("%j is left alone", (rows, reason) => {
  expect(update(file(rows), resultOf([["7"]]))).toContain(reason);
});

test("rows inside a repeat are left alone", () => {
  const text = "steps: [{ repeat: 2, steps: [{ sql: x, rows: [] }] }]";
  expect(update(text, resultOf([["7"]]), ["steps", 0, "steps", 0])).toContain("repeat");
});

test("whatever came out is matched by what is written, in YAML and in JSON", () => {
  const awkward = fc.constantFrom(
    "${a}",
    "$${a}",
    "${hivevar:a}",
    "~",
    "NULL",
    "-",
    "- a",
    "a #b",
    "1.0",
    "\u0085",
    "",
  );
  const cell = fc.option(fc.oneof(awkward, fc.string(), fc.string({ unit: "binary" })));
  const json = '{ "steps": [{ "sql": "x", "rows": [[0, 0]] }] }';
  const texts = fc.constantFrom(file(" [[0, 0]]"), file("\n      - [0, 0] # c\n      - [1, 1]"), json);
  const property = fc.property(texts, fc.array(fc.tuple(cell, cell), { maxLength: 4 }), (text, rows) => {
    const result = { ...textResult(["a", "b"], rows), ordered: true };
    const updated = update(text, result);
    const data = text === json ? JSON.parse(updated) : new YamlSource(updated).data;
    const written = MODIFIERS.rows.parse(expand(data.steps[0].rows, () => "wrong", []));
    expect(judgeResult({ rows: written }, result)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
