import { resolve } from "node:path";
import { expect, test } from "vitest";
import { runExamples } from "./examples.js";
import { PAGES, read } from "./pages.js";

test.each(PAGES)("the examples of %s work, and print what it shows", async (path) => {
  const { problems, refreshed } = await runExamples(read(path));
  expect(problems).toEqual([]);
  await expect(refreshed).toMatchFileSnapshot(resolve(path));
});

const fenced = (info, text) => `\`\`\`${info}\n${text}\n\`\`\`\n`;

test.each([
  ["yaml", "steps: [{ sql: SELECT 1, rows: [2] }]", "The rows differ"],
  ["yaml", "- advanse: 1h", "Did you mean"],
  ["sql", "SELECT * FROM nothing;", "Table not found"],
  ["sh", "hivesim list nothing", "exits with 2"],
  ["sh", "hivesim fuzz --tim 1s", "no option --tim"],
  ['sh not-run="it is slow"', "hivesim fuz", 'no command "fuz"'],
  ["sh", "make", "Only hivesim's own"],
  ["ts from=src/index.ts", "export const nothing = 1;", "not in src/index.ts"],
  ["", "Some output", "Nothing runs this block"],
])("a wrong example is found: %s %s", async (info, text, message) => {
  const { problems } = await runExamples(`# Title\n\n${fenced(info, text)}`);
  expect(problems).toEqual([expect.stringMatching(new RegExp(`^3: .*${message}`, "s"))]);
});

test("steps follow those that are given, and only stale output is refreshed", async () => {
  const given = `<!-- given\n- sql: CREATE TABLE t (id INT)\n-->\n${fenced("sql", "SELECT * FROM t")}`;
  const page = (version) => given + fenced("console", `$ hivesim --version\n${version}\n$ hivesim -h\nUsage: ...\n...`);
  expect(await runExamples(page("0.0.0"))).toEqual({
    problems: [],
    refreshed: page(JSON.parse(read("package.json")).version),
  });
});
