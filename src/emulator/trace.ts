// What a cluster adds to the trace.

export type TxnState = "open" | "committed" | "aborted";

/** Why a transaction was aborted. */
export type AbortCause = "rollback" | "operator" | "timeout" | "write-conflict" | "bootstrap" | "replay" | "unlinked";

declare module "../sim/trace.js" {
  interface TraceEvents {
    statement: { sql: string };
    "statement-failed": { code?: number; message: string };
    "event-logged": { eventId: number; eventType: string; database?: string; table?: string; txnId?: number };
    /** `sourceTxnId` marks a transaction that replication opened. */
    txn: { txnId: number; state: TxnState; cause?: AbortCause; sourceTxnId?: number };
    "write-id": { txnId: number; database: string; table: string; writeId: number };
    /** A statement or stream put a base, a delta or a file in place. */
    written: { database: string; table: string; path: string; txnId?: number };
    /** TRUNCATE removed a table's or a partition's files. */
    truncated: { database: string; table: string; path: string };
    /** Change management kept a file for replicas. */
    recycled: { path: string; to: string };
    /** Old events, CM files or dumps were swept away. */
    expired: { what: "events" | "cm-files" | "dumps"; count: number };
  }
}
