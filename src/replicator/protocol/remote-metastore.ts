// A REPL LOAD or STATUS whose WITH names another cluster's metastore: `thrift://NAME:9083`.
// The statement and its own transaction stay where it was issued.
import type { HiveServer, ReplLoad, SessionState } from "../../emulator/api/hiveql.js";
import type { Metastore } from "../../emulator/api/metastore.js";
import { HiveException, isException, UnsupportedError } from "../../emulator/api/values.js";
import type { Conf } from "../../emulator/api/versions.js";
import type { Operation } from "../../sim/operation.js";
import type { Load } from "../context/load.js";
import { EXTERNAL_BASE_DIR, FUNCTIONS_DIR } from "../context/setting-keys.js";
import { confOf } from "./statement.js";

const URIS = "hive.metastore.uris";

function connectionFailure(reason: string): HiveException {
  return new HiveException(`Could not connect to meta store using any of the URIs provided: ${reason}`);
}

/** In the emulator, a cluster's metastore is reachable whenever its NameNode is. */
function assertReachable(home: Metastore, target: Metastore): void {
  try {
    home.hdfs.exists(`${target.hdfs.defaultUri}/`);
  } catch (error) {
    throw isException(error) ? connectionFailure(error.message) : error;
  }
}

/** The cluster whose metastore a statement uses. `conf` is the layer of its WITH clause. */
export function metastoreOf(home: HiveServer, conf: Conf): Metastore {
  const { [URIS]: uris = "", "hive.metastore.warehouse.dir": warehouse, "fs.defaultFS": fileSystem } = conf.own();
  const names = uris.split(",").map((uri) => /^\s*thrift:\/\/([^:/]+):9083\/?\s*$/.exec(uri)?.[1] ?? "");
  const target = uris === "" ? home : names.map((name) => home.peers.get(name)).find(Boolean);
  if (!target) {
    const known = [...home.peers.keys()].map((name) => `thrift://${name}:9083`).join(", ");
    throw connectionFailure(`${uris}. The metastores here are ${known}`);
  }
  assertReachable(home, target);
  if (fileSystem !== undefined && home.hdfs.qualify(`${fileSystem}/`) !== `${target.hdfs.defaultUri}/`)
    throw new UnsupportedError("a WITH clause whose fs.defaultFS is not that of its metastore's cluster");
  const own = target.hdfs.qualify(target.conf.text("hive.metastore.warehouse.dir"));
  if (warehouse !== undefined && qualifyFor(home, target, conf, warehouse) !== own)
    throw new UnsupportedError(`a WITH clause with another warehouse than its metastore's, which is ${own}`);
  return target;
}

export function refuseRemoteDump(source: HiveServer, conf: Conf): void {
  if (metastoreOf(source, conf) !== source)
    throw new UnsupportedError("REPL DUMP of another cluster's metastore: run the statement on that cluster");
}

/** A bare path is on the file system of the cluster that runs the statement, unless WITH sets fs.defaultFS. */
function qualifyFor(home: Metastore, target: Metastore, conf: Conf, path: string): string {
  return (conf.own()["fs.defaultFS"] === undefined ? home : target).hdfs.qualify(path);
}

/** The metastore that a load changes, and the load's settings as that metastore must read them. */
export function destinationOf(
  session: SessionState,
  statement: ReplLoad,
): Pick<Load, "target" | "conf" | "sessionDatabase"> {
  const { server } = session;
  const conf = confOf(session, statement);
  const target = metastoreOf(server, conf);
  for (const key of target === server ? [] : ([FUNCTIONS_DIR, EXTERNAL_BASE_DIR] as const))
    if (conf.text(key) !== "") conf.set(key, qualifyFor(server, target, conf, conf.text(key)));
  return { target, conf, sessionDatabase: session.database };
}

/**
 * Runs a load on a remote metastore. Stopping the target or cutting the network does not kill the load, which runs
 * elsewhere, but fails its next call.
 */
export function* whileReachable(home: Metastore, target: Metastore, operation: Operation): Operation {
  if (target === home) return yield* operation;
  for (let step = operation.next(); !step.done; ) {
    try {
      yield step.value;
    } catch (error) {
      assertReachable(home, target);
      step = operation.throw(error);
      continue;
    }
    // The error is not thrown into the operation, since its clean-up could not reach the target either.
    assertReachable(home, target);
    step = operation.next();
  }
}
