// What replication adds to the trace.

export type DumpKind = "bootstrap" | "incremental";

declare module "../sim/trace.js" {
  interface TraceEvents {
    "dump-started": { kind: DumpKind; database: string; dumpDir: string };
    "dump-finished": { kind: DumpKind; database: string; dumpDir: string; lastReplId: number };
    "load-started": { kind: DumpKind; database?: string; dumpDir: string };
    "load-finished": { kind: DumpKind; database?: string; dumpDir: string };
    /** `skipped` if the replica had it already. */
    "event-replayed": { eventId: number; dumpType: string; database?: string; table?: string; skipped: boolean };
    "file-copied": { from: string; to: string; fromCm: boolean };
    /** A database's `repl.last.id` was written. */
    stamped: { database: string; eventId: number };
  }
}
