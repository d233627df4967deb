/** Every reason for which a check may be skipped, with what it leaves out. Reports count the skips by these names. */
export const EXEMPTIONS = {
  "already-reported": "The same harm was reported before, and has neither healed nor changed since.",
  "bootstrap-overlap": "The source changed it while it was being bootstrapped, and no load has replayed that yet.",
  "changed-since-dump": "The source changed an external directory after the moment that is compared.",
  "compaction-skipped": "The table is full ACID, and was upgraded with `compact-first: false`.",
  "converted-copy": "The replica converted the table to ACID, so its write ids are not the source's.",
  "cut-statement": "TO or LIMIT ended the dump between two events of the statement that changed it.",
  "metadata-only": "A metadata-only dump left out a change to this partition or table.",
  "metastore-rewritten": "A hand edit or a restore of the metastore may have taken the write back.",
  "not-replicated": "Hive does not carry this constraint, this function or, on HDP 2, this external data to a replica.",
  "out-of-scope": "The dump's patterns or settings leave the table out.",
  "own-write": "The reader's transaction has written to the table, and sees its own rows.",
  redefined: "A TRUNCATE, DROP, rename or new definition hit the table after the reader's snapshot.",
  "source-unreadable": "The source could not read this partition or table either.",
  "statistics-bypassed": "The files were changed behind Hive's back, which no statistics can know of.",
  "turning-round":
    "The replica was the source until a failover, and the load that discards its own rows had not finished.",
  "unfinished-load": "A later load into the replica, or a load into its source, had begun and not finished.",
  "unknown-dump": "No REPL DUMP of this run wrote the dump, so there is no source to compare with.",
  "unlogged-write": "A TRUNCATE or a non-ACID insert changed the source's files there, and logged no event.",
} as const;

export type Exemption = keyof typeof EXEMPTIONS;
