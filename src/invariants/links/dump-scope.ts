// What a REPL DUMP statement asks for. The checker works this out from the statement and its settings,
// so that a dump which leaves something out does not also excuse itself.
import type { Cluster } from "../../emulator/cluster/cluster.js";
import type { ReplDump, ReplPattern } from "../../emulator/hiveql/ast/statement.js";
import { isMaterializedView, isNonNative, isTransactional, kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import { JavaRegex } from "../../emulator/values/regex/java-regex.js";
import type { Conf } from "../../emulator/versions/conf.js";

/** Tells whether a policy's patterns take in a table's name. */
function matcherOf({ include, exclude }: ReplPattern): (name: string) => boolean {
  const [included, excluded] = [include, exclude].map((pattern) =>
    pattern === undefined ? undefined : JavaRegex.compile(pattern, true),
  );
  return (name) => (included?.matchesWhole(name) ?? true) && !excluded?.matchesWhole(name);
}

/** A fail-back on Hive 4 takes two dumps. The first finds where replication stopped, and the second sends the changes. */
export type FailbackStage =
  | { readonly stage: "first" }
  /** The next dump starts from `fromId` too. */
  | { readonly stage: "second"; readonly fromId: number };

export class DumpScope {
  readonly coversName: (name: string) => boolean;
  readonly isMetadataOnly: boolean;
  /** Whatever external tables it has come without their files. */
  readonly lacksExternalData: boolean;
  readonly startsFailover: boolean;
  /** Under REPLACE, the old patterns. */
  private readonly wasNameCovered: ((name: string) => boolean) | undefined;
  private readonly hasAcidTables: boolean;
  private readonly hasExternalTables: boolean;
  private readonly hasMaterializedViews: boolean;
  private readonly bootstrapsAcidTables: boolean;
  private readonly bootstrapsExternalTables: boolean;

  /** `conf` includes the WITH clause. */
  constructor(
    readonly statement: ReplDump,
    conf: Conf,
    { capabilities }: Cluster,
    readonly failback?: FailbackStage,
  ) {
    const replicatesAcid = capabilities.acidReplication;
    this.coversName = matcherOf(statement.pattern);
    this.wasNameCovered = statement.replace && matcherOf(statement.replace);
    this.isMetadataOnly = conf.flag("hive.repl.dump.metadata.only");
    this.lacksExternalData = this.isMetadataOnly || conf.flag("hive.repl.dump.metadata.only.for.external.table");
    this.startsFailover = conf.flag("hive.repl.failover.start") && (!this.isBootstrap || failback?.stage === "second");
    this.hasMaterializedViews = conf.flag("hive.repl.include.materialized.views");
    this.hasAcidTables =
      (replicatesAcid && !conf.flag("hive.in.repl.test")) || conf.flag("hive.repl.dump.include.acid.tables");
    this.hasExternalTables = this.isMetadataOnly || conf.flag("hive.repl.include.external.tables");
    this.bootstrapsAcidTables = replicatesAcid && conf.flag("hive.repl.bootstrap.acid.tables");
    this.bootstrapsExternalTables = conf.flag("hive.repl.bootstrap.external.tables");
  }

  /** The second dump of a fail-back counts as one, since its load has to leave a whole copy too. */
  get isBootstrap(): boolean {
    return this.statement.from === undefined;
  }

  /** Whether an incremental dump may hold whole tables, under `_bootstrap`. */
  get mayBootstrapTables(): boolean {
    const hasPatterns = this.statement.pattern.include !== undefined || this.wasNameCovered !== undefined;
    return hasPatterns || this.bootstrapsAcidTables || this.bootstrapsExternalTables;
  }

  /** Whether a table on the replica may be a copy. After a fail-back, the old source keeps those that dumps leave out. */
  mayHaveSent(table: Table): boolean {
    return this.coversName(table.tableName) && (this.hasMaterializedViews || !isMaterializedView(table));
  }

  coversKindOf(table: Table): boolean {
    if (isMaterializedView(table) && !this.hasMaterializedViews) return false;
    if (isNonNative(table) && !this.isMetadataOnly) return false;
    return kindOf(table) === "external" ? this.hasExternalTables : this.hasAcidTables || !isTransactional(table);
  }

  covers(table: Table): boolean {
    return this.coversName(table.tableName) && this.coversKindOf(table);
  }

  /**
   * Whether an incremental dump sends the table whole, in place of its events. `oldNames` are the names from which it
   * was renamed within the dump's range.
   */
  bootstraps(table: Table, oldNames: readonly string[]): boolean {
    if (!this.covers(table)) return false;
    if (isTransactional(table) && this.bootstrapsAcidTables) return true;
    if (kindOf(table) === "external" && this.bootstrapsExternalTables) return true;
    if (this.wasNameCovered) return oldNames.length > 0 || !this.wasNameCovered(table.tableName);
    return !oldNames.every(this.coversName);
  }
}
