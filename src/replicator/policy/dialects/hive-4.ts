// Apache Hive 4. It keeps a policy's state under its root directory, which both sides must be given. It
// bootstraps if it finds no earlier dump there, so each bootstrap gets a new root directory. It notices a change of
// patterns by itself.
import { HiveError, quoteName, UnsupportedError } from "../../../emulator/api/values.js";
import { isNonRecoverable } from "../../context/errors.js";
import {
  BOOTSTRAP_EXTERNAL,
  EXTERNAL_BASE_DIR,
  EXTERNAL_METADATA_ONLY,
  INCLUDE_EXTERNAL,
  ROOT_DIR,
} from "../../context/setting-keys.js";
import type { PolicySettings } from "../settings.js";
import { replPattern, withClause } from "../statements.js";
import type { ReplDialect } from "./dialect.js";

/** The source has lost its dumps and begun again, or a bootstrap load died before it was acknowledged. */
const ALREADY_BOOTSTRAPPED = /Bootstrap REPL LOAD is not allowed .* already done/;
/** A real server returns -101 for this, though it marks the dump. */
const EVENTS_MISSING = /Notification events are missing/;
const ADMIN_TEXTS = [ALREADY_BOOTSTRAPPED, EVENTS_MISSING];

interface Hive4Site {
  /** The source's `hive.repl.rootdir` as a full URI, without a slash at its end. */
  readonly sourceRootDir: string;
  /** The root of the target's file system, with its slash. */
  readonly targetRoot: string;
  /** Names the root directory of each bootstrap. */
  readonly newUuid: () => string;
  /** Whether loads still feed the source database. Absent if that is not known. */
  readonly isSourceFed?: () => boolean;
}

export function hive4({ sourceRootDir, targetRoot, newUuid, isSourceFed }: Hive4Site): ReplDialect {
  let rootDir = sourceRootDir;
  const clause = ({ externalTables, externalBaseDir, with: own }: PolicySettings, more: [string, string][]): string => {
    const baseDir = externalBaseDir.startsWith("/") ? targetRoot + externalBaseDir.slice(1) : externalBaseDir;
    const external: [string, string][] = [
      [EXTERNAL_METADATA_ONLY, "false"],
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
    tracksProgress: true,
    assertSupports({ maxEvents }) {
      if (maxEvents !== undefined) throw new UnsupportedError("max-events on Hive 4, whose dump has no LIMIT");
    },
    assertCanDump() {
      if (isSourceFed?.())
        throw new UnsupportedError(
          "a chain of policies on Hive 4. Every load sets repl.target.for, and Hive takes the dump of such a database for the start of a fail-back. Replicate from the first source instead, or promote the replica if this is a failover",
        );
    },
    dumpStatement(route, settings, coverage, increment) {
      if (!increment) rootDir = `${sourceRootDir}/hivesim-${newUuid()}`;
      const isSwitched =
        settings.externalTables && increment && increment.loaded.externalBaseDir !== coverage.externalBaseDir;
      return `REPL DUMP ${replPattern(route, coverage)}${clause(settings, isSwitched ? [[BOOTSTRAP_EXTERNAL, "true"]] : [])}`;
    },
    loadStatement: ({ database, into }, settings) =>
      `REPL LOAD ${quoteName(database)} INTO ${quoteName(into)}${clause(settings, [])}`,
    needsAdmin: (error): error is HiveError =>
      (error instanceof HiveError && ADMIN_TEXTS.some((text) => text.test(error.message))) || isNonRecoverable(error),
    isDumpLost: () => false,
  };
}
