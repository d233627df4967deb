import { describe, expect, test } from "vitest";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";

const problemsOf = (text, options?) =>
  readScenario(text, options).problems.map(({ line, column, message }) => `${line}:${column} ${message}`);

describe("a step is refused, at its place and with advice", () => {
  test.each([
    ["sqll: SELECT 1", '2:5 Unknown key "sqll". Did you mean "sql"?'],
    ["{ sql: x, row: [] }", '2:15 Unknown key "row". Did you mean "rows"?'],
    ["{ note: x, advanse: 1h }", 'Did you mean "advance"?'],
    ["{ sql: x, __proto__: 1 }", 'Unknown key "__proto__"'],
    ["{ sql: x, constructor: 1 }", 'Unknown key "constructor"'],
    ["{ sql: x, true: replica }", 'write "cluster" instead'],
    ["{ sql: x, on: replcia }", '2:19 Unknown cluster "replcia". Did you mean "replica"?'],
    ["{ sql: x, on: source, cluster: source }", 'means the same as "on"'],
    ["disconnect: [source, mars]", '2:26 Unknown cluster "mars". Use source or replica.'],
    ["disconnect: [source, source]", "two different clusters"],
    ["{ sql: x, ls: /a }", 'has "sql" and "ls"'],
    ["{ on: source }", "has no action"],
    ["just text", "A step is a map"],
    ["sql:", "2:5 This has no value."],
    ["put: /a", '"text" is missing.'],
    ["{ advance: 1h, rows: [] }", '"rows" does not suit advance'],
    ["advance: 10", "Expected a duration"],
    ["advance: 999999999d", "at most 100 years"],
    ["{ sql: x, hold: txn.commit }", 'needs "as: NAME"'],
    ["{ sql: x, as: a, rows: [] }", 'goes on the "continue"'],
    ["{ sql: x, error: true, count: 1 }", 'cannot go with "error"'],
    ["{ sql: x, error: false }", "Expected a code, a text or true."],
    ["{ sql: x, fault: txn.comit }", 'Unknown point "txn.comit". Did you mean "txn.commit"?'],
    ["fault: { at: load.tabel }", '2:18 Unknown point "load.tabel". Did you mean "load.table"?'],
    ["fault: { at: load.table, nht: 2 }", 'Did you mean "nth"?'],
    ["fault: { at: load.table, nth: 0 }", "whole number from 1"],
    ["fault: { at: load.table, table: db.t }", "without its database"],
    ["{ sql: x, rows: [{ n: { lte: 1 } }] }", 'Unknown key "lte"'],
    ["{ sql: x, rows: [{ n: { lt: few } }] }", "Expected a number."],
    ["{ sql: x, rows: [[[1]]] }", "Expected a single value."],
    ["{ sql: x, lacks: [{}] }", "at least one column"],
    ["{ sql: x, rows: 1 }", "Expected a list."],
    ["{ sql: x, breaks: [convergs] }", 'Did you mean "converges"?'],
    ["configure: { hive.txn.timeout: soon }", "2:36 hive.txn.timeout expects a time"],
    ["continue: nobody", 'Unknown background step "nobody".'],
    ["sql: SELECT ${nope}", 'Unknown variable "nope".'],
    ["sql: SELECT ${i}", "only inside"],
    ["sql: SELECT ${oops", "never closed"],
    ["{ sql: x, rows: [${a}] }", 'put quotes around "${...}"'],
    ["sql: SELECT 'a: b'", "needs quotes, or a | block"],
    ["sql: SELECT 'issue #5'", 'cuts this SQL off at " #"'],
    ["sql: SELECT 1 -- one\n      FROM t", "joins these lines"],
    ["sql: >\n      SELECT 1 -- one\n      FROM t", "joins these lines"],
    ["sql: a\n    sql: b", '3:5 "sql" is given twice'],
    ["sql: *nothing", 'Unknown anchor "nothing"'],
    ["{ repeat: 100001, steps: [] }", "from 0 to 100000"],
    ["{ repeat: 2, steps: [{ sqll: x }] }", '2:28 Unknown key "sqll"'],
    ["{ repeat: 9999, steps: [{ repeat: 9999, steps: [{ note: x }] }] }", "more than 1000000 steps"],
  ])("%s", (step, expected) => {
    expect(problemsOf(`steps:\n  - ${step}\n`)).toEqual([expect.stringContaining(expected)]);
  });
});

