// upstream.tsv has a row for each test in HDP 3.1.5's replication suites. A scenario's `covers` says that it is covered.
// `reason` says why a row is out of scope or has no scenario, and `caveat` where its scenarios check less than Hive's test.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { findScenarioFiles } from "../../src/cli/files.js";

const [header, ...lines] = readFileSync("test/parity/upstream.tsv", "utf8").trimEnd().split("\n");
const rows = lines.map((line) => {
  const [suite, name, area, scope, behaviour, reason] = line.split("\t");
  return { id: `${suite}.${name}`, area, scope, behaviour, reason };
});
const tags = new Set<string>(
  findScenarioFiles(["scenarios", "test/scenarios", "test/parity"])
    .map(({ path }) => readFileSync(path, "utf8"))
    .filter((text) => text.includes("covers"))
    .flatMap((text) => parse(text).covers ?? [])
    .filter((tag) => /^Test\w*\./.test(tag)),
);
const idsOf = (chosen: typeof rows) => chosen.map(({ id }) => id);

test("each upstream test has one whole row", () => {
  expect(header).toBe("suite\ttest\tarea\tscope\tbehaviour\treason\tcaveat");
  expect(new Set(idsOf(rows)).size).toBe(rows.length);
  expect(
    idsOf(rows.filter(({ area, scope, behaviour }) => !area || !behaviour || !/^(in|out)$/.test(scope ?? ""))),
  ).toEqual([]);
});

test("each Suite.test tag names a row that is in scope", () => {
  const inScope = idsOf(rows.filter(({ scope }) => scope === "in"));
  expect([...tags].filter((tag) => !inScope.includes(tag))).toEqual([]);
});

test("each row is covered or has a reason", () => {
  expect(idsOf(rows.filter(({ id, reason }) => !tags.has(id) && !reason))).toEqual([]);
});
