// Which settings hivesim reads, so that a mistyped name can be pointed out instead of being silently ignored.
import { suggest } from "../../collections/suggest.js";
import { SETTING_ALIASES, SETTINGS } from "./settings.js";

/** Read as they were typed, and only if they were set, so SET does not list them. */
const WITHOUT_DEFAULT = [
  "hive.exec.schema.evolution",
  "hive.mapred.mode",
  "hive.msck.path.validation",
  "hive.support.sql11.reserved.keywords",
];

const READ_SETTINGS = [...Object.keys(SETTINGS), ...SETTING_ALIASES.keys(), ...WITHOUT_DEFAULT];

/** Whether the setting has any effect here. */
export function isReadSetting(key: string): boolean {
  return READ_SETTINGS.includes(key);
}

/** Real settings that hivesim does not read, and that look like a misspelling of one that it does. */
const LOOKALIKES = ["hive.in.ide.test", "hive.in.ssl.test", "hive.unlock.numretries"];

/** The setting that `key` misspells, if any. */
export function meantSetting(key: string): string | undefined {
  return isReadSetting(key) || LOOKALIKES.includes(key) ? undefined : suggest(key, READ_SETTINGS);
}
