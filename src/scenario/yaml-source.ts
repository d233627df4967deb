// The text of a scenario file, as plain data that can be traced back to its lines and columns.
import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  type Scalar,
  type YAMLError,
  type YAMLMap,
} from "yaml";
import { LIMITS } from "../emulator/limits.js";
import { type DataMap, emptyMap, isDataMap } from "./data.js";
import { type Path, type Place, type PlacedProblem, unknown } from "./problem.js";
import { findExcess, TOO_DEEP } from "./yaml-size.js";

const MERGE_KEY = "<<";

class Refusal extends Error {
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
  readonly root: Node | undefined;

  private readonly lines = new LineCounter();
  private readonly anchors = new Map<string, Node>();
  private readonly targets = new Map<Alias, Node>();
  private values = 0;
  private characters = 0;

  constructor(readonly text: string) {
    try {
      this.root = this.parse().contents ?? undefined;
      this.data = this.convert(this.root, 0);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.problem = { ...this.placeAt(error.offset), message: error.message };
    }
  }

  /** The node at a path, through aliases and merges. */
  nodeAt(path: Path): Node | undefined {
    let node = this.root;
    for (const key of path) node = this.resolve(this.child(node, key).value);
    return node;
  }

  /** Where a path leads, or as far as it leads. */
  locate(path: Path, atKey = false): Place {
    let node = this.root;
    let offset = node?.range?.[0] ?? 0;
    for (const [index, key] of path.entries()) {
      const child = this.child(node, key);
      const isEmpty = child.value?.range?.[0] === child.value?.range?.[1];
      const shown = isEmpty || (atKey && index === path.length - 1) ? (child.key ?? child.value) : child.value;
      offset = shown?.range?.[0] ?? offset;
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

  private parse(): Document {
    const excess = findExcess(this.text);
    if (excess) {
      this.lines.addNewLine(0);
      for (const { index } of this.text.slice(0, excess.offset).matchAll(/\n/g)) this.lines.addNewLine(index + 1);
      throw new Refusal(excess.message, excess.offset);
    }
    // The core schema even under "%YAML 1.1", where `on` would be a boolean.
    const options = { lineCounter: this.lines, prettyErrors: false, schema: "core", uniqueKeys: false } as const;
    let document: Document;
    try {
      document = parseDocument(this.text, options);
    } catch (error) {
      if (error instanceof RangeError) throw new Refusal(TOO_DEEP, 0);
      throw error;
    }
    // Later errors are mostly echoes of the first.
    const error = document.errors[0] ?? document.warnings[0];
    if (error) throw new Refusal(this.explain(error), error.pos[0]);
    return document;
  }

  private explain(error: YAMLError): string {
    if (error.code === "RESOURCE_EXHAUSTION") return TOO_DEEP;
    if (error.code === "MULTIPLE_DOCS") return "A file holds one scenario, and a second document starts here.";
    const line = this.line(this.placeAt(error.pos[0]).line);
    let hint = "";
    if (/^\s*```/.test(line)) hint = " Remove the ``` lines of Markdown.";
    else if (/^\s*\/[/*]|[,{}[\]]\s+\/[/*]/.test(line)) hint = " A comment starts with #.";
    else if (/[[{,] *(\w+: +)?\$\{/.test(line)) hint = ' Inside [ ] or { }, put quotes around "${...}".';
    else if (error.code === "BLOCK_AS_IMPLICIT_KEY") hint = ' Text that holds ": " needs quotes, or a | block.';
    return `Invalid YAML: ${error.message}.${hint}`;
  }

  private convert(node: unknown, depth: number): unknown {
    if (!isNode(node)) return null;
    const offset = node.range?.[0] ?? 0;
    if (depth > LIMITS.nesting) throw new Refusal(TOO_DEEP, offset);
    if (++this.values > LIMITS.values) {
      throw new Refusal(`With its aliases written out, the file has more than ${LIMITS.values} values.`, offset);
    }
    if (isAlias(node)) {
      const target = this.targets.get(node) ?? this.anchors.get(node.source);
      if (!target) throw new Refusal(unknown("anchor", node.source, this.anchors.keys()), offset);
      this.targets.set(node, target);
      return this.convert(target, depth + 1);
    }
    // An alias means the latest anchor before it, so visiting an older one again must not bring it back.
    if (node.anchor && offset >= (this.anchors.get(node.anchor)?.range?.[0] ?? 0)) this.anchors.set(node.anchor, node);
    if (isScalar(node)) {
      this.characters += node.source?.length ?? 0;
      if (this.characters <= LIMITS.totalSize) return asTyped(node);
      throw new Refusal(`With its aliases written out, the file has more than ${LIMITS.totalSize} characters.`, offset);
    }
    return isMap(node) ? this.convertMap(node, depth) : node.items.map((item) => this.convert(item, depth + 1));
  }

  private convertMap(node: YAMLMap, depth: number): DataMap {
    const map = emptyMap();
    let merged: unknown[] = [];
    for (const pair of node.items) {
      const key = keyOf(pair);
      const offset = (isNode(pair.key) ? pair.key : node).range?.[0] ?? 0;
      if (key === undefined) throw new Refusal("A key must be plain text.", offset);
      if (key in map) throw new Refusal(`"${key}" is given twice. Is a "-" missing before a new step?`, offset);
      const value = this.convert(pair.value, depth + 1);
      if (key !== MERGE_KEY) map[key] = value;
      else if ([value].flat().every(isDataMap)) merged = merged.concat(value);
      else throw new Refusal(`${MERGE_KEY} merges a map, or a list of maps.`, offset);
    }
    for (const [key, value] of merged.flatMap((source) => Object.entries(source as DataMap))) {
      if (!(key in map)) map[key] = value;
    }
    return map;
  }

  private resolve(node: Node | undefined): Node | undefined {
    return isAlias(node) ? this.targets.get(node) : node;
  }

  private child(node: Node | undefined, key: string | number): { key?: Node; value?: Node } {
    if (isSeq(node)) return { value: nodeOrNothing(node.items[Number(key)]) };
    if (!isMap(node)) return {};
    const pair = node.items.find((item) => keyOf(item) === key);
    if (pair) return { key: nodeOrNothing(pair.key), value: nodeOrNothing(pair.value) };
    const merge = this.resolve(nodeOrNothing(node.items.find((item) => keyOf(item) === MERGE_KEY)?.value));
    const sources = isSeq(merge) ? merge.items.map((item) => this.resolve(nodeOrNothing(item))) : [merge];
    return sources.map((source) => this.child(source, key)).find((found) => found.key) ?? {};
  }
}

function nodeOrNothing(value: unknown): Node | undefined {
  return isNode(value) ? value : undefined;
}

function keyOf(pair: Pair): string | undefined {
  return isScalar(pair.key) ? (pair.key.source ?? String(pair.key.value)) : undefined;
}

/** A number or boolean only if it prints as it was typed, so `10.50` and `007` lose nothing. */
function asTyped(scalar: Scalar): unknown {
  const { value, source } = scalar;
  if (value === null || typeof value === "string") return value;
  return String(value) === source ? value : source;
}
