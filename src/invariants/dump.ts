// What a finished dump promises about the source.
import { isNonNative, isTransactional, kindOf } from "../emulator/metastore/kinds.js";
import type { Table } from "../emulator/metastore/objects.js";
import { JavaRegex } from "../emulator/regex/java-regex.js";
import type { DumpSummary } from "../replicator/trace.js";
import type { ClusterHistory } from "./history/cluster-history.js";
import type { TableHistory } from "./history/table-history.js";

function wholeName(pattern: string | undefined): JavaRegex | undefined {
  return pattern === undefined ? undefined : JavaRegex.compile(pattern, true);
}

export class Dump {
  /** The ids of the events that it holds, ascending. */
  readonly eventIds: readonly number[];
  /** The source's databases that it covers. */
  readonly dbNames: readonly string[];
  /** The tables under `_bootstrap`. `history` is absent for one that was dropped before the dump ended. */
  readonly bootstrapped: readonly { dbName: string; tableName: string; history: TableHistory | undefined }[];
  private readonly include: JavaRegex | undefined;
  private readonly exclude: JavaRegex | undefined;

  /** Make it as the dump ends. `startedAt` is by the clock of the source's history. */
  constructor(
    readonly source: ClusterHistory,
    readonly summary: DumpSummary,
    readonly startedAt: number,
  ) {
    const { inspector, catalog } = source.cluster;
    const names = summary.kind === "incremental" ? inspector.listIfExists(summary.dumpDir).map(({ name }) => name) : [];
    this.eventIds = names
      .filter((name) => /^\d+$/.test(name))
      .map(Number)
      .sort((a, b) => a - b);
    this.dbNames = summary.database === "*" ? catalog.databases.names() : [summary.database];
    this.bootstrapped = summary.bootstrapped.map((name) => {
      const [dbName = "", tableName = ""] = name.split(".");
      return { dbName, tableName, history: source.table({ dbName, tableName }) };
    });
    this.include = wholeName(summary.include);
    this.exclude = wholeName(summary.exclude);
  }

  coversName(name: string): boolean {
    return (this.include?.matchesWhole(name) ?? true) && !this.exclude?.matchesWhole(name);
  }

  coversKindOf(table: Table): boolean {
    const { metadataOnly, externalTables, acidTables } = this.summary;
    if (isNonNative(table) && !metadataOnly) return false;
    return kindOf(table) === "external" ? externalTables : acidTables || !isTransactional(table);
  }
}
