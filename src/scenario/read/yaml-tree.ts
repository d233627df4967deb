// The nodes of a parsed scenario file. They outlive the run, for the places in its messages, so they hold only what
// hivesim needs of the `yaml` package's much larger nodes.
import { isAlias, isMap, isNode, isScalar, type Scalar } from "yaml";

interface NodeBase {
  /** Offsets in the text. The end of a block takes in the line break and comment after it. */
  readonly start: number;
  readonly end: number;
  readonly anchor: string | undefined;
}

export interface ScalarNode extends NodeBase {
  readonly kind: "scalar";
  readonly style: Scalar["type"];
  /** Without its quotes and escapes. */
  readonly text: string;
  /** A number or boolean only if it prints as it was typed, so `10.50` and `007` lose nothing. */
  readonly value: unknown;
}

export interface AliasNode extends NodeBase {
  readonly kind: "alias";
  readonly name: string;
}

export interface CollectionNode extends NodeBase {
  readonly kind: "list" | "map";
  /** Written in [ ] or { }. */
  readonly isFlow: boolean;
  /** Of a map, one for each item. */
  readonly keys: Items;
  readonly items: Items;
}

export type YamlNode = ScalarNode | AliasNode | CollectionNode;

/** The `a` of `{ a }` has no node for its value. */
type Items = readonly (YamlNode | undefined)[];

export function toYamlNode(node: unknown): YamlNode | undefined {
  if (!isNode(node)) return undefined;
  const [start = 0, end = 0] = node.range ?? [];
  const { anchor } = node;
  if (isAlias(node)) return { kind: "alias", start, end, anchor, name: node.source };
  if (isScalar(node)) {
    const { type: style, source: text = "", value } = node;
    const isAsTyped = value === null || String(value) === text;
    return { kind: "scalar", start, end, anchor, style, text, value: isAsTyped ? value : text };
  }
  const collection = { start, end, anchor, isFlow: node.flow === true };
  if (!isMap(node)) return { kind: "list", ...collection, keys: [], items: node.items.map(toYamlNode) };
  const keys = node.items.map(({ key }) => toYamlNode(key));
  return { kind: "map", ...collection, keys, items: node.items.map(({ value }) => toYamlNode(value)) };
}

export function isCollection(node: YamlNode | undefined): node is CollectionNode {
  return node?.kind === "list" || node?.kind === "map";
}

export function keyText(key: YamlNode | undefined): string | undefined {
  return key?.kind === "scalar" ? key.text : undefined;
}

/** An entry of a list or map, as it is written there: no alias or merge is followed. */
export function entryOf(node: YamlNode | undefined, key: string | number): { key?: YamlNode; value?: YamlNode } {
  if (!isCollection(node)) return {};
  const index = node.kind === "list" ? Number(key) : node.keys.findIndex((other) => keyText(other) === key);
  return { key: node.keys[index], value: node.items[index] };
}
