import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  appendToLog,
  checkFolder,
  Output,
  replaceTextFile,
  trimLog,
  writeNewFile,
} from "../../../src/cli/disk/outputs.js";
import { readTextFile } from "../../../src/cli/disk/read-text.js";
import { inFolder } from "../harness.js";

function folder(files = {}) {
  const { cwd, read } = inFolder(files);
  const at = (name) => join(cwd, name);
  const record = (name, text = "steps: []\n") => new Output(at(name), "recording").write(text);
  const replace = (name, text) => replaceTextFile(at(name), readTextFile(at(name)), text);
  return { at, read, record, replace, list: () => fs.readdirSync(cwd) };
}

test("an output replaces an empty file, and itself, also after Git has changed its line ends", () => {
  const { at, read, record, list } = folder({ a: "" });
  record("a", "name: thé\n");
  fs.writeFileSync(at("a"), read("a").replaceAll("\n", "\r\n"));
  record("a", "name: jam\n");
  expect([read("a"), list()]).toEqual([expect.stringMatching(/^name: jam\n# hivesim .*\n$/), ["a"]]);
});

test.each([
  ["a changed value", (text) => text.replace("[]", "[note: a]"), "has been edited"],
  ["an added line", (text) => `${text}name: mine\n`, "has been edited"],
  ["its seal cut off", (text) => text.replace(/#.*\n/, ""), "is no recording that hivesim wrote"],
])("an output with %s is refused", (_, edit, reason) => {
  const { at, read, record } = folder();
  record("a");
  const edited = edit(read("a"));
  fs.writeFileSync(at("a"), edited);
  expect(() => record("a")).toThrow(reason);
  expect(read("a")).toBe(edited);
});

test("one kind of output does not replace another", () => {
  const { at, record } = folder();
  record("a");
  expect(() => new Output(at("a"), "timeline")).toThrow("is no timeline");
});

test("a file that appears during the run is kept", () => {
  const { at, read } = folder();
  const output = new Output(at("a"), "timeline");
  fs.writeFileSync(at("a"), "mine");
  expect(() => output.write("page")).toThrow("is no timeline");
  expect(read("a")).toBe("mine");
});

test("a link is followed and kept, also if it dangles", () => {
  const { at, read, record } = folder({ mine: "mine" });
  fs.mkdirSync(at("x/y"), { recursive: true });
  const links = { a: "mine", deep: "x/y", b: "deep/../new", c: "gone/new", loop: "loop" };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, at(name));
  expect(() => record("a")).toThrow("is no recording");
  expect(() => record("c")).toThrow("no such file");
  expect(() => record("loop")).toThrow("too many symbolic links");
  record("b");
  expect([read("x/new"), fs.readlinkSync(at("b"))]).toEqual([expect.stringMatching(/^steps/), links.b]);
});

test("an input is refused under any name, though hivesim wrote it", () => {
  const { at, record } = folder();
  record("a");
  fs.linkSync(at("a"), at("b"));
  expect(() => new Output(at("b"), "recording", new Map([[at("a"), "the scenario"]]))).toThrow("it is the scenario");
});

test("a finding passes over every name that is taken, unless by the same finding", () => {
  const { at, read } = folder({ "a.yaml": "mine" });
  fs.symlinkSync("gone", at("a-2.yaml"));
  fs.mkdirSync(at("a-3.yaml"));
  expect([1, 2].map(() => writeNewFile(at("a"), ".yaml", "found"))).toEqual([at("a-4.yaml"), at("a-4.yaml")]);
  expect([read("a.yaml"), read("a-4.yaml")]).toEqual(["mine", "found"]);
});

test("a folder is checked without being made", () => {
  const { at, list } = folder({ a: "mine" });
  checkFolder(at("x/y"));
  expect(() => checkFolder(at("a"))).toThrow("is not a folder");
  expect(list()).toEqual(["a"]);
});

test.each([
  ["symbolic", fs.symlinkSync],
  ["hard", fs.linkSync],
])("a file that is rewritten through a %s link keeps it, with its owner, group and mode", (_, link) => {
  const { at, read, replace, list } = folder({ a: "old" });
  link(at("a"), at("link"));
  // Only root can give a file away.
  if (process.getuid?.() === 0) fs.chownSync(at("a"), 1234, 5678);
  fs.chmodSync(at("a"), 0o664);
  const { uid, gid, mode, nlink } = fs.statSync(at("a"));
  for (const text of ["longer", "less"]) {
    replace("link", text);
    expect(read("a")).toBe(text);
  }
  expect(fs.statSync(at("a"))).toMatchObject({ uid, gid, mode, nlink });
  expect(list()).toEqual(["a", "link"]);
});

test("a log is trimmed only if it has no other name", () => {
  const { at, read } = folder({ own: "1\n2\n", other: "1\n2\n" });
  fs.symlinkSync("other", at("link"));
  for (const name of ["own", "link"]) {
    trimLog(at(name), ["2"]);
    appendToLog(at(name), "3");
  }
  expect([read("own"), read("other")]).toEqual(["2\n3\n", "1\n2\n3\n"]);
});

test.skipIf(process.platform === "win32")("an output may go to a pipe whose reader leaves early", async () => {
  const { at, record } = folder();
  execFileSync("mkfifo", [at("pipe")]);
  const reader = spawn("head", ["-c", "3", at("pipe")]);
  record("pipe", "tea".repeat(1_000_000));
  expect(String(await once(reader.stdout, "data"))).toBe("tea");
});

test("no other source file writes to the disk", () => {
  const writes = /\b(write|append|copy)File(Sync)?\b|\b(rename|rm|unlink|mkdir|truncate|cp)Sync\b|createWriteStream/;
  const writers = fs.readdirSync("src", { recursive: true }).filter((name) => {
    const text = /\.tsx?$/.test(name) ? fs.readFileSync(join("src", name), "utf8") : "";
    return text.includes('"node:fs') && writes.test(text);
  });
  expect(writers).toEqual(
    ["atomic-write.ts", "outputs.ts", "scratch-folder.ts"].map((name) => join("cli", "disk", name)),
  );
});
