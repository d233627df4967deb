import { expect, test } from "vitest";
import { REFUSED_SETTINGS } from "../../src/emulator/versions/refused-settings.js";
import { isReadSetting, meantSetting } from "../../src/emulator/versions/setting-names.js";
import { read } from "./pages.js";

test("each setting that the manual gives an effect is read", () => {
  const section = read("docs/settings.md").split("\n## Settings that take effect\n")[1].split("\n## ")[0];
  const keys = [...section.matchAll(/`((?:hive|metastore)\.[\w.]+)/g)].map(([, key]) => key);
  expect(keys.length).toBeGreaterThan(20);
  expect(keys.filter((key) => !isReadSetting(key))).toEqual([]);
});

test("no refused setting is also read, or is taken for a typing mistake", () => {
  // Hive 4 reads this one, and HDP 3.1 refuses it.
  const both = ["hive.mm.allow.originals"];
  expect([...REFUSED_SETTINGS.keys()].filter((key) => isReadSetting(key) || meantSetting(key))).toEqual(both);
});
