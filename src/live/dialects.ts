// How a policy speaks to the builds of Hive that are not emulated.

import { randomUUID } from "node:crypto";
import { GENERIC_ERROR, HiveError, UnsupportedError } from "../emulator/values/errors.js";
import { HDP_3_1 } from "../emulator/versions/hdp-3.1.js";
import { type Dialect, HDP } from "../replicator/policy/dialect.js";
import type { PolicySettings } from "../replicator/policy/settings.js";
import {
  BOOTSTRAP_ACID,
  BOOTSTRAP_EXTERNAL,
  EXTERNAL_BASE_DIR,
  INCLUDE_EXTERNAL,
  quoteName,
  replPattern,
  withClause,
} from "../replicator/policy/statements.js";
import { Mistake } from "../scenario/format/problem.js";
import { ROOT_DIR } from "./guard/allow-lists.js";
import type { Server } from "./server.js";

export async function dialectOf(source: Server, target: Server): Promise<Dialect> {
  if (source.majorVersion >= 4 !== target.majorVersion >= 4) {
    throw new Mistake(`A policy cannot replicate from ${source.version} to ${target.version}.`, ["policy"]);
  }
  if (source.majorVersion >= 4) {
    const rootDir = await source.qualify((await source.setting(ROOT_DIR)) ?? "/user/hive/repl");
    return hive4(rootDir.replace(/\/$/, ""), await target.qualify("/"));
  }
  const dialect = source.majorVersion === 3 && (await source.setting(BOOTSTRAP_ACID)) === undefined ? APACHE_3 : HDP;
  const sourceRoot = await source.qualify("/");
  return {
    ...dialect,
    // A dump's directory names no file system unless the root directory does, and the target would look on its own.
    loadStatement: (route, settings, dumpDir) =>
      dialect.loadStatement(
        route,
        settings,
        dumpDir.replace(/^\//, () => sourceRoot),
      ),
  };
}

/** Apache Hive 3.1 has HDP 3's error codes but few of its switches, and leaves out ACID tables unless it is asked. */
const APACHE_3: Dialect = {
  dumpStatement(route, settings, coverage, increment) {
    const all = new Map([["hive.repl.dump.include.acid.tables", "true"], ...settings.with]);
    return HDP.dumpStatement(route, { ...settings, with: all }, coverage, increment);
  },
  loadStatement: HDP.loadStatement,
  needsAdmin: (error): error is HiveError => HDP.needsAdmin(error, HDP_3_1.capabilities),
  isDumpLost: (error) => HDP.isDumpLost(error, HDP_3_1.capabilities),
};

/**
 * Hive 4 keeps a policy's state under its root directory, which both sides must be given. It bootstraps if it finds
 * no earlier dump there, so each bootstrap gets a new one. It notices a change of patterns by itself.
 */
function hive4(sourceRootDir: string, targetRoot: string): Dialect {
  let rootDir = sourceRootDir;
  const clause = ({ externalTables, externalBaseDir, with: own }: PolicySettings, more: [string, string][]): string => {
    const baseDir = externalBaseDir.startsWith("/") ? targetRoot + externalBaseDir.slice(1) : externalBaseDir;
    const external: [string, string][] = [
      ["hive.repl.dump.metadata.only.for.external.table", "false"],
      [EXTERNAL_BASE_DIR, baseDir],
    ];
    return withClause(
      new Map([
        [ROOT_DIR, rootDir],
        [INCLUDE_EXTERNAL, String(externalTables)],
        ...(externalTables ? external : []),
        ...more,
        ...own,
      ]),
    );
  };
  return {
    dumpStatement(route, settings, coverage, increment) {
      if (settings.maxEvents !== undefined) throw new UnsupportedError("max-events on Hive 4, whose dump has no LIMIT");
      if (!increment) rootDir = `${sourceRootDir}/hivesim-${randomUUID()}`;
      const isSwitched =
        settings.externalTables && increment && increment.loaded.externalBaseDir !== coverage.externalBaseDir;
      return `REPL DUMP ${replPattern(route, coverage)}${clause(settings, isSwitched ? [[BOOTSTRAP_EXTERNAL, "true"]] : [])}`;
    },
    loadStatement: ({ database, into }, settings) =>
      `REPL LOAD ${quoteName(database)} INTO ${quoteName(into)}${clause(settings, [])}`,
    // Hive 4 marks the dump as beyond recovery for any code above its generic one.
    needsAdmin: (error): error is HiveError => error instanceof HiveError && error.code > GENERIC_ERROR,
    isDumpLost: () => false,
  };
}
