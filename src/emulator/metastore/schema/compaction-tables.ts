// The backend tables of the compaction queue and its history.
import { type Column, coded, counter, integer, oneOf, optional, text } from "../backend/columns.js";
import { defineTable } from "../backend/table-definition.js";
import { targetColumns } from "./txn-tables.js";

export type CompactionType = "major" | "minor";
export type CompactionOutcome = "succeeded" | "failed" | "attempted";

function compactionColumns<State>(prefix: string, state: Column<State>) {
  return {
    id: integer(`${prefix}_ID`),
    ...targetColumns(prefix),
    state,
    type: coded<CompactionType>(`${prefix}_TYPE`, [
      ["major", "a"],
      ["minor", "i"],
    ]),
    properties: optional(text(`${prefix}_TBLPROPERTIES`)),
    workerId: optional(text(`${prefix}_WORKER_ID`)),
    startMs: optional(integer(`${prefix}_START`)),
    runAs: optional(text(`${prefix}_RUN_AS`)),
    highestWriteId: optional(integer(`${prefix}_HIGHEST_WRITE_ID`)),
    metaInfo: optional(text(`${prefix}_META_INFO`)),
    hadoopJobId: `${prefix}_HADOOP_JOB_ID TEXT`,
  };
}

const BY_TARGET = ["dbName", "tableName", "partition", "state"] as const;

export const NEXT_COMPACTION_QUEUE_ID = defineTable(
  "NEXT_COMPACTION_QUEUE_ID",
  { next: counter("NCQ_NEXT") },
  { initialRow: "1" },
);

export const COMPACTION_QUEUE = defineTable(
  "COMPACTION_QUEUE",
  {
    // Initiated, working, or ready for cleaning.
    ...compactionColumns("CQ", oneOf("CQ_STATE", ["i", "w", "r"])),
    /** Borrowed from Hive 4: the cleaner waits for the transactions below it. */
    nextTxnId: optional(integer("CQ_NEXT_TXN_ID")),
  },
  { key: ["id"], indexes: { CQ_TARGET_INDEX: BY_TARGET, CQ_STATE_INDEX: ["state"] } },
);

const OUTCOME = coded<CompactionOutcome>("CC_STATE", [
  ["succeeded", "s"],
  ["failed", "f"],
  ["attempted", "a"],
]);

export const COMPLETED_COMPACTIONS = defineTable(
  "COMPLETED_COMPACTIONS",
  { ...compactionColumns("CC", OUTCOME), endMs: optional(integer("CC_END")) },
  { key: ["id"], indexes: { CC_TARGET_INDEX: BY_TARGET, CC_STATE_INDEX: ["state"] } },
);

/** Not Hive's. It has what the initiator's last pass acted on, so that the next does not repeat a request that cannot help. */
export const HIVESIM_INITIATED = defineTable(
  "HIVESIM_INITIATED",
  { target: text("HI_TARGET"), inputs: text("HI_INPUTS") },
  { key: ["target"] },
);
