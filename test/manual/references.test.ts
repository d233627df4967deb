import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findScenarioFiles } from "../../src/cli/disk/find-scenarios.js";
import { QUIRKS } from "../../src/emulator/versions/quirks.js";
import { EXEMPTIONS } from "../../src/invariants/verdicts/exemptions.js";
import { INVARIANTS } from "../../src/invariants/verdicts/invariant-names.js";
import { MODIFIERS } from "../../src/scenario/format/modifiers.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { ACTIONS } from "../../src/scenario/steps/actions.js";
import { PAGES, read } from "./pages.js";

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page} ${link}`),
  );
  expect(broken).toEqual([]);
});

test("every rule and quirk has a bundled scenario that covers it", () => {
  const rules = [...read("docs/emulated.md").matchAll(/^\| ([AEUR]\d+) \|/gm)].map(([, id]) => id);
  const covered = findScenarioFiles(["scenarios"]).flatMap(({ path }) => readScenario(read(path)).scenario.covers);
  expect(rules).toHaveLength(33);
  expect([...rules, ...Object.keys(QUIRKS)].filter((name) => !covered.includes(name))).toEqual([]);
});

test("every invariant is in the manual, and has a scenario that breaks it", () => {
  const broken = findScenarioFiles(["test/scenarios/invariants"]).flatMap(({ path }) => {
    const { breaks = [], stepBreaks } = readScenario(read(path)).scenario;
    return [...breaks, ...stepBreaks];
  });
  const names = Object.keys(INVARIANTS);
  expect(names.filter((name) => !read("docs/invariants.md").includes(`\`${name}\``))).toEqual([]);
  // No scenario checks this one. test/fuzz/findings.test.ts breaks it.
  expect(names.filter((name) => !broken.includes(name))).toEqual(["progress"]);
});

test("every exemption is in the manual", () => {
  expect(Object.keys(EXEMPTIONS).filter((name) => !read("docs/invariants.md").includes(`\`${name}\``))).toEqual([]);
});

test("the scenario reference has every action and modifier", () => {
  const keys = [...ACTIONS.map((action) => action.name), ...Object.keys(MODIFIERS)];
  expect(keys.filter((key) => !new RegExp(`\`${key}[:\`]`).test(read("docs/scenarios.md")))).toEqual([]);
});

test("the README shows the scenario that it runs", () => {
  expect(read("README.md")).toContain(read("examples/failed-job.yaml"));
});
