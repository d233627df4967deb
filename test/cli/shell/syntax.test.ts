import { expect, test } from "vitest";
import { resultTable } from "../../../src/cli/shell/display/result-table.js";
import { spellStep } from "../../../src/cli/shell/display/step.js";
import { EXAMPLES, help } from "../../../src/cli/shell/help.js";
import { StatementBuffer } from "../../../src/cli/shell/input.js";
import { parseInput } from "../../../src/cli/shell/syntax.js";
import { textResult } from "../../../src/emulator/values/result.js";
import { parseStep } from "../../../src/scenario/read/parse-step.js";
import { ACTIONS } from "../../../src/scenario/steps/actions.js";

test.each([
  ["SELECT 'a=b'", { sql: "SELECT 'a=b'" }],
  ["SET a=b", { sql: "SET a=b" }],
  ["as=x hold=txn.commit nth=2 SELECT 1", { sql: "SELECT 1", as: "x", hold: { at: "txn.commit", nth: 2 } }],
  ['note="a b" rows=1 SELECT 1', { sql: "SELECT 1", note: "a b", rows: [1] }],
  ["!advance 1h; ", { advance: "1h" }],
  ["!advance 1h -- a while", { advance: "1h" }],
  ["!note It's on=time;", { note: "It's on=time;" }],
  ["!fault load.event kind=error", { fault: { at: "load.event", kind: "error" } }],
  ["!stream s fault=txn.commit table=a.b", { stream: "s", fault: "txn.commit", table: "a.b" }],
  ["!policy p tables=* exclude=null", { policy: "p", tables: "*", exclude: null }],
  ["!put /a/day=mon/f text=007", { put: "/a/day=mon/f", text: "007" }],
  ["!configure a.b=1 c.d=x on=replica", { configure: { "a.b": 1, "c.d": "x" }, on: "replica" }],
  ["!repeat 2 on=replica !advance 1s", { repeat: 2, on: "replica", steps: [{ advance: "1s" }] }],
  ["!repeat 2 error=true DROP x;", { repeat: 2, steps: [{ sql: "DROP x", error: true }] }],
])("%s", (text, step) => expect(parseInput(text)).toEqual(step));

test.each([
  ["!advance", "Something must follow"],
  ["!ls a b", "takes one value"],
  ['!put a text="b', "never closed"],
  ["rows=[1 SELECT 1", "never closed"],
  ["nth=2 SELECT 1", "goes after hold"],
  ["on=a on=b SELECT 1", "given twice"],
  ["!policy p databse=x", 'Did you mean "database"'],
  ["__proto__=x SELECT 1", 'Unknown key "__proto__"'],
  [`${"!repeat 1 ".repeat(100)}SELECT 1`, "nested"],
])("%.30s is refused", (text, message) => expect(() => parseInput(text)).toThrow(message));

test.each([...EXAMPLES])("the example of %s is a valid step, and is spelled as it was typed", (name, example) => {
  const step = parseInput(example);
  const problems = [];
  expect(parseStep(step, ["source", "replica"], problems)?.action.name).toBe(name);
  expect(problems).toEqual([]);
  expect(spellStep(step)).toEqual([example.replace(" on=replica", "")]);
});

test("every action is in the help, with its description", () => {
  for (const { name, schema } of ACTIONS) {
    expect(help(undefined).join(" ")).toContain(`!${name}`);
    expect(help(name).join(" ")).toContain(schema.shape[name].description);
  }
});

test.each([
  [["SELECT", "1;"], ["SELECT\n1"]],
  [
    ["SELECT 1; SELECT", "2; -- done"],
    ["SELECT 1", "SELECT\n2"],
  ],
  [["SELECT 'a;", "b';"], ["SELECT 'a;\nb'"]],
  [["SELECT 1 -- not yet;", ";"], ["SELECT 1"]],
  [["/* a;", "b; */ SELECT 1;"], ["SELECT 1"]],
  [["on=replica dfs -ls /a/*;"], ["on=replica dfs -ls /a/*"]],
  [["-- only a comment"], []],
])("the lines %j end a statement at the last", (lines, statements) => {
  const buffer = new StatementBuffer();
  expect(lines.map((line) => buffer.add(line))).toEqual([...lines.slice(1).map(() => []), statements]);
  expect(buffer.isEmpty).toBe(true);
});

test("a table lines up wide characters, and shows escapes as text", () => {
  expect([...resultTable(textResult(["a\n"], [["日本語"], ["\u001b"], [null]]))]).toEqual([
    "+--------+",
    "| a\\n    |",
    "+--------+",
    "| 日本語 |",
    "| \\u001b |",
    "| NULL   |",
    "+--------+",
  ]);
});

test("a table that is too wide folds its widest cells, and loses nothing", () => {
  expect([...resultTable(textResult(["path", "id"], [["/a/very/long/path/name", "1"]]), 23)].slice(3, 5)).toEqual([
    "| /a/very/long/p | 1  |",
    "| ath/name       |    |",
  ]);
});
