import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { findScenarioFiles } from "../src/cli/files.js";
import { QUIRKS } from "../src/emulator/versions/quirks.js";
import { run } from "../src/index.js";
import { readScenario } from "../src/scenario/scenario.js";

const read = (path) => readFileSync(path, "utf8");
const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []))];

test("the README shows its scenario, and what running it prints", async () => {
  expect(read("README.md")).toContain(read("scenarios/first.yaml"));
  expect(read("README.md")).toContain((await run("scenarios/first.yaml")).text);
});

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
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
