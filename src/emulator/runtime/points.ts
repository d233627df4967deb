import type { Point, PointContext } from "../../sim/operation.js";

/** A point lies just before the thing that it names. */
export const POINTS = {
  "query.read": "A query, with its snapshot taken, reads a table's files.",
  "write.move": "A statement moves its staged files into a table or partition.",
  "write.log": "A statement logs the files that it has put in place.",
  "truncate.log": "TRUNCATE, with the files gone, logs its event.",
  "txn.commit": "A statement, with its files in place, commits.",
  "dump.database": "A database is dumped.",
  "dump.table": "A table is dumped.",
  "dump.files": "A dumped table's or partition's files are listed.",
  "dump.checksum": "The listed files' checksums are read.",
  "dump.event": "An event is dumped.",
  "dump.finish": "The dump's own _dumpmetadata is written, which completes it.",
  "load.database": "A bootstrap creates or adopts the replica database.",
  "load.table": "A bootstrapped table is loaded (_bootstrap too).",
  "load.partition": "A bootstrapped partition is loaded (_bootstrap too).",
  "load.write-ids": "A bootstrapped table gets its write id state.",
  "load.function": "A bootstrapped function is loaded.",
  "load.constraints": "A bootstrapped table's constraints are loaded.",
  "load.checkpoint": "A bootstrapped table or partition is marked as loaded.",
  "load.drop-table": "A table that the dump replaces or leaves out is dropped.",
  "load.event": "An event is replayed.",
  "load.copy-file": "One file of a managed table is copied.",
  "load.move": "A copied file, base or delta is moved into place.",
  "load.commit-txn": "A replayed transaction that wrote files commits.",
  "load.stamp": "repl.last.id is written.",
  "load.external-copy": "One external directory is copied.",
  "compact.write": "The compactor's worker publishes its output.",
  "compact.clean": "The compactor's cleaner deletes.",
  "server.reply": "A statement that has succeeded on a named connection, such as a client's, is answered.",
} as const;

export type PointName = keyof typeof POINTS;

export function point(name: PointName, context?: PointContext): Point {
  return { kind: "point", name, table: context?.table, detail: context?.detail };
}
