// Checks a REPL DUMP statement, and works out from it and the settings what the dump covers.

import type { HiveServer, ReplDump, ReplPattern } from "../../../../emulator/api/hiveql.js";
import {
  FIRST_INCREMENTAL_PENDING,
  isReplicationSource,
  isTrue,
  type Metastore,
} from "../../../../emulator/api/metastore.js";
import { HiveException, HiveSyntaxError, UnsupportedError } from "../../../../emulator/api/values.js";
import type { Conf } from "../../../../emulator/api/versions.js";
import { type DumpRequest, databasesOf } from "../../../context/dump.js";
import { replError } from "../../../context/errors.js";
import {
  BOOTSTRAP_ACID,
  BOOTSTRAP_EXTERNAL,
  INCLUDE_ACID,
  INCLUDE_EXTERNAL,
  METADATA_ONLY,
} from "../../../context/setting-keys.js";
import { ReplScope } from "../../../format/repl-scope.js";
import { metastoreOf } from "../../remote-metastore.js";
import { refuseTableName } from "../../statement.js";

const SHIPPED_BUILD = "HDP 3.1.5 as shipped would accept this dump.";

function scopeOf(source: Metastore, { database, include, exclude, table }: ReplPattern): ReplScope {
  refuseTableName(source, table);
  if (include === "" || exclude === "")
    throw replError(source, "INVALID_DB_OR_TABLE_PATTERN", "It should be a non-empty string.");
  return new ReplScope(database, include, exclude);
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
  const includesAcid = !obeysSwitch || conf.flag(INCLUDE_ACID);
  const bootstrapsAcid = incremental && replicatesAcid && includesAcid && conf.flag(BOOTSTRAP_ACID);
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
    metadataOnly: conf.flag(METADATA_ONLY) === true,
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
