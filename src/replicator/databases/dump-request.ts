// Works out from a dump's settings what it covers.

import { type Database, FIRST_INCREMENTAL_PENDING, isTrue } from "../../emulator/api/metastore.js";
import { HiveException } from "../../emulator/api/values.js";
import type { DumpRequest } from "../context/dump.js";
import {
  BOOTSTRAP_ACID,
  BOOTSTRAP_EXTERNAL,
  EXTERNAL_METADATA_ONLY,
  INCLUDE_ACID,
  INCLUDE_EXTERNAL,
  METADATA_ONLY,
} from "../context/setting-keys.js";

/** What the protocol has found out: from the statement, or from the previous dump. */
type Asked = Pick<
  DumpRequest,
  "source" | "conf" | "layout" | "scope" | "oldScope" | "resent" | "from" | "to" | "limit"
>;

const SHIPPED_BUILD = "HDP 3.1.5 as shipped would accept this dump.";

/**
 * Hive's design proposal only advises these two rules. A dump that breaks one leaves the replica wrong, so we refuse
 * it.
 */
function checkExternalBootstrap({ conf, source, to, limit }: Asked): void {
  const accepts = (flaw: string): boolean =>
    source.departs("external-bootstrap-unchecked", `accepted a dump with ${BOOTSTRAP_EXTERNAL}=true ${flaw}`);
  if (!conf.flag(INCLUDE_EXTERNAL) && !accepts(`without ${INCLUDE_EXTERNAL}=true`))
    throw new HiveException(`${BOOTSTRAP_EXTERNAL}=true needs ${INCLUDE_EXTERNAL}=true. ${SHIPPED_BUILD}`);
  const clauses = [to !== undefined && "TO", limit !== undefined && "LIMIT"].filter(Boolean);
  if (clauses.length === 0 || accepts(`and ${clauses.join(" and ")}`)) return;
  const text = `A dump with ${BOOTSTRAP_EXTERNAL}=true must reach the latest event, so it cannot have ${clauses.join(" or ")}.`;
  throw new HiveException(`${text} ${SHIPPED_BUILD}`);
}

/** `mayAddTables` tells that an incremental dump has a reason to send whole tables which its settings do not show. */
export function requestOf(asked: Asked, mayAddTables: boolean): DumpRequest {
  const { conf, scope, from } = asked;
  const { capabilities } = asked.source;
  const incremental = from !== undefined;
  const replicatesAcid = capabilities.acidReplication;
  // HDP 3 obeys hive.repl.dump.include.acid.tables only in its test mode.
  const obeysSwitch = !replicatesAcid || conf.flag("hive.in.repl.test");
  const includesAcid = !obeysSwitch || conf.flag(INCLUDE_ACID);
  const bootstrapsAcid = incremental && replicatesAcid && includesAcid && conf.flag(BOOTSTRAP_ACID);
  const takesSnapshot = replicatesAcid && (!incremental || bootstrapsAcid || scope.hasPatterns || mayAddTables);
  const request: DumpRequest = {
    ...asked,
    // The events must reach the snapshot, so Hive ignores TO and LIMIT.
    to: takesSnapshot ? undefined : asked.to,
    limit: takesSnapshot ? undefined : asked.limit || undefined,
    metadataOnly: conf.flag(METADATA_ONLY),
    includesExternal: conf.flag(INCLUDE_EXTERNAL),
    externalMetadataOnly: conf.flag(EXTERNAL_METADATA_ONLY),
    includesAcid,
    includesMaterializedViews: conf.flag("hive.repl.include.materialized.views"),
    bootstrapsExternal: incremental && capabilities.externalTableReplication && conf.flag(BOOTSTRAP_EXTERNAL),
    bootstrapsAcid,
    takesSnapshot,
  };
  if (request.bootstrapsExternal) checkExternalBootstrap(asked);
  return request;
}

/** A replica mixes moments until its first incremental load, so it cannot be the start of another. */
export function assertCaughtUp({ name, parameters }: Database): void {
  if (!isTrue(parameters, FIRST_INCREMENTAL_PENDING)) return;
  throw new HiveException(
    `Replication dump not allowed for replicated database with first incremental dump pending : ${name}`,
  );
}
