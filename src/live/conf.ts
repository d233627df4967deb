// A cluster's `conf` on a live server, which must have each value already or let a session set it.
import type { ClusterSpec } from "../emulator/cluster/cluster.js";
import { Conf, settingProblem } from "../emulator/versions/conf.js";
import { SETTING_ALIASES, SETTINGS, type SettingKey } from "../emulator/versions/settings.js";
import type { LiveServer } from "./live-server.js";
import type { Obstacle } from "./preflight.js";

/** HiveServer2 reads these from the session, and the metastore never. A SET of another key may do nothing. */
const OF_THE_SESSION: readonly SettingKey[] = [
  "hive.compute.query.using.stats",
  "hive.create.as.insert.only",
  "hive.default.fileformat",
  "hive.default.fileformat.managed",
  "hive.exec.drop.ignorenonexistent",
  "hive.exec.dynamic.partition",
  "hive.exec.dynamic.partition.mode",
  "hive.merge.cardinality.check",
  "hive.repl.dump.metadata.only",
  "hive.repl.include.external.tables",
  "hive.stats.column.autogather",
];

/** Returns the first setting that the server lacks and no session can set. Keys that are not emulated are skipped. */
export async function adoptConf({ name, conf = {} }: ClusterSpec, server: LiveServer): Promise<Obstacle | undefined> {
  for (const [given, wanted] of Object.entries(conf)) {
    const key = SETTING_ALIASES.get(given) ?? given;
    if (!isRead(key)) continue;
    const actual = await server.setting(key);
    if (actual !== undefined && !settingProblem(key, actual) && valueIn(key, actual) === valueIn(key, wanted)) continue;
    if (OF_THE_SESSION.includes(key) && (await server.adopt(key, wanted))) continue;
    const found = actual === undefined ? `does not tell its ${key}` : `has ${key}=${actual}`;
    const message = `The server of ${name} ${found}, and a session cannot make it ${wanted}.`;
    return { path: ["clusters", name, "conf", given], message };
  }
  return undefined;
}

function isRead(key: string): key is SettingKey {
  return Object.hasOwn(SETTINGS, key);
}

/** The value in its normal form, so that 300s equals 5m. */
function valueIn(key: SettingKey, text: string): string {
  return String(new Conf(undefined, { [key]: text }).text(key));
}
