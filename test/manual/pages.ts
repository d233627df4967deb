// The manual's pages, and the fenced blocks in them.
import { readdirSync, readFileSync } from "node:fs";

export const read = (path) => readFileSync(path, "utf8");

const markdownIn = (folder, options) => readdirSync(folder, options).filter((name) => name.endsWith(".md"));

export const PAGES = [...markdownIn("."), ...markdownIn("docs", { recursive: true }).map((name) => `docs/${name}`)];

export function markdownTable(headings, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |\n`;
  return `${line(headings)}${"|---".repeat(headings.length)}|\n${rows.map(line).join("")}`;
}

const BLOCK = /(?:^<!-- given\n((?:(?!-->)[\s\S])*)-->\n+)?^( *)(`{3,}|~{3,})(\w*)(.*)\n([\s\S]*?)^\2\3$/gm;

/** `marks` are the words after the language, and `given` is the text of a `<!-- given` comment just above. */
export function blocksOf(page) {
  return [...page.matchAll(BLOCK)].map(
    ({ 0: whole, 1: given, 2: indent, 3: fence, 4: language, 5: info, 6: body, index }) => {
      const end = index + whole.length - indent.length - fence.length;
      const start = end - body.length;
      const marks = [...info.matchAll(/([\w-]+)(?:=(?:"([^"]*)"|(\S+)))?/g)].map(([, key, quoted, bare]) => [
        key,
        quoted ?? bare ?? "",
      ]);
      return {
        language,
        marks: Object.fromEntries(marks),
        given,
        text: body.replace(new RegExp(`^${indent}`, "gm"), ""),
        line: page.slice(0, start).split("\n").length - 1,
        /** The page with another text here. Later blocks must be replaced first. */
        replaceIn: (edited, text) => edited.slice(0, start) + text.replace(/^(?=.)/gm, indent) + edited.slice(end),
      };
    },
  );
}
