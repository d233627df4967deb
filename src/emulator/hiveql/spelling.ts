// Finds the name that a mistyped one was meant to be.
import damerauLevenshtein from "damerau-levenshtein";
import { SETTING_ALIASES, SETTINGS } from "../versions/settings.js";

/** Read as they were typed, and only if they were set, so SET does not list them. */
const WITHOUT_DEFAULT = [
  "hive.exec.schema.evolution",
  "hive.mapred.mode",
  "hive.metastore.disallow.incompatible.col.type.changes",
  "hive.msck.path.validation",
];

const READ_SETTINGS = [...Object.keys(SETTINGS), ...SETTING_ALIASES.keys(), ...WITHOUT_DEFAULT];

/** Whether the setting has any effect here. */
export function isReadSetting(key: string): boolean {
  return READ_SETTINGS.includes(key);
}

/** The setting that `key` misspells, if any. No other setting of either Hive is this close to one that is read. */
export function meantSetting(key: string): string | undefined {
  return isReadSetting(key) ? undefined : suggest(key, READ_SETTINGS);
}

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
