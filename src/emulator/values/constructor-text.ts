import type { HiveType } from "./types.js";

/** How the parts of a complex value are written. */
interface Parts {
  /** An expression of exactly this primitive type, since Hive converts nothing inside a complex value. */
  primitive(type: HiveType): string;
  /** A string literal, for the name of a struct's field. */
  quote(name: string): string;
}

/** A HiveQL expression of exactly this type. An array or a map gets one element, and a union its first member. */
export function constructorText(type: HiveType, parts: Parts): string {
  const of = (inner: HiveType): string => constructorText(inner, parts);
  switch (type.kind) {
    case "array":
      return `array(${of(type.element)})`;
    case "map":
      return `map(${of(type.key)}, ${of(type.value)})`;
    case "struct":
      return `named_struct(${type.fields.map((field) => `${parts.quote(field.name)}, ${of(field.type)}`).join(", ")})`;
    case "uniontype":
      return `create_union(0, ${type.members.map(of).join(", ")})`;
    default:
      return parts.primitive(type);
  }
}
