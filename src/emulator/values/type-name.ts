import type { HiveType } from "./types.js";

export const VOID: HiveType = { kind: "void" };
export const BOOLEAN: HiveType = { kind: "boolean" };
export const INT: HiveType = { kind: "int" };
export const BIGINT: HiveType = { kind: "bigint" };
export const DOUBLE: HiveType = { kind: "double" };
export const STRING: HiveType = { kind: "string" };
export const BINARY: HiveType = { kind: "binary" };
export const DATE: HiveType = { kind: "date" };
export const TIMESTAMP: HiveType = { kind: "timestamp" };

/** A numeric type converts implicitly to those after it. */
export const NUMERIC_ORDER = ["tinyint", "smallint", "int", "bigint", "decimal", "float", "double"];

export function typeName(type: HiveType): string {
  switch (type.kind) {
    case "decimal":
      return `decimal(${type.precision},${type.scale})`;
    case "char":
    case "varchar":
      return `${type.kind}(${type.length})`;
    case "array":
      return `array<${typeName(type.element)}>`;
    case "map":
      return `map<${typeName(type.key)},${typeName(type.value)}>`;
    case "struct":
      return `struct<${type.fields.map((field) => `${field.name}:${typeName(field.type)}`).join(",")}>`;
    case "uniontype":
      return `uniontype<${type.members.map(typeName).join(",")}>`;
    default:
      return type.kind;
  }
}

export function sameType(a: HiveType, b: HiveType): boolean {
  return a === b || (a.kind === b.kind && typeName(a) === typeName(b));
}

export function isIntegral({ kind }: HiveType): boolean {
  return kind === "int" || kind === "bigint" || kind === "smallint" || kind === "tinyint";
}

export function isFloating({ kind }: HiveType): boolean {
  return kind === "double" || kind === "float";
}

export function isNumeric(type: HiveType): boolean {
  return isIntegral(type) || isFloating(type) || type.kind === "decimal";
}

export function isText({ kind }: HiveType): boolean {
  return kind === "string" || kind === "varchar" || kind === "char";
}

export function isTemporal({ kind }: HiveType): boolean {
  return kind === "date" || kind === "timestamp";
}

export function isCollection({ kind }: HiveType): boolean {
  return kind === "array" || kind === "map";
}

export function innerTypesOf(type: HiveType): readonly HiveType[] {
  switch (type.kind) {
    case "array":
      return [type.element];
    case "map":
      return [type.key, type.value];
    case "struct":
      return type.fields.map((field) => field.type);
    case "uniontype":
      return type.members;
    default:
      return [];
  }
}

export function isPrimitive({ kind }: HiveType): boolean {
  return kind !== "array" && kind !== "map" && kind !== "struct" && kind !== "uniontype";
}
