// The text of a scenario file, as plain data that can be traced back to its lines and columns.

import { LineCounter, parseDocument, type YAMLError } from "yaml";
import { abridge } from "../../collections/abridge.js";
import { type DataMap, emptyMap, isDataMap } from "../format/data.js";
import { SCENARIO_LIMITS } from "../format/limits.js";
import { type Path, type Place, type PlacedProblem, unknown } from "../format/problem.js";
import { findExcess } from "./yaml-size.js";
import { type AliasNode, type CollectionNode, entryOf, keyText, toYamlNode, type YamlNode } from "./yaml-tree.js";

const MERGE_KEY = "<<";
const TOO_DEEP = `Lists and maps are nested more than ${SCENARIO_LIMITS.nesting} deep.`;

// The core schema applies even under "%YAML 1.1", where `on` would be a boolean. `convertMap` finds repeated keys.
const PARSE_OPTIONS = { schema: "core", uniqueKeys: false, prettyErrors: false } as const;

class YamlRefusal extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

export class YamlSource {
  readonly data: unknown;
  /** Why there is no data. */
  readonly problem: PlacedProblem | undefined;
  readonly root: YamlNode | undefined;

  private readonly lines = new LineCounter();
  private readonly anchors = new Map<string, YamlNode>();
  private readonly targets = new Map<AliasNode, YamlNode>();
  private values = 0;
  private characters = 0;

  constructor(readonly text: string) {
    let lineStart = 0;
    do {
      this.lines.addNewLine(lineStart);
      lineStart = text.indexOf("\n", lineStart) + 1;
    } while (lineStart > 0);
    try {
      this.root = this.parse();
      this.data = this.convert(this.root, 0);
    } catch (error) {
      if (!(error instanceof YamlRefusal)) throw error;
      this.problem = { ...this.placeAt(error.offset), message: abridge(error.message) };
    }
  }

  /** The node at a path, through aliases and merges. */
  nodeAt(path: Path): YamlNode | undefined {
    let node = this.root;
    for (const key of path) node = this.resolve(this.child(node, key).value);
    return node;
  }

  /** Where a path leads, or as far as it leads. */
  locate(path: Path, atKey = false): Place {
    let node = this.root;
    let offset = node?.start ?? 0;
    for (const [index, key] of path.entries()) {
      const child = this.child(node, key);
      const isEmpty = child.value?.start === child.value?.end;
      const shown = isEmpty || (atKey && index === path.length - 1) ? (child.key ?? child.value) : child.value;
      offset = shown?.start ?? offset;
      node = this.resolve(child.value);
    }
    return this.placeAt(offset);
  }

  placeAt(offset: number): Place {
    const { line, col } = this.lines.linePos(offset);
    return { line: Math.max(line, 1), column: Math.max(col, 1) };
  }

  /** The text of a line, without its ending. */
  line(line: number): string {
    const { lineStarts } = this.lines;
    return this.text.slice(lineStarts[line - 1] ?? 0, lineStarts[line]).replace(/\r?\n$/, "");
  }

  private parse(): YamlNode | undefined {
    const excess = findExcess(this.text);
    if (excess) throw new YamlRefusal(excess.message, excess.offset);
    try {
      const { contents, errors, warnings } = parseDocument(this.text, PARSE_OPTIONS);
      // Later errors are mostly echoes of the first.
      const error = errors[0] ?? warnings[0];
      if (error) throw new YamlRefusal(this.explain(error), error.pos[0]);
      return toYamlNode(contents);
    } catch (error) {
      throw error instanceof RangeError ? new YamlRefusal(TOO_DEEP, 0) : error;
    }
  }

  private explain(error: YAMLError): string {
    if (error.code === "RESOURCE_EXHAUSTION") return TOO_DEEP;
    if (error.code === "MULTIPLE_DOCS") return "A file holds one scenario, and a second document starts here.";
    const line = this.line(this.placeAt(error.pos[0]).line);
    let hint = "";
    if (/^\s*```/.test(line)) hint = " Remove the ``` lines of Markdown.";
    else if (/^\s*\/[/*]|[,{}[\]]\s+\/[/*]/.test(line)) hint = " A comment starts with #.";
    else if (/[[{,] *(\w+: +)?\$\{/.test(line)) hint = ' Inside [ ] or { }, put quotes around "${...}".';
    else if (/^ *\t/.test(line) && error.code !== "TAB_AS_INDENT") hint = " Indent with spaces, not tabs.";
    else if (error.code === "BLOCK_AS_IMPLICIT_KEY") hint = ' Text that holds ": " needs quotes, or a | block.';
    return `Invalid YAML: ${error.message}.${hint}`;
  }

  private convert(node: YamlNode | undefined, depth: number): unknown {
    if (!node) return null;
    const offset = node.start;
    if (depth > SCENARIO_LIMITS.nesting) throw new YamlRefusal(TOO_DEEP, offset);
    if (++this.values > SCENARIO_LIMITS.values) {
      throw new YamlRefusal(
        `With its aliases written out, the file has more than ${SCENARIO_LIMITS.values} values.`,
        offset,
      );
    }
    if (node.kind === "alias") {
      const target = this.targets.get(node) ?? this.anchors.get(node.name);
      if (!target) throw new YamlRefusal(unknown("anchor", node.name, this.anchors.keys()), offset);
      this.targets.set(node, target);
      return this.convert(target, depth + 1);
    }
    // An alias means the latest anchor before it, so visiting an older one again must not bring it back.
    if (node.anchor && offset >= (this.anchors.get(node.anchor)?.start ?? 0)) this.anchors.set(node.anchor, node);
    if (node.kind === "scalar") {
      this.characters += node.text.length;
      if (this.characters <= SCENARIO_LIMITS.totalSize) return node.value;
      throw new YamlRefusal(
        `With its aliases written out, the file has more than ${SCENARIO_LIMITS.totalSize} characters.`,
        offset,
      );
    }
    return node.kind === "map" ? this.convertMap(node, depth) : node.items.map((item) => this.convert(item, depth + 1));
  }

  private convertMap(node: CollectionNode, depth: number): DataMap {
    const map = emptyMap();
    let merged: unknown[] = [];
    for (const [index, keyNode] of node.keys.entries()) {
      const key = keyText(keyNode);
      const offset = (keyNode ?? node).start;
      if (key === undefined) throw new YamlRefusal("A key must be plain text.", offset);
      if (key in map) throw new YamlRefusal(`"${key}" is given twice. Is a "-" missing before a new step?`, offset);
      const value = this.convert(node.items[index], depth + 1);
      if (key !== MERGE_KEY) map[key] = value;
      else if ([value].flat().every(isDataMap)) merged = merged.concat(value);
      else throw new YamlRefusal(`${MERGE_KEY} merges a map, or a list of maps.`, offset);
    }
    for (const [key, value] of merged.flatMap((source) => Object.entries(source as DataMap))) {
      if (!(key in map)) map[key] = value;
    }
    return map;
  }

  private resolve(node: YamlNode | undefined): YamlNode | undefined {
    return node?.kind === "alias" ? this.targets.get(node) : node;
  }

  private child(node: YamlNode | undefined, key: string | number): { key?: YamlNode; value?: YamlNode } {
    const own = entryOf(node, key);
    if (own.key || node?.kind !== "map") return own;
    const merge = this.resolve(entryOf(node, MERGE_KEY).value);
    const sources = merge?.kind === "list" ? merge.items.map((item) => this.resolve(item)) : [merge];
    return sources.map((source) => this.child(source, key)).find((found) => found.key) ?? {};
  }
}
