// Hive's AbstractRecordWriter and OrcRecordUpdater: one batch's files. They are written in place,
// and all the batch's transactions share them.

import { groupBy } from "../../../collections/group-by.js";
import { IOException } from "../../hdfs/errors.js";
import type { FileStatus, Lease } from "../../hdfs/namespace.js";
import type { Partition, Table } from "../../metastore/objects/objects.js";
import { encodeFileEntry } from "../../metastore/operations/change-management.js";
import type { Metastore } from "../../metastore/operations/metastore.js";
import { requirePartition } from "../../metastore/operations/partitions.js";
import { markStreamed } from "../../metastore/operations/statistics.js";
import { logWrite } from "../../metastore/txn/write-log.js";
import { acidFormatOf } from "../../storage/acid/acid-formats.js";
import { encoderOf, INSERT } from "../../storage/codec.js";
import { bucketFile, deltaDirectory, FLUSH_LENGTH_SUFFIX } from "../../storage/layout.js";
import { bucketer } from "../../storage/writer.js";
import type { Row } from "../../values/types.js";

/** One transaction of a batch. */
export interface BatchTxn {
  readonly txnId: number;
  readonly writeId: number;
}

interface OpenFile {
  readonly uri: string;
  readonly relativePath: string;
  readonly status: FileStatus | undefined;
  /** The values of its partition. */
  readonly values: readonly string[] | undefined;
  length: number;
  /** The write id of its last row, and how many rows that id has in it. */
  writeId: number;
  rowCount: number;
}

/** Writes one batch's files, and holds the HDFS lease on them. */
export class RecordWriter implements Lease {
  private readonly files = new Map<string, OpenFile>();
  private readonly delta: string;
  private readonly hasSideFiles: boolean;
  private isClosed = false;

  /** `client` is the lease of the streaming program. It ends when HDFS takes that program for dead. */
  constructor(
    private readonly metastore: Metastore,
    txns: readonly BatchTxn[],
    private readonly client: Lease,
  ) {
    this.delta = deltaDirectory("delta", txns[0]?.writeId ?? 0, txns.at(-1)?.writeId ?? 0);
    this.hasSideFiles = txns.length > 1;
  }

  get held(): boolean {
    return !this.isClosed && this.client.held;
  }

  append(table: Table, partition: Partition | undefined, { txnId, writeId }: BatchTxn, rows: readonly Row[]): void {
    const { hdfs, sim, name, profile } = this.metastore;
    const { sd } = partition ?? table;
    const encoder = encoderOf(table, sd);
    markStreamed(this.metastore, table, partition);
    for (const [number, inBucket] of groupBy(rows, bucketer(table))) {
      const file = this.open(sd.location, number, encoder.header, partition?.values);
      const first = file.writeId === writeId ? file.rowCount : 0;
      const ids = {
        operation: INSERT,
        originalTransaction: writeId,
        bucket: acidFormatOf(profile).bucketProperty(number, 0),
      };
      const records = inBucket.map((row, index) => ({
        row,
        acid: { ...ids, rowId: first + index, currentTransaction: writeId },
      }));
      sim.budget.assertRoomFor(encoder.sizeOfEncoded(records));
      const text = encoder.encode(records);
      hdfs.append(file.uri, text);
      Object.assign(file, { writeId, rowCount: first + inBucket.length, length: file.length + text.length });
    }
    const path = `${sd.location}/${this.delta}`;
    sim.emit({ type: "written", database: table.dbName, table: table.tableName, path, txnId }, name);
  }

  /** Between two transactions the stream has no lock, so a TRUNCATE, DROP or rename can take its files. */
  assertIntact(): void {
    for (const file of this.files.values()) {
      if (!this.isInPlace(file)) throw new IOException(`No lease on ${file.uri}: File does not exist.`);
    }
  }

  /** Lets readers see all that has been appended. */
  flush(): void {
    if (!this.hasSideFiles) return;
    for (const { uri, length } of this.files.values())
      this.metastore.hdfs.append(uri + FLUSH_LENGTH_SUFFIX, `${length}\n`);
  }

  /** The side files go without passing through CM. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    for (const file of this.files.values()) {
      if (this.isInPlace(file)) this.metastore.inspector.delete(file.uri + FLUSH_LENGTH_SUFFIX);
    }
  }

  /** Lists all the closed files under one transaction, whichever wrote to them. */
  logFiles(table: Table, { txnId, writeId }: BatchTxn): void {
    const { metastore } = this;
    for (const files of groupBy([...this.files.values()], ({ values }) => JSON.stringify(values)).values()) {
      const values = files[0]?.values;
      const partition = values && requirePartition(metastore, table, values);
      logWrite(metastore, txnId, {
        writeId,
        table,
        partition,
        files: files.map((file) => encodeFileEntry(metastore, file)),
      });
    }
  }

  private isInPlace(file: OpenFile): boolean {
    return this.metastore.inspector.stat(file.uri) === file.status;
  }

  private open(location: string, bucket: number, header: string, values: OpenFile["values"]): OpenFile {
    const { hdfs } = this.metastore;
    const relativePath = `${this.delta}/${bucketFile(bucket)}`;
    const uri = `${location}/${relativePath}`;
    const known = this.files.get(uri);
    if (known) return known;
    if (hdfs.exists(uri)) throw new IOException(`${uri} already exists`);
    for (const marker of acidFormatOf(this.metastore.profile).directoryMarkers(this.delta))
      hdfs.write(`${location}/${marker.relativePath}`, marker.text);
    hdfs.write(uri, header, this);
    if (this.hasSideFiles) hdfs.write(uri + FLUSH_LENGTH_SUFFIX, "0\n", this);
    const file = { uri, relativePath, values, status: hdfs.stat(uri), length: header.length, writeId: 0, rowCount: 0 };
    this.files.set(uri, file);
    return file;
  }
}
