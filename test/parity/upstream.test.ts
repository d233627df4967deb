import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readUpstreamTests } from "../../conformance/page/upstream.js";
import { findScenarioFiles } from "../../src/cli/disk/find-scenarios.js";

const rows = readUpstreamTests();
const tags = new Set<string>(
  findScenarioFiles(["scenarios", "test/scenarios", "test/parity", "conformance/scenarios"])
    .map(({ path }) => readFileSync(path, "utf8"))
    .filter((text) => text.includes("covers"))
    .flatMap((text) => parse(text).covers ?? [])
    .filter((tag) => /^Test\w*\./.test(tag)),
);
const idsOf = (chosen: typeof rows) => chosen.map(({ id }) => id);

test("each upstream test has one whole row", () => {
  expect(rows).toHaveLength(179);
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
