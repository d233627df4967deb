// Actions on HDFS, behind Hive's back.
import { sizeOfShownLines } from "../../emulator/storage/decoded-size.js";
import { type Result, textResult } from "../../emulator/values/result.js";
import { filledText, text } from "../format/fields.js";
import { PLACED, RETURNS_ROWS } from "../format/modifiers.js";
import { defineAction } from "./action.js";

export const ls = defineAction({
  name: "ls",
  keys: { ls: filledText.describe("Lists a directory, given as a path or a full URI.") },
  modifiers: [...PLACED, ...RETURNS_ROWS, "error"],
  run: (step, { cluster }) => listing(cluster.hdfs.list(step.ls).map(({ name }) => name)),
});

export function listing(names: readonly string[]): Result {
  const rows = names.map((name) => [name]);
  return textResult(["name"], rows);
}

export const cat = defineAction({
  name: "cat",
  keys: { cat: filledText.describe("Reads a file, as a row per line.") },
  modifiers: [...PLACED, ...RETURNS_ROWS, "error"],
  run(step, { cluster }) {
    const whole = cluster.hdfs.read(step.cat);
    cluster.sim.budget.assertRoomFor(sizeOfShownLines(whole));
    const lines = whole.split(/\r?\n/);
    if (lines.at(-1) === "") lines.pop();
    return contents(lines);
  },
});

export function contents(lines: readonly string[]): Result {
  const rows = lines.map((line) => [line]);
  return { ...textResult(["line"], rows), ordered: true };
}

export const put = defineAction({
  name: "put",
  keys: {
    put: filledText.describe("Writes a file, and its parents."),
    text: text.describe("What the file holds."),
  },
  modifiers: [...PLACED, "error"],
  run: (step, { cluster }) => void cluster.hdfs.write(step.put, step.text),
});
