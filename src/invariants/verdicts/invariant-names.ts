/** Every invariant, with what it promises. */
export const INVARIANTS = {
  readable: "Every table on the replica reads without an error.",
  "committed-only": "No transactional table shows a write that the source never committed.",
  "point-in-time": "Once caught up with its bootstrap, the replica shows the source as it was at one moment.",
  monotonic: "That moment and REPL STATUS never go back.",
  converges: "After a complete load, each table and function is what the source had at the dump's last event.",
  contained:
    "A load changes no table, and no table's files, outside the databases that it loads. A DROP, a TRUNCATE or a write to another cluster's file system takes no rows from another cluster's table.",
  "write-ids": "A write id ends the same way on the source and the replica, and a committed one stays visible.",
  "no-leaked-txns": "After a complete load, no replayed transaction is open that had ended on the source.",
  "stable-reads": "A query on transactional tables returns its snapshot, whatever commits or compacts meanwhile.",
  "plain-writes": "Outside a transaction, an insert keeps every file that it finds.",
  progress: "Once the faults stop, a bounded number of replication runs converges.",
} as const;

export type InvariantName = keyof typeof INVARIANTS;
