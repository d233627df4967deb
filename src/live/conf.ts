// A cluster's `conf` on a live server, which must have each value already or let a session set it.
import type { ClusterSpec } from "../emulator/cluster/cluster.js";
import { Conf, settingProblem } from "../emulator/versions/conf.js";
import { SETTING_ALIASES, SETTINGS, type SettingKey } from "../emulator/versions/settings.js";
import type { Obstacle } from "./plan.js";
import type { Server } from "./server.js";

/** HiveServer2 reads these from the session, and the metastore never. A SET of the rest can succeed and do nothing. */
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

/** Gives the first setting that cannot be had. Those that the emulator does not read are passed over here too. */
export async function adoptConf({ name, conf = {} }: ClusterSpec, server: Server): Promise<Obstacle | undefined> {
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

/** So that 300s equals 5m. */
function valueIn(key: SettingKey, text: string): string {
  return String(new Conf(undefined, { [key]: text }).text(key));
}
