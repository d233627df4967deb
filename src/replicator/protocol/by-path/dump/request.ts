// Checks a REPL DUMP statement, and works out from it and the settings what the dump covers.

import type { ReplDump, ReplPattern } from "../../../../emulator/hiveql/ast/statement.js";
import type { HiveServer } from "../../../../emulator/hiveql/context.js";
import {
  isNonNative,
  isReplicationSource,
  isTransactional,
  isTrue,
} from "../../../../emulator/metastore/objects/kinds.js";
import type { Database, Table } from "../../../../emulator/metastore/objects/objects.js";
import { FIRST_INCREMENTAL_PENDING } from "../../../../emulator/metastore/objects/repl-parameters.js";
import type { Metastore } from "../../../../emulator/metastore/operations/metastore.js";
import { HiveException, HiveSyntaxError, UnsupportedError } from "../../../../emulator/values/errors.js";
import type { Conf } from "../../../../emulator/versions/conf.js";
import { replError } from "../../../context/errors.js";
import { ReplScope } from "../../../format/repl-scope.js";
import { metastoreOf } from "../../remote-metastore.js";

const INCLUDE_EXTERNAL = "hive.repl.include.external.tables";
const BOOTSTRAP_EXTERNAL = "hive.repl.bootstrap.external.tables";
const SHIPPED_BUILD = "HDP 3.1.5 as shipped would accept this dump.";

export interface DumpRequest {
  readonly source: Metastore;
  readonly conf: Conf;
  readonly scope: ReplScope;
  /** The scope that REPLACE names. */
  readonly oldScope: ReplScope | undefined;
  /** Absent in a bootstrap. */
  readonly from: number | undefined;
  readonly to: number | undefined;
  readonly limit: number | undefined;
  readonly metadataOnly: boolean;
  readonly includesExternal: boolean;
  readonly includesAcid: boolean;
  /** The two one-time switches of an incremental dump. */
  readonly bootstrapsExternal: boolean;
  readonly bootstrapsAcid: boolean;
  /** The dump may export transactional tables, so it waits for the older transactions. */
  readonly takesSnapshot: boolean;
}

/** `db.table` is HDP 2.6.5's grammar, where HDP 3 has patterns. */
export function refuseTableName(source: Metastore, table: string | undefined): void {
  if (table === undefined) return;
  if (source.capabilities.tablePatterns)
    throw new HiveSyntaxError(1, 0, `cannot recognize input near '.' '${table}' in replication policy`);
  throw new UnsupportedError("REPL statements on a single table");
}

function scopeOf(source: Metastore, { database, include, exclude, table }: ReplPattern): ReplScope {
  refuseTableName(source, table);
  if (include === "" || exclude === "")
    throw replError(source, "INVALID_DB_OR_TABLE_PATTERN", "It should be a non-empty string.");
  return new ReplScope(database, include, exclude);
}

export function databasesOf({ source: { catalog }, scope }: Pick<DumpRequest, "source" | "scope">): Database[] {
  return catalog.databases
    .names()
    .filter((name) => scope.hasDatabase(name))
    .map((name) => catalog.databases.get(name) as Database);
}

/**
 * Hive's design proposal only advises these two rules. A dump that breaks one leaves the replica wrong, so we refuse
 * it.
 */
function checkExternalBootstrap({ conf, source }: DumpRequest, statement: ReplDump): void {
  const accepts = (flaw: string): boolean =>
    source.departs("external-bootstrap-unchecked", `accepted a dump with ${BOOTSTRAP_EXTERNAL}=true ${flaw}`);
  if (!conf.flag(INCLUDE_EXTERNAL) && !accepts(`without ${INCLUDE_EXTERNAL}=true`))
    throw new HiveException(`${BOOTSTRAP_EXTERNAL}=true needs ${INCLUDE_EXTERNAL}=true. ${SHIPPED_BUILD}`);
  const clauses = [statement.to !== undefined && "TO", statement.limit !== undefined && "LIMIT"].filter(Boolean);
  if (clauses.length === 0 || accepts(`and ${clauses.join(" and ")}`)) return;
  const text = `A dump with ${BOOTSTRAP_EXTERNAL}=true must reach the latest event, so it cannot have ${clauses.join(" or ")}.`;
  throw new HiveException(`${text} ${SHIPPED_BUILD}`);
}

export function checkRequest(source: HiveServer, conf: Conf, statement: ReplDump): DumpRequest {
  const { capabilities } = source;
  const { pattern, replace, from } = statement;
  if (metastoreOf(source, conf) !== source)
    throw new UnsupportedError("REPL DUMP of another cluster's metastore: run the statement on that cluster");
  if (!capabilities.tablePatterns && (replace || pattern.include !== undefined)) {
    throw new HiveSyntaxError(
      1,
      0,
      "cannot recognize the replication policy: this version has no table patterns and no REPLACE",
    );
  }
  const scope = scopeOf(source, pattern);
  if (replace && replace.database !== pattern.database) {
    throw new HiveException(
      `DB name ${replace.database} cannot be replaced to ${pattern.database} in the replication policy.`,
    );
  }
  const incremental = from !== undefined;
  const replicatesAcid = capabilities.acidReplication;
  // HDP 3 obeys hive.repl.dump.include.acid.tables only in its test mode.
  const obeysSwitch = !replicatesAcid || conf.flag("hive.in.repl.test");
  const includesAcid = !obeysSwitch || conf.flag("hive.repl.dump.include.acid.tables");
  const bootstrapsAcid = incremental && replicatesAcid && includesAcid && conf.flag("hive.repl.bootstrap.acid.tables");
  const takesSnapshot =
    replicatesAcid && (!incremental || bootstrapsAcid || scope.hasPatterns || replace !== undefined);
  const request: DumpRequest = {
    source,
    conf,
    scope,
    oldScope: incremental && replace ? scopeOf(source, replace) : undefined,
    from,
    // The events must reach the snapshot, so Hive ignores TO and LIMIT.
    to: takesSnapshot ? undefined : statement.to,
    limit: takesSnapshot ? undefined : statement.limit || undefined,
    metadataOnly: conf.flag("hive.repl.dump.metadata.only") === true,
    includesExternal: conf.flag(INCLUDE_EXTERNAL) === true,
    includesAcid,
    bootstrapsExternal: incremental && capabilities.externalTableReplication && conf.flag(BOOTSTRAP_EXTERNAL),
    bootstrapsAcid,
    takesSnapshot,
  };
  if (request.bootstrapsExternal) checkExternalBootstrap(request, statement);
  for (const database of databasesOf(request)) {
    if (!isReplicationSource(database) && !(request.metadataOnly && statement.with)) {
      throw replError(source, "NOT_SOURCE_OF_REPLICATION", `Database: ${database.name}`);
    }
    if (!incremental && isTrue(database.parameters, FIRST_INCREMENTAL_PENDING)) {
      throw new HiveException(
        `Replication dump not allowed for replicated database with first incremental dump pending : ${database.name}`,
      );
    }
  }
  return request;
}

/** Whether the dump covers tables of this one's kind. */
export function coversKindOf(request: DumpRequest, table: Table): boolean {
  if (isTransactional(table)) return request.includesAcid;
  if (request.metadataOnly) return true;
  return !isNonNative(table) && (table.tableType !== "EXTERNAL_TABLE" || request.includesExternal);
}

/** Whether the dump may export whole tables, even if it is incremental. */
export function mayBootstrapTables({ takesSnapshot, bootstrapsExternal }: DumpRequest): boolean {
  return takesSnapshot || bootstrapsExternal;
}
