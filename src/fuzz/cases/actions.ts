// What the operator is asked to do. The operator skips an action that does not apply when its turn comes, and heeds
// Hive's warnings whatever it is asked. So any sublist of actions is a valid run too, which lets fast-check shrink it.
import type { PointName } from "../../scenario/format/points.js";
import type { FaultKind } from "../../sim/failpoint.js";
import type { ModelRow, RowFilter } from "../model/work.js";

/** The `hold` or `fault` of a scenario step. */
export interface StepFailpoint {
  readonly at: PointName;
  readonly table?: string;
  readonly nth?: number;
  readonly kind?: FaultKind;
  readonly times?: number;
}

/** How a step runs. `as` names it as a background step. */
export interface ExecutionMode {
  readonly as?: string;
  readonly hold?: StepFailpoint;
  readonly fault?: StepFailpoint;
}

export type Storage = "full-acid" | "insert-only" | "managed" | "external" | "purged-external";

export interface TableDefinition {
  readonly storage: Storage;
  readonly partitioned?: boolean;
  readonly bucketed?: boolean;
  /** Has sorted buckets, if it is insert-only. */
  readonly sorted?: boolean;
  /** Stored as text instead of ORC, where the kind of table allows that. */
  readonly text?: boolean;
  readonly constrained?: boolean;
}

/** The partitions that actions name. */
export const PARTITIONS: readonly [string, ...string[]] = ["a", "b", "c"];

export const ALTER_FORMS = [
  "touch",
  "owner",
  "unset-properties",
  "serde-properties",
  "comment",
  "partition-column",
  "replace-columns",
  "buckets",
  "skew",
  "file-format",
  "row-count",
  "location",
] as const;

export interface AlterAction {
  readonly type: "alter-table";
  readonly form: (typeof ALTER_FORMS)[number];
  readonly p?: string;
}

/** The first row goes to `table`, and the second to `also`, which `overwrites` is about. */
export interface MultiInsertAction {
  readonly type: "multi-insert";
  readonly table: string;
  readonly also: string;
  readonly rows: readonly ModelRow[];
  readonly overwrites?: boolean;
}

/** Makes `table` a materialized view of `from`. If it exists, it is rebuilt or dropped. */
export interface MaterializeAction {
  readonly type: "materialize";
  readonly table: string;
  readonly from?: string;
  readonly partitioned?: boolean;
  readonly transactional?: boolean;
  readonly drops?: boolean;
}

/** One statement on a table of the source. */
export type TableAction = ExecutionMode & { readonly table: string } & (
    | ({ readonly type: "create-table" } & TableDefinition)
    | ({ readonly type: "create-as-select"; readonly from: string } & TableDefinition)
    | { readonly type: "insert" | "insert-overwrite"; readonly rows: readonly ModelRow[]; readonly dynamic?: boolean }
    /** An INSERT of one row, whose query reads the table that it writes. */
    | { readonly type: "self-insert"; readonly rows: readonly ModelRow[] }
    | MultiInsertAction
    | MaterializeAction
    | AlterAction
    | { readonly type: "merge" | "load-data"; readonly rows: readonly ModelRow[] }
    | ({ readonly type: "update"; readonly v: string } & RowFilter)
    | ({ readonly type: "delete" } & RowFilter)
    | { readonly type: "select"; readonly counts?: boolean }
    | { readonly type: "analyze"; readonly columns?: boolean; readonly noscan?: boolean }
    | { readonly type: "concatenate"; readonly p: string }
    /** An export of `from`, and its import as a new table. */
    | { readonly type: "import"; readonly from: string }
    | { readonly type: "exchange-partition"; readonly from: string; readonly p: string }
    | { readonly type: "add-column"; readonly cascade?: boolean }
    /** `move-table` renames an external table into another database. */
    | { readonly type: "table-properties" | "drop-constraint" | "move-table" | "repair-table" }
    | { readonly type: "drop-table"; readonly purge?: boolean }
    | { readonly type: "truncate"; readonly p?: string }
    | { readonly type: "rename-table"; readonly to: string }
    | { readonly type: "add-partition"; readonly p: string; readonly elsewhere?: boolean }
    | { readonly type: "drop-partition"; readonly p: string }
    | { readonly type: "rename-partition"; readonly p: string; readonly to: string }
    | { readonly type: "add-constraint"; readonly constraint: "primary-key" | "unique" | "not-null" }
    | { readonly type: "add-foreign-key"; readonly parent: string }
  );

