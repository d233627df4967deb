import { inTransaction, type ReplLoad, type SessionState } from "../../../emulator/api/hiveql.js";
import { asTask, HiveException, NO_RESULT, type Result, UnsupportedError } from "../../../emulator/api/values.js";
import type { Operation } from "../../../sim/operation.js";
import { replError } from "../../context/errors.js";
import type { Load } from "../../context/load.js";
import { describeLoad } from "../../databases/explain-load.js";
import { loadBootstrap } from "../../databases/load-bootstrap.js";
import { loadIncremental } from "../../databases/load-incremental.js";
import { DUMP_METADATA, type DumpMetadata, readDumpMetadata } from "../../format/dump-metadata.js";
import { destinationOf, whileReachable } from "../remote-metastore.js";
import { checkStatement, refuseTableName } from "../statement.js";
import { LAYOUT } from "./layout.js";

/** Reads the dump's `_dumpmetadata`, and finds the metastore to load into. */
function openDump(session: SessionState, statement: ReplLoad): { load: Load; metadata: DumpMetadata } {
  const server = session.server;
  const { hdfs } = server;
  refuseTableName(server, statement.table);
  const dumpDir = hdfs.qualify(statement.path as string);
  if (!hdfs.exists(dumpDir)) throw replError(server, "LOAD_PATH_NOT_FOUND", dumpDir);
  // The directory that Hive 4's dump returns has no `_dumpmetadata`, so its load fails below. Its `hive/` has one.
  if (hdfs.exists(`${dumpDir}/_finished_dump`))
    throw new UnsupportedError("the load of the directory `hive` of a Hive 4 dump on HDP");
  const metadata = hdfs.exists(`${dumpDir}/${DUMP_METADATA}`)
    ? readDumpMetadata(hdfs, LAYOUT.metadataFields, dumpDir)
    : undefined;
  if (metadata?.type !== "BOOTSTRAP" && metadata?.type !== "INCREMENTAL") {
    throw new HiveException(`No data to load in path ${dumpDir}: it is not the root of a finished dump`);
  }
  const load = { layout: LAYOUT, dumpDir, dbName: statement.database, ...destinationOf(session, statement) };
  return { load, metadata };
}

export function explainLoad(session: SessionState, statement: ReplLoad): string[] {
  const { load, metadata } = openDump(session, statement);
  return describeLoad(load, metadata);
}

function* run(session: SessionState, load: Load, metadata: DumpMetadata): Operation<Result> {
  const kind = metadata.type === "BOOTSTRAP" ? "bootstrap" : "incremental";
  const facts = { kind, database: load.dbName, dumpDir: load.dumpDir } as const;
  const { sim, name } = load.target;
  const started = (): void => sim.emit({ type: "load-started", ...facts }, name);
  const work = (kind === "bootstrap" ? loadBootstrap : loadIncremental)(load, metadata, started);
  yield* asTask("replLoad", whileReachable(session.server, load.target, work));
  sim.emit({ type: "load-finished", ...facts }, name);
  return NO_RESULT;
}

/**
 * Nothing is rolled back if the load fails. A retry of the same dump resumes from each object's `repl.last.id` and
 * checkpoint.
 */
export function* replLoad(session: SessionState, statement: ReplLoad): Operation<Result> {
  const { load, metadata } = yield* checkStatement(session, () => openDump(session, statement));
  return yield* inTransaction(session, () => run(session, load, metadata));
}
