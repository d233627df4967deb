// Which of a directory's bases, deltas and files a new reader sees, and why not the others.
import type { IdSet } from "../../collections/id-set.js";
import type { Cluster } from "../../emulator/cluster/cluster.js";
import type { FileStatus } from "../../emulator/hdfs/namespace.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { ValidWriteIds } from "../../emulator/metastore/objects/valid-write-ids.js";
import { RESERVED_TXN_ID } from "../../emulator/metastore/txn/write-ids.js";
import { type AcidState, acidState } from "../../emulator/storage/acid-state.js";
import { type AcidDirectory, parseAcidDirectory } from "../../emulator/storage/layout.js";
import { isEmulatedFailure } from "../../emulator/values/failures.js";
import type { FolderView } from "./recording.js";

type FolderVerdict = Pick<FolderView, "state" | "why">;

/** Describes some children of `location`, a table's or partition's directory. `writeIds` is absent without ACID. */
export function describeFolders(
  cluster: Cluster,
  table: Table,
  location: string,
  children: readonly FileStatus[],
  writeIds: ValidWriteIds | undefined,
  state: AcidState | undefined,
): FolderView[] {
  return children.map(({ name, isDirectory, length }) => {
    const files = isDirectory ? cluster.inspector.list(`${location}/${name}`).map((file) => file.name) : undefined;
    const verdict: FolderVerdict = writeIds ? judge(cluster, table, name, writeIds, state) : { state: "read" };
    return { name, ...verdict, files: files?.join(", ") ?? `${length} bytes` };
  });
}

/** Which bases and deltas a reader would use. Undefined if reading the directory would fail. */
export function stateOf(
  { inspector }: Cluster,
  location: string,
  writeIds: ValidWriteIds,
  children?: readonly FileStatus[],
): AcidState | undefined {
  if (location === "" || !inspector.knows(location)) return undefined;
  try {
    return acidState(inspector, location, writeIds, children);
  } catch (error) {
    if (isEmulatedFailure(error)) return undefined;
    throw error;
  }
}

function judge(
  cluster: Cluster,
  table: Table,
  name: string,
  writeIds: ValidWriteIds,
  state?: AcidState,
): FolderVerdict {
  if (!state) return { state: "unknown", why: "no reader can use this directory" };
  const directory = parseAcidDirectory(name);
  const read = state.base ? [state.base, ...state.deltas] : state.deltas;
  if (state.obsolete.includes(name)) {
    const covers = ({ kind, minWriteId, maxWriteId }: AcidDirectory): boolean =>
      maxWriteId >= (directory?.maxWriteId ?? 0) && (kind === "base" || minWriteId <= (directory?.minWriteId ?? 0));
    const successor = read.find(covers)?.name;
    return { state: "obsolete", why: successor ? `replaced by ${successor}` : "it is obsolete" };
  }
  if (!directory) return { state: "read" };

  const { kind, minWriteId, maxWriteId } = directory;
  const within = (ids: IdSet): number[] => [...ids.between(minWriteId, maxWriteId)];
  const [open, aborted] = [within(writeIds.open), within(writeIds.aborted)];
  if (read.findLast((found) => found.name === name)) {
    const hidden = kind === "base" ? [] : [...open, ...aborted].sort((a, b) => a - b);
    return { state: "read", why: hidden.length > 0 ? `except ${listIds(hidden)}` : undefined };
  }
  if (state.aborted.includes(name)) return { state: "aborted", why: `${listIds(aborted)} aborted` };
  const blocker = open[0] ?? (kind === "base" && writeIds.minOpen <= maxWriteId ? writeIds.minOpen : undefined);
  if (blocker !== undefined) {
    const sql = "SELECT T2W_TXNID FROM TXN_TO_WRITE_ID WHERE T2W_DATABASE = ? AND T2W_TABLE = ? AND T2W_WRITEID = ?";
    const txnId = cluster.backend.value<number>(sql, table.dbName, table.tableName, blocker);
    const owner = txnId === RESERVED_TXN_ID ? "reserved" : `transaction ${txnId}`;
    return { state: "open", why: `write id ${blocker} is open (${owner})` };
  }
  if (maxWriteId > writeIds.highWatermark) {
    return { state: "unknown", why: `above the highest write id here, ${writeIds.highWatermark}` };
  }
  return { state: "obsolete", why: "it adds no committed write id" };
}

function listIds(ids: readonly number[]): string {
  return `write id${ids.length > 1 ? "s" : ""} ${ids.slice(0, 5).join(", ")}${ids.length > 5 ? ", ..." : ""}`;
}
