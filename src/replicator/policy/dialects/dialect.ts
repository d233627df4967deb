// What differs between the builds of Hive that a policy can speak to. A dialect only writes statements and reads errors.
import type { HiveError } from "../../../emulator/api/values.js";
import type { Capabilities } from "../../../emulator/api/versions.js";
import type { PolicySettings, Route, TablePatterns } from "../settings.js";

/** Which tables a dump covers, or a replica holds. HDP does not remember this, so the policy must. */
export interface TableCoverage extends TablePatterns {
  readonly acidTables: boolean;
  /** Where the external tables are on the replica. Absent if they are not all there. */
  readonly externalBaseDir?: string;
}

/** What an incremental dump goes on from. */
export interface Increment {
  readonly fromId: number;
  /** What the replica holds so far. */
  readonly loaded: TableCoverage;
  readonly limit?: number;
}

export interface ReplDialect {
  /**
   * Hive itself knows from its earlier dumps how far replication has come. A dump or a load with nothing to do then
   * succeeds, and the dump of a replica starts a fail-back.
   */
  readonly tracksProgress?: boolean;
  /** Throws for a setting that this Hive cannot follow. */
  assertSupports?(settings: PolicySettings): void;
  /** Throws if no dump of the source may be made now. */
  assertCanDump?(): void;
  /** A bootstrap dump. With `increment`, an incremental dump that also brings the replica to the new coverage. */
  dumpStatement(route: Route, settings: PolicySettings, coverage: TableCoverage, increment?: Increment): string;
  loadStatement(route: Route, settings: PolicySettings, dumpDir: string): string;
  /** Whether no retry can get past the error. `capabilities` are those of the cluster that gave it. */
  needsAdmin(error: unknown, capabilities: Capabilities): error is HiveError;
  /** Whether a load failed because its dump has gone. */
  isDumpLost(error: unknown, capabilities: Capabilities): boolean;
}
