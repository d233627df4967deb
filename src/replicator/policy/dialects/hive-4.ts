// Apache Hive 4, for live runs. It keeps a policy's state under its root directory, which both sides must be given. It
// bootstraps if it finds no earlier dump there, so each bootstrap gets a new root directory. It notices a change of
// patterns by itself.
import { GENERIC_ERROR, HiveError, UnsupportedError } from "../../../emulator/api/values.js";
import { BOOTSTRAP_EXTERNAL, EXTERNAL_BASE_DIR, INCLUDE_EXTERNAL, ROOT_DIR } from "../../context/setting-keys.js";
import type { PolicySettings } from "../settings.js";
import { quoteName, replPattern, withClause } from "../statements.js";
import type { ReplDialect } from "./dialect.js";

interface Hive4Site {
  /** The source's `hive.repl.rootdir` as a full URI, without a slash at its end. */
  readonly sourceRootDir: string;
  /** The root of the target's file system, with its slash. */
  readonly targetRoot: string;
  /** Names the root directory of each bootstrap. */
  readonly newUuid: () => string;
}

export function hive4({ sourceRootDir, targetRoot, newUuid }: Hive4Site): ReplDialect {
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
      if (!increment) rootDir = `${sourceRootDir}/hivesim-${newUuid()}`;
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
