// What replication adds to the trace.

/** The last two are the dumps of Hive 4's fail-back, which turns replication round after a failover. */
export type DumpKind = "bootstrap" | "incremental" | "pre-optimized-bootstrap" | "optimized-bootstrap";

/** What a finished dump covers. */
export interface DumpSummary {
  kind: DumpKind;
  /** `*` for all. */
  database: string;
  dumpDir: string;
  lastReplId: number;
  /** TO or LIMIT stopped the dump short of the latest event. */
  truncated: boolean;
  /** The tables under `_bootstrap`, as `db.table`. */
  bootstrapped: readonly string[];
}

declare module "../../sim/trace.js" {
  interface TraceEvents {
    "dump-started": { kind: DumpKind; database: string; dumpDir: string };
    "dump-finished": DumpSummary;
    /** Hive 4 makes no dump while the one in `dumpDir` waits for its load, or has ended in a failover. */
    "dump-skipped": { database: string; dumpDir: string };
    /** In Hive 4, a load that finds no dump to load under its root directory succeeds. */
    "load-skipped": { database: string; rootDir: string };
    /** The load has passed its checks, and is about to change the target. `database` is absent if it names none. */
    "load-started": { kind: DumpKind; database?: string; dumpDir: string };
    "load-finished": { kind: DumpKind; database?: string; dumpDir: string };
    /** `skipped` if the target already had the event. */
    "event-replayed": { eventId: number; dumpType: string; database?: string; table?: string; skipped: boolean };
    "file-copied": { from: string; to: string; fromCm: boolean };
    /** A database's `repl.last.id` was written. */
    stamped: { database: string; eventId: number };
    /** Failover: the database on this cluster is a replica no longer. */
    promoted: { database: string };
    /** The load of a planned failover has ended, so the database on this cluster may take writes. */
    "failed-over": { database: string };
  }
}
