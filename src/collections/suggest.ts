import damerauLevenshtein from "damerau-levenshtein";

/** The known name that `name` is most likely a typo of, if one is close enough. A swap of two letters is one edit. */
export function suggest(name: string, known: readonly string[]): string | undefined {
  let nearest: string | undefined;
  let limit = Math.max(1, Math.min(3, Math.round(name.length / 3)));
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) > limit) continue;
    const edits = damerauLevenshtein(name.toLowerCase(), candidate.toLowerCase()).steps;
    if (edits > limit) continue;
    nearest = candidate;
    limit = edits - 1;
  }
  return nearest;
}
