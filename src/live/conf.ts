// A cluster's `conf` on a live server, which must have each value already or let a session set it.

import type { ClusterSpec } from "../emulator/cluster/cluster.js";
import { Conf, settingProblem } from "../emulator/versions/conf.js";
import { refusalOf } from "../emulator/versions/refused-settings.js";
import { SETTING_ALIASES, SETTINGS, type SettingKey } from "../emulator/versions/settings.js";
import type { LiveServer } from "./live-server.js";
import type { Obstacle } from "./preflight.js";

/** HiveServer2 reads these from the session, and the metastore never. A SET of another key may do nothing. */
const OF_THE_SESSION: readonly string[] = [
  "hive.compute.query.using.stats",
  "hive.constraint.notnull.enforce",
  "hive.create.as.insert.only",
  "hive.ctas.external.tables",
  "hive.default.fileformat",
  "hive.default.fileformat.managed",
  "hive.enforce.bucketing",
  "hive.error.on.empty.partition",
  "hive.exec.drop.ignorenonexistent",
  "hive.exec.dynamic.partition",
  "hive.exec.dynamic.partition.mode",
  "hive.fileformat.check",
  "hive.groupby.orderby.position.alias",
  "hive.groupby.position.alias",
  "hive.insert.into.external.tables",
  "hive.merge.cardinality.check",
  "hive.orderby.position.alias",
  "hive.repl.dump.metadata.only",
  "hive.repl.include.external.tables",
  "hive.stats.column.autogather",
  "hive.strict.checks.bucketing",
  "hive.strict.checks.cartesian.product",
  "hive.strict.checks.no.partition.filter",
  "hive.strict.checks.orderby.no.limit",
  "hive.support.quoted.identifiers",
] satisfies SettingKey[];

/** Returns the first setting that the server lacks and no session can set. Tuning keys are skipped. */
export async function adoptConf({ name, conf = {} }: ClusterSpec, server: LiveServer): Promise<Obstacle | undefined> {
  for (const [given, wanted] of Object.entries(conf)) {
    const key = SETTING_ALIASES.get(given) ?? given;
    if (!Object.hasOwn(SETTINGS, key) && !refusalOf(key, wanted)) continue;
    const actual = await server.setting(key);
    if (actual !== undefined && !settingProblem(key, actual) && valueIn(key, actual) === valueIn(key, wanted)) continue;
    if (OF_THE_SESSION.includes(key) && (await server.adopt(key, wanted))) continue;
    const found = actual === undefined ? `does not tell its ${key}` : `has ${key}=${actual}`;
    const message = `The server of ${name} ${found}, and a session cannot make it ${wanted}.`;
    return { path: ["clusters", name, "conf", given], message };
  }
  return undefined;
}

/** The value in its normal form, so that 300s equals 5m. */
function valueIn(key: string, text: string): string {
  return String(new Conf(undefined, { [key]: text }).text(key as SettingKey));
}