/** "dr", "dr2" or "spare", or the name of one of the user's policies. */
export type LinkName = string;

export interface LinkPatterns {
  readonly tables?: string;
  readonly exclude?: string;
}

/** On Hive 4, the replica takes over and replication turns round. A planned failover then turns it back. */
export interface FailoverAction {
  readonly type: "failover";
  readonly planned?: boolean;
  /** What the replica does while it is the source. */
  readonly meanwhile?: readonly TableAction[];
  /** Hits the first run of the way back. */
  readonly fault?: StepFailpoint;
}

export type LinkAction = { readonly link: LinkName } & (
  | (ExecutionMode & {
      /** One run of a policy. On a manual link it is the next dump, or the load of the last dump. */
      readonly type: "replicate";
      /** On a manual link, give up a dump whose `_bootstrap` failed to load, and clean up its tables. */
      readonly abandons?: boolean;
      /** On a manual link, load the last dump once more. */
      readonly repeats?: boolean;
    })
  | FailoverAction
  | ({ readonly type: "patterns" } & LinkPatterns)
  | { readonly type: "external-tables" | "suspend" | "rebuild" | "promote" | "abort-replayed" }
);

export interface StreamAction {
  readonly type: "stream";
  readonly name: string;
  /** Only a new stream needs it. */
  readonly table?: string;
  readonly rows?: readonly ModelRow[];
  readonly end?: "commit" | "abort" | "close" | "kill";
  readonly dynamic?: boolean;
  readonly batchSize?: number;
  readonly fault?: StepFailpoint;
}

/** Opens a transaction on the source. If one is open, it inserts the rows or else reads the table, and commits. */
export interface TransactionAction {
  readonly type: "transaction";
  readonly table: string;
  readonly rows?: readonly ModelRow[];
}

/** Makes the view. If it exists, it is dropped, or with `alters` redefined or given a partition. */
export interface ViewAction {
  readonly type: "view";
  readonly name: string;
  /** Only a new definition needs it. */
  readonly table?: string;
  readonly partitioned?: boolean;
  readonly alters?: boolean;
}

export type OtherAction =
  | (ExecutionMode & {
      readonly type: "compact" | "read-replica";
      readonly on: string;
      readonly table: string;
      readonly minor?: boolean;
      /** The partition to compact. Any by default. */
      readonly p?: string;
      /** The query asks for a maximum, which statistics may answer. */
      readonly aggregates?: boolean;
    })
  | ViewAction
  /** Copies a directory of an external table's partitions to where `p` belongs, for discovery or MSCK to find. */
  | { readonly type: "land-files"; readonly table: string; readonly p: string }
  | { readonly type: "function"; readonly name: string; readonly withJar?: boolean }
  | { readonly type: "database-properties"; readonly owner?: boolean }
  | (ExecutionMode & { readonly type: "other-database" })
  | (ExecutionMode & { readonly type: "advance"; readonly durationMs: number })
  | { readonly type: "continue"; readonly name: string; readonly hold?: StepFailpoint; readonly fault?: StepFailpoint }
  | { readonly type: "kill" | "abort"; readonly name: string }
  | { readonly type: "stop"; readonly on: string }
  | { readonly type: "disconnect"; readonly between: readonly [string, string] }
  /** `disowns` is a plain table that another user gets before the source's upgrade, which makes it external. */
  | { readonly type: "upgrade"; readonly disowns?: string }
  /** `drop-source` tries to drop the replicated database, which Hive refuses. */
  | { readonly type: "repair" | "drop-source" };

export type OperatorAction = TableAction | LinkAction | StreamAction | TransactionAction | OtherAction;
