// Scenarios and steps are plain data before they are validated, whether they come from YAML or a caller.
import type { Path } from "./problem.js";

export type DataMap = Record<string, unknown>;

export function isDataMap(value: unknown): value is DataMap {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A map that inherits nothing, so `__proto__` and `constructor` are keys like any other. */
export function emptyMap(): DataMap {
  return Object.create(null);
}

export function valueAt(data: unknown, path: Path): unknown {
  let value = data;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as DataMap)[key];
  }
  return value;
}

/** The text of a value that is not validated yet, or undefined for a list or map. `String` would throw on a map. */
export function scalarText(value: unknown): string | undefined {
  return typeof value === "object" || value === undefined ? undefined : String(value);
}
