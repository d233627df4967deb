// Files as editors, other systems and wikis leave them.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { runFile } from "../../../src/cli/scenario-files/run-file.js";
import { loadEngine } from "../../../src/emulator/cluster/world.js";

await loadEngine();

const folder = fs.mkdtempSync(join(tmpdir(), "hivesim é "));
afterAll(() => fs.rmSync(folder, { recursive: true }));

function save(name, contents) {
  fs.writeFileSync(join(folder, name), contents);
  return { path: join(folder, name) };
}

const SCRIPT = `-- thé
Create TABLE Tea (
  Id iNt, -- key
  name STRING
);
insert INTO tea Values (1, 'thé'), (2, 'the\u0301'), (3, '茶😀');
`;

const scenario = (last) => `# Чай
steps:
  - &there
    on: replica
    sql-file: my thé.sql
  - &read { on: replica, sql: "select NAME, LENGTH(name) from TEA order by ID" }
  - <<: *read
    rows: # all
      - [thé, 3]
      - ["the\u0301", 4]
      - ${last}
`;

const utf16 = (text) => Buffer.from(text, "utf16le");

const FORMS = {
  clean: (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "a byte order mark": (text) => `\ufeff${text}`,
  "UTF-16 from Windows": (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  "trailing spaces and tabs": (text) => text.replaceAll("\n", " \t\n"),
  "tabs between words": (text) => text.replace(/(?<=[:,]) /g, "\t"),
  "no last line end": (text) => text.trimEnd(),
};

test.each(Object.entries(FORMS))("%s: runs, and --update changes the row alone", (_, form) => {
  save("my thé.sql", form(SCRIPT));
  const file = save("a b.yml", form(scenario("[oat,2]")));
  expect(runFile(file).run.failures).toMatchObject([{ line: 8, rows: { unexpected: [["茶😀", "2"]] } }]);
  expect(runFile(file, { update: true }).status).toBe("passed");
  const expected = Buffer.from(form(scenario("NEW")));
  const encoded = (text) => (typeof form("") === "string" ? Buffer.from(text) : form(text).subarray(form("").length));
  const at = expected.indexOf(encoded("NEW"));
  const parts = [expected.subarray(0, at), encoded('["茶😀", 2]'), expected.subarray(at + encoded("NEW").length)];
  expect(fs.readFileSync(file.path)).toEqual(Buffer.concat(parts));
});

test.each([
  ["steps:\n\t- note: a\n", 2, "Tabs are not allowed as indentation"],
  ["steps:\n  - sql: |\n      SELECT 1\n\t- note: a\n", 4, "Indent with spaces, not tabs"],
  ["```yaml\nsteps:\n  - note: a\n```\n", 1, "Remove the ``` lines"],
  ['{ "steps": [{ "note": "a" }] } // mine\n', 1, "A comment starts with #"],
  ['// mine\n{ "steps": [{ "note": "a" }] }\n', 1, "A comment starts with #"],
  ["steps:\n  - sql:\u00a0SELECT 1\n", 2, "U+00A0 is a no-break"],
  ["name:\u00a0A\n# why\nsteps: [note: a]\n", 3, "On line 1, U+00A0"],
  ["steps:\n\u00a0\u00a0- sql: SELECT 1\n", 2, "U+00A0 is a no-break"],
  ["steps:\n  \u2013 sql: SELECT 1\n", 2, "U+2013 is a typographic dash"],
  ["steps:\n  - { sql: SELECT 1, on: \u201creplica\u201d }\n", 2, "U+201C is a typographic quote"],
  ["steps:\n  - s\u200bql: SELECT 1\n", 2, "U+200B is invisible"],
  [
    "steps:\n  - repeat: 1\n    on: replica\n    steps:\n      - configure:\n          hive.metastore.warehouse.dir: hdfs://source/w\n",
    6,
    "cannot be on hdfs://source",
  ],
  ["steps:\n  - configure: { hive.repl.cmrootdir: 'hdfs://nn1/cm' }\n", 2, "cannot be on hdfs://nn1"],
])("%j is refused with its cause", (text, line, cause) => {
  expect(runFile(save("a.yaml", text)).problems).toContainEqual(
    expect.objectContaining({ line, message: expect.stringContaining(cause) }),
  );
});

test("a directory that is known only at run time fails in its own step", () => {
  const text = `steps:
  - { sql: "SELECT 's3a://b/cm' dir", save: s }
  - configure: { hive.repl.cmrootdir: "\${s.dir}" }
  - advance: 2d`;
  expect(runFile(save("a.yaml", text)).run.failures).toMatchObject([
    { line: 3, message: expect.stringContaining("cannot be on s3a://b") },
  ]);
});

test("a cluster's name in another script is blamed, and not its empty value", () => {
  const { problems } = runFile(save("a.yaml", "clusters:\n  東京:\nsteps: []"));
  expect(problems).toMatchObject([{ line: 2, message: expect.stringMatching(/^A cluster's name/) }]);
});

test("Latin-1 is refused with its place, in a scenario and in its SQL file", () => {
  const latin = (text) => Buffer.from(text, "latin1");
  expect(runFile(save("a.yaml", latin("steps:\n  - note: thé\n"))).problems[0].message).toContain("line 2, column 13");
  save("b.sql", latin("\n\nSELECT 'ï'"));
  expect(runFile(save("a.yaml", "steps: [sql-file: b.sql]")).problems[0].message).toMatch(/b\.sql.*line 3, column 9/);
});

test("UTF-16 without its byte order mark is refused by name, in a scenario and in its SQL file", () => {
  const cause = "UTF-16 without a byte order mark";
  expect(runFile(save("a.yaml", utf16("steps: []"))).problems[0].message).toContain(cause);
  save("b.sql", utf16("SELECT 1").swap16());
  expect(runFile(save("a.yaml", "steps: [sql-file: b.sql]")).problems[0].message).toContain(cause);
});

test("UTF-32 is refused by name", () => {
  const bytes = Buffer.from(Uint32Array.from("\ufeffsteps: []", (character) => character.charCodeAt(0)).buffer);
  expect(runFile(save("a.yaml", bytes)).problems[0].message).toContain("It is UTF-32");
});

test("--update writes no file that would be too large to read", () => {
  const text = `steps: [{ sql: "SELECT repeat('茶', 3000000)", rows: [] }]`;
  const file = save("a.yaml", text);
  expect(runFile(file, { update: true }).notices).toEqual(["Left the file alone. It would be larger than 8 MB."]);
  expect(fs.readFileSync(file.path, "utf8")).toBe(text);
}, 60_000);
