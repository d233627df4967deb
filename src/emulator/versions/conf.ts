import { HiveException } from "../values/errors.js";
import { readValue, type SettingType } from "./setting-values.js";
import { canonicalKey, SETTINGS, type SettingKey } from "./settings.js";

function typeOf(key: string): SettingType {
  return Object.hasOwn(SETTINGS, key) ? SETTINGS[key as SettingKey][0] : "text";
}

/** What is wrong with a setting's value, if anything. Keys that the emulator does not read take any. */
export function settingProblem(key: string, value: string): string | undefined {
  const type = typeOf(canonicalKey(key));
  if (readValue(type, value) !== undefined) return undefined;
  const expected = type === "flag" ? "true or false" : type === "number" ? "a number" : "a time such as 300s or 1h";
  return `${key} expects ${expected}, not '${value}'`;
}

/** One layer of settings over another: a version's, a cluster's, a connection's, a WITH clause's. */
export class Conf {
  private readonly entries = new Map<string, { text: string; value: string | number | boolean | undefined }>();

  constructor(
    /** An upgrade swaps the layer below a cluster's own. */
    public parent: Conf | undefined,
    settings: Readonly<Record<string, string>> = {},
    /** In the lowest layer: what a version does in place of the settings that it lacks. No layer overrides these. */
    private readonly hardCoded?: Conf,
  ) {
    for (const [key, value] of Object.entries(settings)) this.set(key, value);
  }

  set(key: string, text: string): void {
    const canonical = canonicalKey(key);
    const value = readValue(typeOf(canonical), text);
    if (value === undefined) throw new HiveException(settingProblem(key, text) as string);
    this.entries.set(canonical, { text, value });
  }

  /** A malformed value is kept as text, for `assertEmulatedSettings` to refuse, and is not used. */
  setUnchecked(key: string, text: string): void {
    const canonical = canonicalKey(key);
    this.entries.set(canonical, { text, value: readValue(typeOf(canonical), text) });
  }

  /** Forgets this layer's value of one key, or of all. */
  reset(key?: string): void {
    if (key === undefined) this.entries.clear();
    else this.entries.delete(canonicalKey(key));
  }

  /** This layer's own settings. */
  own(): Record<string, string> {
    return Object.fromEntries([...this.entries].map(([key, { text }]) => [key, text]));
  }

  all(): Record<string, string> {
    return { ...this.parent?.all(), ...this.own() };
  }

  /** Any key's value as it was typed. */
  raw(key: string): string | undefined {
    return this.entries.get(canonicalKey(key))?.text ?? this.parent?.raw(key);
  }

  text(key: SettingKey): string {
    return this.value(key) as string;
  }

  flag(key: SettingKey): boolean {
    return this.value(key) as boolean;
  }

  number(key: SettingKey): number {
    return this.value(key) as number;
  }

  durationMs(key: SettingKey): number {
    return this.value(key) as number;
  }

  private value(key: SettingKey): string | number | boolean | undefined {
    let found: string | number | boolean | undefined;
    for (let layer: Conf | undefined = this; layer; layer = layer.parent) {
      found =
        layer.hardCoded?.value(key) ?? found ?? (layer.entries.size > 0 ? layer.entries.get(key)?.value : undefined);
    }
    return found;
  }
}
