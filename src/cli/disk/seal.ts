// How hivesim knows its own outputs: each ends in a comment with the checksum of all that comes before.
import { createHash } from "node:crypto";

const SEAL = "hivesim replaces this file only while it matches sha256:";

const htmlComment = (seal: string): string => `<!-- ${seal} -->\n`;
const yamlComment = (seal: string): string => `# ${seal}\n`;
const blockComment = (seal: string): string => `/* ${seal} */\n`;
/** A custom section: its id, its size, and a name that fills it. Each length must be under 128, to fit one byte. */
const wasmSection = (seal: string): string => String.fromCharCode(0, seal.length + 1, seal.length) + seal;

/** For each kind of output, how to wrap the seal so that the file's readers pass over it. */
const COMMENTS = {
  timeline: htmlComment,
  recording: yamlComment,
  "report page": htmlComment,
  scenario: yamlComment,
  "playground page": htmlComment,
  "style sheet": blockComment,
  script: blockComment,
  "WebAssembly module": wasmSection,
};

export type OutputKind = keyof typeof COMMENTS;

export function sealed(kind: OutputKind, bytes: Buffer): Buffer {
  return Buffer.concat([bytes, Buffer.from(sealOf(kind, textOf(bytes)), "latin1")]);
}

export function originOf(kind: OutputKind, bytes: Buffer): "hivesim" | "edited" | "foreign" {
  const text = textOf(bytes);
  const blank = sealOf(kind, "");
  if (text.endsWith(sealOf(kind, text.slice(0, -blank.length)))) return "hivesim";
  const opening = blank.slice(0, blank.indexOf(SEAL) + SEAL.length);
  return text.includes(opening) ? "edited" : "foreign";
}

function sealOf(kind: OutputKind, text: string): string {
  return COMMENTS[kind](SEAL + createHash("sha256").update(text, "latin1").digest("hex"));
}

/** One character for each byte. Git may change line ends, and that is no edit. */
function textOf(bytes: Buffer): string {
  return bytes.toString("latin1").replaceAll("\r\n", "\n");
}
