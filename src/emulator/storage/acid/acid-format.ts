import type { Budget } from "../../../sim/budget.js";
import type { Hdfs } from "../../hdfs/hdfs.js";
import type { StorageDescriptor, Table } from "../../metastore/objects/objects.js";
import type { Row } from "../../values/types.js";
import type { RowId, StoredRecord } from "../codec.js";
import type { FileRecords } from "../file-records.js";
import type { AcidDirectory } from "../layout.js";
import type { NewFile } from "../writer.js";

/** What one statement, or one branch of a MERGE, does to one table or partition. */
export interface Change {
  readonly inserts: readonly Row[];
  /** In an UPDATE, the rows that `inserts` replace, in the same order. */
  readonly deletes: readonly RowId[];
  readonly statementId: number;
  readonly overwrite: boolean;
  /** Its files are written straight into the table, and not staged. */
  readonly isDirect?: boolean;
}

/** One generation of the files of transactional tables: how they are named, read and written. */
export interface AcidFormat {
  /** Directories are named by their table's write ids, and not by the cluster's transaction ids. */
  readonly namedByWriteId: boolean;
  /** An update is a delete in a delete delta, and an insert with a new ROW__ID. */
  readonly splitsUpdates: boolean;
  /** The name of ROW__ID's first field. */
  readonly rowIdField: string;
  /** ROW__ID's `bucketid`. */
  bucketProperty(bucket: number, statementId: number): number;

  /** Whether the compactor wrote the base at `uri`. Such a base holds only committed rows. */
  isCompactedBase(hdfs: Hdfs, uri: string): boolean;
  /** Whether a reader heeds the delete events in a directory. Original files have no directory. */
  readsDeletesIn(directory: AcidDirectory | undefined): boolean;
  /** The rows that a full ACID table's events leave. */
  liveRows(events: readonly FileRecords[]): readonly FileRecords[];

  /** What a full ACID directory holds beside its bucket files. */
  directoryMarkers(directory: string): NewFile[];
  /** What a base from the compactor holds beside that. */
  compactedMarkers(base: string): NewFile[];
  /** The files that a change to a transactional table leaves. */
  changeFiles(table: Table, sd: StorageDescriptor, change: Change, writeId: number, budget: Budget): NewFile[];
  /** The directories into which a minor compaction puts the events that it merged. */
  mergedDeltas(events: readonly StoredRecord[]): { kind: "delta" | "delete_delta"; events: readonly StoredRecord[] }[];
}
