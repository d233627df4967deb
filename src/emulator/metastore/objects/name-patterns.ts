import { matchesNamePattern } from "../../../collections/wildcards.js";

/** The names that one of the metastore's patterns matches, in order. */
export function matching(names: readonly string[], pattern: string | undefined): string[] {
  return names.filter((name) => matchesNamePattern(name, pattern ?? "*")).sort();
}
