// Settings that are well-formed, and still would not do what their author expects.
import { splitUri } from "../../emulator/hdfs/paths.js";
import { isReadSetting, meantSetting } from "../../emulator/versions/setting-names.js";
import { isClusterWide, SETTING_ALIASES } from "../../emulator/versions/settings.js";
import { type DataMap, isDataMap } from "./data.js";
import { either, type Path, type Problem } from "./problem.js";

const WAREHOUSE = "hive.metastore.warehouse.dir";
const DIRECTORIES = [WAREHOUSE, "hive.repl.rootdir", "hive.repl.cmrootdir"];

/**
 * Refuses a directory on a file system that the cluster cannot reach. The cluster uses these directories by
 * itself, so at run time the error would belong to no step.
 */
export function directoryProblems(conf: unknown, path: Path, cluster: string, clusters: readonly string[]): Problem[] {
  return Object.entries(isDataMap(conf) ? conf : {}).flatMap(([key, value]) => {
    const canonical = SETTING_ALIASES.get(key) ?? key;
    if (!DIRECTORIES.includes(canonical) || typeof value !== "string") return [];
    const [fileSystem] = splitUri(value.trim());
    const hosts = canonical === WAREHOUSE ? [cluster] : clusters;
    const known = hosts.map((host) => `hdfs://${host}:8020`);
    if (["", "hdfs:", "hdfs://"].includes(fileSystem)) return [];
    if (known.includes(fileSystem) || known.includes(`${fileSystem}:8020`)) return [];
    const message = `${key} cannot be on ${fileSystem}. Give a plain path, or one on ${either(known)}.`;
    return [{ path: [...path, key], message }];
  });
}

/**
 * The settings that the emulator does not read. A real hive-site.xml has hundreds, so they get a notice and no
 * error.
 */
export function unreadSettings(settings: unknown): string[] {
  return Object.keys(isDataMap(settings) ? settings : {}).filter((key) => !isReadSetting(key));
}

/** Hive takes any key in the WITH clause of a REPL statement, and a misspelt one does nothing. */
export function unreadSettingsOfStep({ configure, with: policySettings, sql }: DataMap): string[] {
  const script = typeof sql === "string" ? sql : "";
  const quoted = [...script.matchAll(/['"](hive\.[\w.]+)['"]\s*=/g)].map(([, key = ""]) => key);
  return [...unreadSettings(configure), ...unreadSettings(policySettings), ...quoted.filter(meantSetting)];
}

export function unreadNotice(key: string): string {
  if (isClusterWide(key)) return `The setting ${key} has no effect here. Only the cluster's conf can change it.`;
  const meant = meantSetting(key);
  return `The setting ${key} has no effect here.${meant ? ` Did you mean ${meant}?` : ""}`;
}
