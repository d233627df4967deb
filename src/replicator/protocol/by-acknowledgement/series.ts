// The dumps of one database, in `ROOT/BASE64(name)/UUID/`. Both sides read and write this directory, and their files in
// it are all the state that the protocol has.

import type { Hdfs } from "../../../emulator/api/hdfs.js";
import type { Metastore } from "../../../emulator/api/metastore.js";
import { encodeUtf8, isException } from "../../../emulator/api/values.js";
import type { Conf } from "../../../emulator/api/versions.js";
import { isNonRecoverable, replError } from "../../context/errors.js";
import { ROOT_DIR } from "../../context/setting-keys.js";
import { readDumpFile } from "../../format/dump-files.js";
import { type DumpMetadata, readDumpMetadata } from "../../format/dump-metadata.js";
import { LAYOUT } from "./layout.js";

/** The paths inside one dump's directory. */
const FILES = {
  metadata: "hive/_dumpmetadata",
  progress: "hive/_events_dump",
  finishedDump: "hive/_finished_dump",
  finishedLoad: "hive/_finished_load",
  loadMetadata: "hive/_load_metadata",
  nonRecoverable: "_non_recoverable",
  failoverReady: "hive/_failover_ready",
  failoverMetadata: "hive/_failovermetadata",
  eventAck: "event_ack",
  abortTxns: "abort_txns",
  tableDiff: "table_diff",
  tableDiffComplete: "table_diff_complete",
  resentTables: "_failover_bootstrap_table_list",
} as const;

type DumpFile = keyof typeof FILES;

export class DumpDirectory {
  /** What is replicated lies in here. Ranger's and Atlas's data would lie beside it. */
  readonly hive: string;

  constructor(
    readonly hdfs: Hdfs,
    readonly uri: string,
  ) {
    this.hive = `${uri}/hive`;
  }

  pathOf(file: DumpFile): string {
    return `${this.uri}/${FILES[file]}`;
  }

  has(file: DumpFile): boolean {
    return this.hdfs.exists(this.pathOf(file));
  }

  read(file: DumpFile): string {
    return readDumpFile(this.hdfs, this.pathOf(file)).trim();
  }

  /** Without a text, the file is an empty marker. */
  write(file: DumpFile, text?: string): void {
    this.hdfs.write(this.pathOf(file), text === undefined ? "" : `${text}\n`);
  }

  readMetadata(): DumpMetadata {
    return readDumpMetadata(this.hdfs, LAYOUT.metadataFields, this.hive);
  }

  /** Marks the dump if the failure needs an admin, and gives the failure back. */
  noteFailure(failure: unknown): unknown {
    try {
      if (isNonRecoverable(failure)) this.write("nonRecoverable", failure.message);
    } catch (error) {
      // If the dump is out of reach, Hive only logs that it could not write the marker.
      if (!isException(error)) throw error;
    }
    return failure;
  }
}

export function seriesName(dbName: string): string {
  return btoa(encodeUtf8(dbName));
}

export class DumpSeries {
  private readonly uri: string;

  constructor(
    private readonly hdfs: Hdfs,
    private readonly conf: Conf,
    dbName: string,
  ) {
    this.uri = hdfs.qualify(`${conf.text(ROOT_DIR)}/${seriesName(dbName)}`);
  }

  get latest(): DumpDirectory | undefined {
    return this.oldestFirst().at(-1);
  }

  get latestFinished(): DumpDirectory | undefined {
    return this.oldestFirst().findLast((dump) => dump.has("finishedDump"));
  }

  named(id: string): DumpDirectory {
    return new DumpDirectory(this.hdfs, `${this.uri}/${id}`);
  }

  assertRecoverable(metastore: Metastore): void {
    const { latest } = this;
    if (latest?.has("nonRecoverable"))
      throw replError(metastore, "FAILED_WITH_NON_RECOVERABLE_ERROR", `See ${latest.pathOf("nonRecoverable")}`);
  }

  deleteOlderThan(current: DumpDirectory): void {
    const { conf } = this;
    const kept = conf.flag("hive.repl.retain.prev.dump.dir") ? conf.number("hive.repl.retain.prev.dump.dir.count") : 0;
    const others = this.oldestFirst().filter(({ uri }) => uri !== current.uri);
    for (const { uri } of others.slice(0, Math.max(0, others.length - kept))) this.hdfs.delete(uri);
  }

  /** Hive goes by the time of each directory. Work takes no time here, so the order of changes breaks a tie. */
  private oldestFirst(): DumpDirectory[] {
    return this.hdfs
      .listIfExists(this.uri)
      .toSorted((a, b) => a.modifiedMs - b.modifiedMs || a.version - b.version)
      .map(({ name }) => this.named(name));
  }
}
