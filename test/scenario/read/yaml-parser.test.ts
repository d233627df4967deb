import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse, parseDocument } from "yaml";
import { parseYaml } from "../../../src/scenario/read/yaml-parser.js";
import { toYamlNode } from "../../../src/scenario/read/yaml-tree.js";

const BATCH_SIZES = [1, 2, 7, 30, undefined];
const FIRST = readFileSync("scenarios/first.yaml", "utf8");

const ODD = `%TAG !e! tag:yaml.org,2002:
---
a: &x [1, 2 , # c
  [3], {a, b: , ? c : d}, "e", !e!str 1, *x, ]
? b
: - 1
    # c

  -
  - |
   ${"x".repeat(2000)}
# d

c:
d: {}
e:
- b: 1
  c: 2 # x
     # y
  d: 4
...
`;

test.each([FIRST, JSON.stringify(parse(FIRST), null, 2), ODD])("batches give the library's own tree: %#", (text) => {
  const whole = toYamlNode(parseDocument(text).contents, () => undefined);
  for (const size of BATCH_SIZES) expect(parseYaml(text, size)).toEqual(whole);
});

test.each([
  "[1, 2, 3,, 4, 5]",
  "[[1], [2], [3] [4], [5]]",
  "[1, 2, 3}",
  "a: [1, 2, 3\nb: 1",
  "a: 1\nb: 2\nc\nd: 4\ne: 5\nf: 6",
  "- a: 1\n- b: 2\n - c\n- d\n- e\n",
  "- 1\n- 2\n- !what 3\n- 4\n- 5\n- 6",
  "- 1\n- 2\n- 3\n---\n- 4",
])("batches give the library's own error for %j", (text) => {
  const { errors, warnings } = parseDocument(text);
  const { code, pos } = errors[0] ?? warnings[0];
  for (const size of BATCH_SIZES) {
    expect(() => parseYaml(text, size)).toThrow(expect.objectContaining({ code, offset: pos[0] }));
  }
});

test.each([
  ["an item that never ends", `- a\n- ${"&a ".repeat(1_000_000)}`, "MULTIPLE_ANCHORS", 9],
  ["a log", "INFO: a: b\n".repeat(400_000), "BLOCK_AS_IMPLICIT_KEY", 6],
])("%s is refused where it first goes wrong", { timeout: 60_000 }, (_, text, code, offset) => {
  expect(() => parseYaml(text)).toThrow(expect.objectContaining({ code, offset }));
});