describe("a file is refused", () => {
  const bomb = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join("\n");
  test.each([
    ["empty", "", "1:1 A scenario is a map"],
    ["no steps", "name: x", '"steps" is missing.'],
    ["a key", "nmae: x\nsteps: []", '1:1 Unknown key "nmae". Did you mean "name"?'],
    ["a newer format", "hivesim: 2\nnovelty: 1", "needs format 2"],
    ["a version", "clusters: { a: { version: hdp-3.2 } }\nsteps: []", 'Did you mean "hdp-3.1"?'],
    ["a quirk", "clusters: { a: { quirks: { HIVE-27979: true } } }\nsteps: []", 'Did you mean "HIVE-27797"?'],
    ["no cluster", "clusters: {}\nsteps: []", "at least one cluster"],
    ["an invariant", "ignores: [monotnic]\nsteps: []", 'Did you mean "monotonic"?'],
    ["two documents", "steps: []\n---\nsteps: []", "second document"],
    ["deep nesting", `steps: ${"[".repeat(20_000)}${"]".repeat(20_000)}`, "nested more than 64"],
    ["an alias in its own anchor", "steps: &a [*a]", "nested more than 64"],
    ["an alias bomb", `a0: &a0 x\n${bomb}`, "more than 1000000 values"],
  ])("%s", (_, text, expected) => {
    expect(problemsOf(text)).toEqual([expect.stringContaining(expected)]);
  });
});

test.each([
  "sql: SELECT '#1' # a comment",
  "sql: SELECT 1\n      FROM t -- the end",
  "sql: SELECT '--'\n      FROM t",
  "sql: |\n      SELECT 'a #b' -- one\n      FROM t",
  "sql: SELECT '$${x}', ${hiveconf:a}, ${hivevar:b}",
  "&base { sql: x, on: replica }\n  - *base\n  - { <<: *base, count: 1 }",
  '{ sql: x, save: n }\n  - { repeat: "${n}", steps: [{ advance: "${i}h" }, { sql: x, on: "${n.where}" }] }',
])("%j is accepted", (step) => {
  expect(problemsOf(`steps:\n  - ${step}\n`)).toEqual([]);
});

test("every problem is reported, in the file's order, with CRLF too", () => {
  const text = "steps:\r\n  - { sql: x, save: boot }\r\n  - ls: ${bot.dir}\r\n  - stop: mars\r\nabuot: x\r\n";
  expect(problemsOf(text)).toEqual([
    '3:9 Unknown variable "bot". Did you mean "boot"?',
    '4:11 Unknown cluster "mars". Use source or replica.',
    '5:1 Unknown key "abuot". Did you mean "about"?',
  ]);
});

test("values stay as they were typed", () => {
  const text = 'steps: [{ sql: x, rows: [[10.50, 007, 9007199254740993, 1e3, 0x1F, True, no, null, "null"]] }]';
  expect(readScenario(text).scenario.steps[0].rows).toEqual([
    ["10.50", "007", "9007199254740993", "1e3", "0x1F", "True", "no", null, "null"],
  ]);
});

test("vars build on each other, reach the clusters, and can be overridden", () => {
  const text = 'vars: { v: "3.1", full: "hdp-${v}" }\nclusters: { a: { version: "${full}" } }\nsteps: []';
  expect(readScenario(text).scenario.clusters[0].version).toBe("hdp-3.1");
  expect(readScenario(text, { vars: new Map([["v", "3.1.5"]]) }).scenario.clusters[0].version).toBe("hdp-3.1.5");
});

test("a file that a step names must be readable", () => {
  const readFile = () => {
    throw new Error("Gone.");
  };
  expect(problemsOf("steps: [{ sql-file: a.sql }]", { readFile })).toEqual(["1:21 Cannot read a.sql: Gone."]);
});
