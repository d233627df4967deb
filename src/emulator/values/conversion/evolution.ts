// Reads a value that was stored under an older type, as Hive's ObjectInspectorConverters do.
import { entriesOf, fieldOf } from "../complex.js";
import { BIGINT, DOUBLE, isIntegral, isPrimitive, isTemporal, isText } from "../type-name.js";
import type { HiveType, Row, Value } from "../types.js";
import { type Convert, converter, findConverter, nullSafe } from "./cast.js";
import type { TextParser } from "./text.js";

/** Fields are matched by position, and those that the old type lacks are NULL. */
export function fieldsConverter(
  from: readonly { readonly type: HiveType }[],
  to: readonly { readonly type: HiveType }[],
  parse: TextParser,
): (fields: Value) => Row {
  const converters = to.map(({ type }, i) => from[i] && evolvedConverter(from[i].type, type, parse));
  return (fields) => converters.map((convert, i) => convert?.(fieldOf(fields, i)) ?? null);
}

function evolvedConverter(from: HiveType, to: HiveType, parse: TextParser): Convert {
  if (isText(from) && isTemporal(to)) return nullSafe((value) => parse(value as string, to));
  const convert = isPrimitive(from) ? primitiveConverter(from, to) : complexConverter(from, to, parse);
  return convert ? nullSafe(convert) : () => null;
}

/** Unlike CAST, this takes a TIMESTAMP to an integer through a BIGINT, which wraps, and to a DECIMAL through a DOUBLE. */
function primitiveConverter(from: HiveType, to: HiveType): Convert | undefined {
  if (from.kind !== "timestamp" || !(isIntegral(to) || to.kind === "decimal")) return findConverter(from, to);
  const between = isIntegral(to) ? BIGINT : DOUBLE;
  const [first, second] = [converter(from, between), converter(between, to)];
  return (value) => second(first(value));
}

function complexConverter(from: HiveType, to: HiveType, parse: TextParser): Convert | undefined {
  if (from.kind === "struct" && to.kind === "struct") return fieldsConverter(from.fields, to.fields, parse);
  if (from.kind === "array" && to.kind === "array") {
    const element = evolvedConverter(from.element, to.element, parse);
    return (value) => (value as Row).map(element);
  }
  if (from.kind === "map" && to.kind === "map") {
    const [key, item] = [evolvedConverter(from.key, to.key, parse), evolvedConverter(from.value, to.value, parse)];
    return (value) => entriesOf(value).map((entry) => [key(entry[0]), item(entry[1])]);
  }
  return findConverter(from, to);
}
