// USE, SET and RESET: what changes one connection and nothing else.

import { HiveError, UnsupportedError } from "../../../values/errors.js";
import { NO_RESULT, type Result } from "../../../values/result.js";
import { settingProblem } from "../../../versions/conf.js";
import { assertEmulatedSettings } from "../../../versions/refused-settings.js";
import { isReadSetting, meantSetting } from "../../../versions/setting-names.js";
import { isClusterWide } from "../../../versions/settings.js";
import type { Compiler } from "../../compiler.js";
import type { HiveServer } from "../../hive-server.js";
import type { SessionState } from "../../session-state.js";
import { readableDatabase } from "../resolve.js";
import { linesOf } from "../show/listing.js";

const VARIABLE = "hivevar:";

export const compileUse: Compiler<"use"> = (context, { database, typed }) => {
  readableDatabase(context, database);
  return {
    run: () => {
      context.session.database = database;
      context.session.databaseAsTyped = typed;
    },
  };
};

function settingKey(key: string): string {
  const namespace = /^(system|env|metaconf):/.exec(key)?.[0];
  if (namespace) throw new UnsupportedError(`the variables in ${namespace}`);
  return key.replace(/^hiveconf:/, "");
}

function printAll({ conf, variables }: SessionState): Result {
  const entries = [...Object.entries(conf.all()), ...[...variables].map(([name, value]) => [VARIABLE + name, value])];
  return linesOf("set", entries.map((entry) => entry.join("=")).sort());
}

function print({ conf, variables }: SessionState, key: string): Result {
  const value = key.startsWith(VARIABLE) ? variables.get(key.slice(VARIABLE.length)) : conf.raw(settingKey(key));
  if (value === undefined && key.startsWith(VARIABLE)) throw new HiveError(1, `${key} is undefined as a hive variable`);
  return linesOf("set", [value === undefined ? `${key} is undefined` : `${key}=${value}`]);
}

export function traceIfIgnored({ sim, name }: HiveServer, key: string): void {
  if (!isReadSetting(key) || isClusterWide(key)) sim.emit({ type: "setting-ignored", key }, name);
}

function assign({ server, conf, variables }: SessionState, key: string, value: string): Result {
  const problem = settingKey(key) === "" ? "the name is missing" : settingProblem(settingKey(key), value);
  if (problem) throw new HiveError(1, `'SET ${key}=${value}' FAILED because ${problem}`);
  // Hive refuses every hive.* key that it does not know, in these words.
  const meant = key.startsWith("hive.") && conf.flag("hive.conf.validation") ? meantSetting(key) : undefined;
  if (meant) throw new HiveError(1, `hive configuration ${key} does not exists. Did you mean ${meant}?`);
  if (key.startsWith(VARIABLE)) variables.set(key.slice(VARIABLE.length), value);
  else {
    assertEmulatedSettings(server.profile, { [settingKey(key)]: value });
    conf.set(settingKey(key), value);
    // A name without a dot is a script's own variable, for ${hiveconf:name}.
    if (key.includes(".")) traceIfIgnored(server, settingKey(key));
  }
  return NO_RESULT;
}

export const compileSet: Compiler<"set"> = ({ session }, { key, value }) => ({
  run: () => {
    if (key === undefined) return printAll(session);
    return value === undefined ? print(session, key) : assign(session, key, value);
  },
});

export const compileReset: Compiler<"reset"> = ({ conf }, { keys }) => ({
  run: () => {
    if (keys.length === 0) conf.reset();
    for (const key of keys.map(settingKey)) conf.reset(key);
  },
});
