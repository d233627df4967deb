// Hadoop's globs: `*`, `?`, `[a-c]`, `[^a]`, `{a,b}` and `\` before a character that stands for itself.
import { matchesWildcards } from "../../../../collections/wildcards.js";
import { IOException } from "../../../hdfs/errors.js";
import type { Hdfs } from "../../../hdfs/hdfs.js";
import { splitUri } from "../../../hdfs/paths.js";

const MAX_ALTERNATIVES = 10_000;
const TOKEN = /\\.|\[(?:\\.|[^\]\\])+\]|./gsu;

function tokensOf(pattern: string): string[] {
  return pattern.match(TOKEN) ?? [];
}

function illegal(pattern: string, reason: string): IOException {
  return new IOException(`Illegal file pattern: ${reason} in ${pattern}`);
}

function withoutGroups(pattern: string): string[] {
  const patterns = [pattern];
  const plain = new Set<string>();
  for (const each of patterns) {
    const tokens = tokensOf(each);
    const open = tokens.lastIndexOf("{");
    if (open < 0) {
      plain.add(each);
      continue;
    }
    const close = tokens.indexOf("}", open);
    if (close < 0) throw illegal(pattern, "Unclosed group");
    if (patterns.length > MAX_ALTERNATIVES) throw illegal(pattern, "Too many alternatives");
    for (let start = open + 1, end = start; end <= close; end++) {
      if (end < close && tokens[end] !== ",") continue;
      patterns.push([...tokens.slice(0, open), ...tokens.slice(start, end), ...tokens.slice(close + 1)].join(""));
      start = end + 1;
    }
  }
  return [...plain];
}

function isWildcard(token: string): boolean {
  return token === "*" || token === "?" || token[0] === "[";
}

function literalOf(token: string): string {
  return token.replace(/^\\(?=.)/su, "");
}

function accepts(token: string, char: string): boolean {
  if (token[0] !== "[") return token === "?" || literalOf(token) === char;
  const negated = /^\[[!^]/.test(token);
  const ranges = [...token.slice(negated ? 2 : 1, -1).matchAll(/\\?(.)(?:-\\?(.))?/gsu)];
  return ranges.some(([, low = "", high = low]) => low <= char && char <= high) !== negated;
}

export function joinPath(directory: string, name: string): string {
  return directory === "" || directory.endsWith("/") ? directory + name : `${directory}/${name}`;
}

function expandPlain(hdfs: Hdfs, pattern: string): string[] {
  const [fileSystem, path] = splitUri(pattern);
  let found = [path[0] === "/" || fileSystem !== "" ? `${fileSystem}/` : ""];
  for (const segment of path.split("/").filter((name) => name !== "")) {
    const tokens = tokensOf(segment);
    if (tokens.includes("[")) throw illegal(pattern, "Unclosed character class");
    found = found.flatMap((directory) => {
      if (!tokens.some(isWildcard)) return [joinPath(directory, tokens.map(literalOf).join(""))];
      const children = hdfs.stat(directory)?.isDirectory ? hdfs.list(directory) : [];
      return children
        .filter(({ name }) => matchesWildcards(name, tokens, accepts))
        .map(({ name }) => joinPath(directory, name));
    });
  }
  return found.filter((each) => hdfs.exists(each));
}

/** The paths that exist and match, sorted. Each is qualified only as far as the pattern is. */
export function expandGlob(hdfs: Hdfs, pattern: string): string[] {
  return [...new Set(withoutGroups(pattern).flatMap((plain) => expandPlain(hdfs, plain)))].sort();
}
