// What the operator is asked to do. An action that makes no sense when its turn comes is skipped, and the operator
// heeds the warnings whatever it is asked, so any part of a list of actions is a valid run too.
import type { PointName } from "../../scenario/format/points.js";
import type { FaultKind } from "../../sim/failpoint.js";
import type { Filter, Row } from "../model/work.js";

export interface Aim {
  readonly at: PointName;
  readonly table?: string;
  readonly nth?: number;
  readonly kind?: FaultKind;
  readonly times?: number;
}

/** How a step runs. `as` names it as a background step. */
export interface Manner {
  readonly as?: string;
  readonly hold?: Aim;
  readonly fault?: Aim;
}

export type Storage = "full-acid" | "insert-only" | "managed" | "external" | "purged-external";

export interface Definition {
  readonly storage: Storage;
  readonly partitioned?: boolean;
  readonly bucketed?: boolean;
  /** Not ORC, where the kind allows that. */
  readonly text?: boolean;
  readonly constrained?: boolean;
}

/** One statement on a table of the source. */
export type TableAction = Manner & { readonly table: string } & (
    | ({ readonly type: "create-table" } & Definition)
    | ({ readonly type: "create-as-select"; readonly from: string } & Definition)
    | { readonly type: "insert" | "insert-overwrite"; readonly rows: readonly Row[]; readonly dynamic?: boolean }
    | { readonly type: "merge" | "load-data"; readonly rows: readonly Row[] }
    | ({ readonly type: "update"; readonly v: string } & Filter)
    | ({ readonly type: "delete" } & Filter)
    | { readonly type: "select"; readonly counts?: boolean }
    | { readonly type: "analyze"; readonly columns?: boolean }
    | { readonly type: "concatenate"; readonly p: string }
    /** An export of `from`, and its import as a new table. */
    | { readonly type: "import"; readonly from: string }
    | { readonly type: "exchange-partition"; readonly from: string; readonly p: string }
    | { readonly type: "add-column" | "table-properties" | "drop-constraint" }
    | { readonly type: "drop-table"; readonly purge?: boolean }
    | { readonly type: "truncate"; readonly p?: string }
    | { readonly type: "rename-table"; readonly to: string }
    | { readonly type: "add-partition"; readonly p: string; readonly elsewhere?: boolean }
    | { readonly type: "drop-partition"; readonly p: string }
    | { readonly type: "rename-partition"; readonly p: string; readonly to: string }
    | { readonly type: "add-constraint"; readonly constraint: "primary-key" | "unique" | "not-null" }
    | { readonly type: "add-foreign-key"; readonly parent: string }
  );

export type LinkName = "dr" | "dr2" | "spare";

export interface Patterns {
  readonly tables?: string;
  readonly exclude?: string;
}

export type LinkAction = { readonly link: LinkName } & (
  | (Manner & {
      /** A policy's run. By hand: the next dump, or the load of the last. */
      readonly type: "replicate";
      /** By hand, give up a dump whose `_bootstrap` failed to load, and clean up after it. */
      readonly abandons?: boolean;
      /** By hand, load the last dump once more. */
      readonly repeats?: boolean;
    })
  | ({ readonly type: "patterns" } & Patterns)
  | { readonly type: "external-tables" | "suspend" | "rebuild" | "promote" | "abort-replayed" }
);

export interface StreamAction {
  readonly type: "stream";
  readonly name: string;
  readonly table: string;
  readonly rows?: readonly Row[];
  readonly end?: "commit" | "abort" | "close" | "kill";
  readonly dynamic?: boolean;
  readonly batchSize?: number;
  readonly fault?: Aim;
}

export type OtherAction =
  | (Manner & {
      readonly type: "compact" | "read-replica";
      readonly on: string;
      readonly table: string;
      readonly minor?: boolean;
    })
  | { readonly type: "view"; readonly name: string; readonly table: string }
  | { readonly type: "function"; readonly name: string; readonly withJar?: boolean }
  | { readonly type: "database-properties"; readonly owner?: boolean }
  | (Manner & { readonly type: "other-database" })
  | (Manner & { readonly type: "advance"; readonly durationMs: number })
  | { readonly type: "continue"; readonly name: string; readonly hold?: Aim; readonly fault?: Aim }
  | { readonly type: "kill" | "abort"; readonly name: string }
  | { readonly type: "stop"; readonly on: string }
  | { readonly type: "disconnect"; readonly between: readonly [string, string] }
  | { readonly type: "repair" | "upgrade" };

export type Action = TableAction | LinkAction | StreamAction | OtherAction;
