// get_json_object and json_tuple. JSON.parse would round long numbers and reorder keys, so the text is walked.
import { checkLimit } from "../../values/limits.js";
import { formatFloating } from "../../values/scalars/floating.js";
import { STRING } from "../../values/type-name.js";
import type { Value } from "../../values/types.js";
import { type FunctionTable, strict } from "./call.js";

/** A scalar is kept as its JSON text. */
type Json = string | Json[] | Map<string, Json>;

/** A string ends at a quote after an even number of backslashes. A loop over its escapes would overflow V8's stack. */
const TOKEN = /".*?(?:(?<!\\)(?:\\\\)*"|$)|[{}[\]]|[^\s,:{}[\]"]+/gs;
const PATH = /^\$(?:\.(?=\[))?(?:\.[^.[\]]+|\[(?:\d+|\*)\])*$/;
const STEP = /\.([^.[\]]+)|\[(\d+|\*)\]/g;

/** Hive's parser stops at the end of the first object or array. */
function firstValue(text: string): { text: string; tokens: string[] } {
  const tokens: string[] = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    checkLimit("values", tokens.push(token), "JSON of more than # tokens");
    if (token === "{" || token === "[") checkLimit("syntaxDepth", ++depth, "JSON nested more than # deep");
    else if ((token === "}" || token === "]") && --depth === 0) return { text: text.slice(0, index + 1), tokens };
  }
  return { text, tokens };
}

function parse(input: string): Json | undefined {
  const { text, tokens } = firstValue(input);
  let next = 0;
  const read = (): Json => {
    const token = tokens[next++] ?? "null";
    if (token === "[") {
      const list: Json[] = [];
      while (tokens[next] !== "]") list.push(read());
      next++;
      return list;
    }
    if (token !== "{") return /^-?\d+[.eE]/.test(token) ? formatFloating(Number(token), "double") : token;
    const members = new Map<string, Json>();
    while (tokens[next] !== "}") members.set(JSON.parse(read() as string), read());
    next++;
    return members;
  };
  try {
    JSON.parse(text);
    return read();
  } catch {
    return undefined;
  }
}

function write(json: Json): string {
  if (typeof json === "string") return json;
  if (Array.isArray(json)) return `[${json.map(write).join(",")}]`;
  return `{${Array.from(json, ([key, member]) => `${JSON.stringify(key)}:${write(member)}`).join(",")}}`;
}

function toValue(json: Json | undefined): Value {
  if (json === undefined || json === "null") return null;
  return typeof json === "string" && json.startsWith('"') ? JSON.parse(json) : write(json);
}

function member(json: Json | undefined, key: string): Json | undefined {
  if (!Array.isArray(json)) return json instanceof Map ? json.get(key) : undefined;
  const found = json.flatMap((element) => member(element, key) ?? []);
  return found.length > 0 ? found : undefined;
}

function getJsonObject(text: string, path: string): Value {
  checkLimit("patternSize", path.length, "a JSON path of more than # characters");
  if (!PATH.test(path)) return null;
  let json = parse(text);
  for (const [, key, index] of path.matchAll(STEP)) {
    if (key !== undefined) json = member(json, key);
    else if (!Array.isArray(json) || json.length === 0) return null;
    else if (index !== "*") json = json[Number(index)];
    else if (json.length === 1) json = json[0];
  }
  return toValue(json);
}

/** Gives the member of each key. */
export function jsonMembers(text: Value): (key: Value) => Value {
  const json = text === null ? undefined : parse(text as string);
  return (key) => (json instanceof Map ? toValue(json.get(key as string)) : null);
}

export const JSON_FUNCTIONS: FunctionTable = { get_json_object: strict([STRING, STRING], STRING, getJsonObject) };
