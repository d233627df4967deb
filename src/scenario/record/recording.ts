// A run as plain data: all that the timeline and the playground draw. It holds no wall-clock time.
import type { TxnState } from "../../emulator/runtime/trace.js";
import type { InvariantName } from "../../invariants/verdicts/invariant-names.js";
import type { RowDifference, Violation } from "../../invariants/verdicts/violation.js";
import type { TraceEvent } from "../../sim/trace.js";
import type { Row } from "../expect/match-rows.js";
import type { Patch } from "./patch.js";

export interface Recording {
  readonly name?: string;
  readonly about?: string;
  readonly clusters: readonly string[];
  readonly steps: readonly RecordedStep[];
  readonly moments: readonly Moment[];
  readonly txns: readonly TxnSpan[];
  readonly jobs: readonly ReplJobSpan[];
  /** Why the scenario failed. Empty if it passed. */
  readonly failures: readonly RecordedFailure[];
  /** What the report says of the run: its counts of checks, and then how it ended and which quirks acted. */
  readonly summary: { readonly checks: string; readonly remarks: readonly string[]; readonly isInStep: boolean };
  /** The recording was full, so the run went on after its last moment. */
  readonly isCut: boolean;
}

export interface RecordedFailure {
  readonly message: string;
  readonly line: number;
  readonly column: number;
  /** The moment at which it is best seen. */
  readonly at: number;
  readonly rows?: RowDifference;
}

/** From one moment to another, by their indexes. */
interface Span {
  readonly first: number;
  /** Absent if it never ended. */
  last?: number;
}

/** A step as it ran. A step inside a repeat appears once for each round. */
export interface RecordedStep extends Span {
  /** The index, among the scenario's own steps, of this one or of the repeat around it. */
  readonly top: number;
  readonly action: string;
  readonly cluster?: string;
  readonly text: string;
  readonly note?: string;
  readonly ask?: string;
  /** Its name in the background. */
  readonly as?: string;
  line?: number;
  result?: {
    readonly columns: readonly string[];
    readonly rows: readonly Row[];
    readonly rowCount: number;
    readonly isOrdered: boolean;
  };
  error?: string;
}

/** A trace event, the start of the run, or the end of a step. */
export interface Moment {
  readonly type: TraceEvent["type"] | "start" | "step-ended";
  readonly atMs: number;
  readonly cluster?: string;
  readonly text: string;
  /** The index of the moment's step, or -1 at the start of the run. */
  readonly step: number;
  /** Turns the WorldView of the moment before into this moment's. */
  readonly change?: Patch;
  readonly point?: PointPassage;
  /** For a wait: whether it is the step's own work that waits. */
  readonly isOwnWait?: boolean;
  /** For a statement: the process that runs it. */
  readonly process?: number;
  /** The sign that the timeline draws for it. */
  readonly mark?: "fault" | "failure" | "quirk" | "violation";
  readonly logged?: {
    readonly id: number;
    readonly type: string;
    readonly database?: string;
    readonly subject: string;
  };
  /** The event that a load is replaying. */
  readonly replaying?: number;
  readonly violation?: Violation;
}

export interface PointPassage {
  readonly name: string;
  /** The `nth` of a fault that is set as the top-level step begins, and hits here. */
  readonly nth: number;
  /** Whether the step's own process passed the point, so that a `hold` on the step would stop it there. */
  readonly isOwn: boolean;
}

export interface TxnSpan extends Span {
  readonly cluster: string;
  readonly id: number;
  /** What it is for: "INSERT", "replays 7". */
  readonly purpose: string;
  state: TxnState;
}

export interface ReplJobSpan extends Span {
  readonly action: "dump" | "load";
  readonly cluster: string;
  /** As its statement names it, which may be by a pattern. */
  readonly database?: string;
  readonly label: string;
  hasFailed?: boolean;
  /** For a load: the index of its dump among the jobs. */
  readonly dump?: number;
  /** For a finished dump: the last event that it covers. */
  lastReplId?: number;
}

/** The world at one moment. Long lists are cut short, and their full length is beside them. */
export interface WorldView {
  readonly clusters: readonly ClusterView[];
  readonly links: readonly LinkView[];
  readonly conditions: readonly ConditionView[];
  readonly checks: readonly CheckView[];
  readonly waits: readonly WaitView[];
}

/** An outage of a cluster or of its network, or the state of a policy or a scheduled query. */
export interface ConditionView {
  readonly name: string;
  /** For a policy, its target. */
  readonly cluster: string;
  readonly kind: "stopped" | "cut" | "failing" | "idle" | "well";
  readonly text: string;
  readonly detail?: string;
}

/** How an invariant's comparisons have ended so far. */
export interface CheckView {
  readonly name: InvariantName;
  readonly verdict: "held" | "violated" | "not checked";
  /** The exemptions for which some were skipped, with spaces between them. */
  readonly skipped: string;
}

export interface ClusterView {
  readonly name: string;
  readonly version: string;
  /** The oldest event in the log. Earlier ones have expired. */
  readonly oldestEventId: number;
  readonly databases: readonly DatabaseView[];
  readonly txns: readonly TxnView[];
  readonly txnCount: number;
}

export interface DatabaseView {
  readonly name: string;
  /** REPL STATUS. */
  readonly status?: string;
  readonly tables: readonly TableView[];
}

export interface TableView {
  readonly name: string;
  readonly kind: string;
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  readonly rowCount: number;
  /** A hash of all its rows. */
  readonly fingerprint: number;
  readonly error?: string;
  readonly folders: readonly FolderView[];
  readonly folderCount: number;
}

/** A base, a delta or a plain file. */
export interface FolderView {
  /** From the table's directory down. */
  readonly name: string;
  readonly state: "read" | "open" | "aborted" | "obsolete" | "unknown";
  /** Why a new reader does not see it, or sees only some of it. */
  readonly why?: string;
  readonly files: string;
}

export interface TxnView {
  readonly id: number;
  readonly state: "open" | "aborted";
  readonly startedMs: number;
  readonly isBeating: boolean;
  readonly sourceTxnId?: number;
  /** The tables in which it has write ids. */
  readonly writes: string;
}

/** A replica database, and the one that it was loaded from. */
export interface LinkView {
  readonly name: string;
  readonly from: string;
  readonly database: string;
  readonly to: string;
  readonly into: string;
  /** How many events that concern the database it has yet to load. Absent until its bootstrap has ended. */
  readonly lag?: number;
  readonly differences: readonly DifferenceView[];
}

export interface DifferenceView {
  /** The table's name. */
  readonly name: string;
  /** What is wrong with the replica's table, such as "lacks 2 rows". */
  readonly predicate: string;
  /** The link's dumps leave out what differs, so no further load will mend it. */
  readonly isOutOfScope: boolean;
  readonly missing: readonly Row[];
  readonly unexpected: readonly Row[];
}

/** A process that is held, or waits. */
export interface WaitView {
  readonly id: number;
  readonly cluster?: string;
  readonly text: string;
  /** The background step that it works for. */
  readonly background?: string;
}
