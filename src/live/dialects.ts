// Finds out which dialect a policy must speak to two real servers.
import { randomUUID } from "node:crypto";
import { BOOTSTRAP_ACID, ROOT_DIR } from "../replicator/context/setting-keys.js";
import { APACHE_3 } from "../replicator/policy/dialects/apache-3.js";
import type { ReplDialect } from "../replicator/policy/dialects/dialect.js";
import { HDP } from "../replicator/policy/dialects/hdp.js";
import { hive4 } from "../replicator/policy/dialects/hive-4.js";
import { Mistake } from "../scenario/format/problem.js";
import { defaultFileSystem } from "./guard/locations.js";
import type { LiveServer } from "./live-server.js";

export async function dialectOf(source: LiveServer, target: LiveServer): Promise<ReplDialect> {
  if (source.replProtocol !== target.replProtocol) {
    throw new Mistake(`A policy cannot replicate from ${source.version} to ${target.version}.`, ["policy"]);
  }
  return source.replProtocol === "by-path" ? byPath(source) : byAcknowledgement(source, target);
}

/** Puts the server's default file system before an absolute path that names none. */
async function qualify(server: LiveServer, path: string): Promise<string> {
  if (!path.startsWith("/")) return path;
  return (await defaultFileSystem(server)).replace(/(?<![/:])\/$|(?<=:\/\/)\/$/, "") + path;
}

async function byPath(source: LiveServer): Promise<ReplDialect> {
  // Both call themselves Hive 3, but only HDP has this setting.
  const isApache3 = source.majorVersion === 3 && (await source.setting(BOOTSTRAP_ACID)) === undefined;
  const dialect = isApache3 ? APACHE_3 : HDP;
  const sourceRoot = await qualify(source, "/");
  // A dump's directory names no file system unless the root directory does, and the target would look on its own.
  const onSource = (dumpDir: string): string => dumpDir.replace(/^\//, () => sourceRoot);
  return {
    ...dialect,
    loadStatement: (route, settings, dumpDir) => dialect.loadStatement(route, settings, onSource(dumpDir)),
  };
}

async function byAcknowledgement(source: LiveServer, target: LiveServer): Promise<ReplDialect> {
  const rootDir = await qualify(source, (await source.setting(ROOT_DIR)) ?? "/user/hive/repl");
  return hive4({
    sourceRootDir: rootDir.replace(/\/$/, ""),
    targetRoot: await qualify(target, "/"),
    newUuid: randomUUID,
  });
}
