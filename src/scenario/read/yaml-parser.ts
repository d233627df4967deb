// The library's `parseDocument` holds every token of a file, and then a node for each too: some 200 bytes of heap
// for each byte of text. This drives its stages itself, and trades finished items for small nodes as it goes.
import { Composer, type CST, type ErrorCode, Lexer, Parser } from "yaml";
import { SCENARIO_LIMITS } from "../limits.js";
import { type CollectionNode, toYamlNode, type YamlNode } from "./yaml-tree.js";

// The core schema even under "%YAML 1.1", where `on` would be a boolean.
const OPTIONS = { schema: "core", uniqueKeys: false, keepSourceTokens: true } as const;

/** An ordinary scenario is one batch. */
const TOKENS_PER_BATCH = 20_000;

/** Valid YAML finishes an item long before this many tokens. */
const MAX_TOKENS_HELD = 200_000;

/** Each line of the form `a: b: c`, as in a log, opens one more map. */
const MAX_OPEN = 4 * SCENARIO_LIMITS.nesting;

const DOCUMENT_START: CST.SourceToken[] = [
  { type: "doc-start", source: "---", offset: 0, indent: 0 },
  { type: "newline", source: "\n", offset: 3, indent: 0 },
];

type OpenCollection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;

export class YamlError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** Throws the first YamlError, as later ones are mostly its echoes. */
export function parseYaml(text: string, tokensPerBatch = TOKENS_PER_BATCH): YamlNode | undefined {
  return new BatchParser(text).parse(tokensPerBatch);
}

class BatchParser {
  private readonly parser = new Parser();
  /** What the parser has finished: directives, the document, and the space around them. */
  private readonly finished: CST.Token[] = [];
  /** The items that were taken out of a collection while it was open. */
  private readonly parts = new WeakMap<CST.Token, CollectionNode[]>();
  /** Since items were last taken, without space and comments. */
  private tokensHeld = 0;

  constructor(private readonly text: string) {}

  parse(tokensPerBatch: number): YamlNode | undefined {
    let count = 0;
    for (const lexeme of new Lexer().lex(this.text)) {
      for (const token of this.parser.next(lexeme)) this.accept(token);
      if (++count % tokensPerBatch === 0) this.takeFinishedItems();
      if (/[!-~]/.test(lexeme) && !lexeme.startsWith("#")) this.tokensHeld++;
      const { stack } = this.parser;
      if (this.tokensHeld > MAX_TOKENS_HELD) this.giveUp("UNEXPECTED_TOKEN", "An item never ends");
      if (stack.length > MAX_OPEN && stack.at(-1)?.type === "block-map") this.giveUp("RESOURCE_EXHAUSTION", "Too deep");
    }
    return this.finish();
  }

  private finish(): YamlNode | undefined {
    for (const token of this.parser.end()) this.accept(token);
    return this.compose(this.finished);
  }

  /** What has been read so far mostly holds the cause, and then that is thrown. */
  private giveUp(code: ErrorCode, message: string): never {
    const offset = this.parser.stack.at(-1)?.offset ?? 0;
    this.finish();
    throw new YamlError(code, message, offset);
  }

  private accept(token: CST.Token): void {
    if (token.type === "space" || token.type === "newline" || token.type === "comment") return;
    const isSecond = token.type === "document" && this.finished.some(({ type }) => type === "document");
    if (!isSecond) this.finished.push(token);
    // Either ends the reading, but an error in what came before it is told first.
    if (isSecond || token.type === "error") this.compose(this.finished);
    if (isSecond) throw new YamlError("MULTIPLE_DOCS", "A second document starts here", token.offset);
  }

  private takeFinishedItems(): void {
    const { stack } = this.parser;
    for (const open of stack) {
      if (open.type === "flow-collection") this.takeFromFlow(open);
      // The parser may still move a comment from the last item of the innermost block to the one before it.
      else if (open.type === "block-map" || open.type === "block-seq")
        this.takeFromBlock(open, open === stack.at(-1) ? 2 : 1);
    }
  }

  private takeFromBlock(open: CST.BlockMap | CST.BlockSequence, spared: number): void {
    const count = open.items.length - spared;
    if (count <= 0) return;
    const part = { ...open, items: open.items.splice(0, count) } as OpenCollection;
    open.offset = this.keep(open, part);
  }

  /** The part ends in a comma, and what stays open starts after that comma. */
  private takeFromFlow(open: CST.FlowCollection): void {
    const count = open.items.findLastIndex(({ start }) => start.filter(isComma).length === 1);
    const start = open.items[count]?.start;
    if (!start || count === 0 || open.end.length > 0) return;
    const commaAt = start.findIndex(isComma);
    const comma = start[commaAt] as CST.SourceToken;
    const items = [...open.items.splice(0, count), { start: start.splice(0, commaAt + 1) }];
    const closing =
      open.start.source === "["
        ? ({ type: "flow-seq-end", source: "]" } as const)
        : ({ type: "flow-map-end", source: "}" } as const);
    this.keep(open, { ...open, items, end: [{ ...comma, ...closing }] });
    open.offset = comma.offset;
  }

  /** Composes the part as a document of its own, and gives the offset at which it ends. */
  private keep(open: OpenCollection, part: OpenCollection): number {
    const closer = new Parser();
    closer.stack = [{ type: "document", offset: part.offset, start: DOCUMENT_START }, part];
    const directives = this.finished.filter(({ type }) => type === "directive");
    const node = this.compose([...directives, ...closer.end()]) as CollectionNode;
    if (!this.parts.get(open)?.push(node)) this.parts.set(open, [node]);
    this.tokensHeld = 0;
    return node.end;
  }

  private compose(tokens: readonly CST.Token[]): YamlNode | undefined {
    const composer = new Composer(OPTIONS);
    // It makes an Error, with its stack, of each bad escape in a string. It has no option to stop at the first.
    const internals = composer as unknown as { errors: unknown[]; onError: (...details: unknown[]) => void };
    const { onError } = internals;
    internals.onError = (...details) => internals.errors.length === 0 && onError(...details);
    const [document] = composer.compose(tokens, true, this.text.length);
    const error = document?.errors[0] ?? document?.warnings[0];
    if (error) throw new YamlError(error.code, error.message, error.pos[0]);
    return toYamlNode(document?.contents, ({ srcToken }) => srcToken && this.parts.get(srcToken));
  }
}

function isComma({ type }: CST.SourceToken): boolean {
  return type === "comma";
}
