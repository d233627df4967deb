import { HiveException } from "../../emulator/errors.js";
import { asTask } from "../../emulator/failures.js";
import type { ReplLoad } from "../../emulator/hiveql/ast/statement.js";
import { inTransaction } from "../../emulator/hiveql/driver.js";
import type { Session } from "../../emulator/hiveql/session.js";
import { NO_RESULT, type Result } from "../../emulator/result.js";
import type { Operation } from "../../sim/operation.js";
import { refuseTableName } from "../dump/request.js";
import { replError } from "../errors.js";
import { DUMP_METADATA, type DumpMetadata, readDumpMetadata } from "../format/dump-metadata.js";
import { checked, confOf } from "../statement.js";
import { loadBootstrap } from "./bootstrap.js";
import type { Load } from "./context.js";
import { loadIncremental } from "./incremental.js";

export function openDump(session: Session, statement: ReplLoad): { load: Load; metadata: DumpMetadata } {
  const { cluster } = session;
  const { hdfs } = cluster;
  refuseTableName(cluster, statement.table);
  const dumpDir = hdfs.qualify(statement.path);
  if (!hdfs.exists(dumpDir)) throw replError(cluster, "LOAD_PATH_NOT_FOUND", dumpDir);
  const metadata = hdfs.exists(`${dumpDir}/${DUMP_METADATA}`) ? readDumpMetadata(hdfs, dumpDir) : undefined;
  if (metadata?.type !== "BOOTSTRAP" && metadata?.type !== "INCREMENTAL") {
    throw new HiveException(`No data to load in path ${dumpDir}: it is not the root of a finished dump`);
  }
  return { load: { cluster, conf: confOf(session, statement), dumpDir, dbName: statement.database }, metadata };
}

/** Nothing is rolled back if it fails. A retry of the same dump resumes from the stamps and checkpoints. */
export function* replLoad(session: Session, statement: ReplLoad): Operation<Result> {
  const { load, metadata } = yield* checked(session, () => openDump(session, statement));
  const kind = metadata.type === "BOOTSTRAP" ? "bootstrap" : "incremental";
  const facts = { kind, database: load.dbName, dumpDir: load.dumpDir } as const;
  const started = (): void => load.cluster.sim.emit({ type: "load-started", ...facts });
  return yield* inTransaction(session, function* () {
    yield* asTask("replLoad", (kind === "bootstrap" ? loadBootstrap : loadIncremental)(load, metadata, started));
    load.cluster.sim.emit({ type: "load-finished", ...facts });
    return NO_RESULT;
  });
}
