// YAML changes some text without a word. In SQL the result can still run, and do something else.
import type { YamlNode } from "./yaml-tree.js";

const ADVICE = "Write the SQL as a | block.";

/** Quoted text, possibly unclosed, or a comment. */
const QUOTE_OR_COMMENT = /(['"`])(?:\\[\s\S]|(?!\1)[^\\])*(\1)?|--.*/g;

/** Tells how YAML has changed the SQL in a node, if it has. */
export function findYamlDamage(node: YamlNode | undefined, text: string): string | undefined {
  if (node?.kind !== "scalar" || typeof node.value !== "string") return undefined;
  if (node.style === "BLOCK_LITERAL") return undefined;
  const { start, end } = node;
  const pieces = [...node.value.matchAll(QUOTE_OR_COMMENT)];

  // HiveQL has # only inside quotes, so "# words" after complete SQL is a real YAML comment.
  const cut = node.style === "PLAIN" ? /^[ \t]+#(\S?)/.exec(text.slice(end, end + 200)) : null;
  const endsInQuotes = pieces.some(([, opening, closing]) => opening && !closing);
  if (cut && (endsInQuotes || cut[1] || /[(,=]$/.test(node.value))) {
    return `YAML cuts this SQL off at " #", which starts a comment. ${ADVICE}`;
  }

  const lines = text.slice(start, end).split("\n").map(withoutEscapes);
  const comments = pieces.filter(([, opening]) => !opening).map(([comment]) => withoutEscapes(comment));
  if (lines.length > 1 && !holdsInOrder(lines.join("\n"), comments)) {
    return `YAML joins these lines into one, so the "--" comment swallows what follows it. ${ADVICE}`;
  }
  return undefined;
}

function holdsInOrder(text: string, parts: readonly string[]): boolean {
  let offset = 0;
  return parts.every((part) => {
    offset = text.indexOf(part, offset);
    return offset >= 0;
  });
}

function withoutEscapes(text: string): string {
  return text.replace(/['"\\]/g, "").trim();
}
