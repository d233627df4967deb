// The library's public types. They name no internal type, so that none can become a promise by accident.

/** A value as a scenario file would hold it. */
export type Scalar = string | number | boolean | null;

/** A list of every column, a bare value for a single column, or a map of some columns. */
export type ExpectedRow =
  | Scalar
  | readonly Scalar[]
  | Readonly<Record<string, Scalar | Readonly<Partial<Record<"lt" | "le" | "gt" | "ge", string | number>>>>>;

export interface Hold {
  readonly at: string;
  readonly nth?: number;
  readonly table?: string;
}

export interface Fault extends Hold {
  readonly kind?: "crash" | "error";
  readonly times?: number;
}

/** What goes with any action that it suits. */
export interface Modifiers {
  readonly on?: string;
  readonly note?: string;
  readonly as?: string;
  readonly hold?: string | Hold;
  readonly fault?: string | Fault;
  readonly save?: string;
  readonly rows?: readonly ExpectedRow[];
  readonly contains?: readonly ExpectedRow[];
  readonly lacks?: readonly ExpectedRow[];
  readonly count?: number;
  readonly error?: string | number | true;
  readonly breaks?: readonly string[];
}

/** One step of a scenario file: an action's keys, and modifiers. It is checked when it runs. */
export interface Step extends Modifiers {
  readonly [key: string]: unknown;
}

export interface ClusterSettings {
  readonly version?: string;
  readonly conf?: Readonly<Record<string, string | number | boolean>>;
  readonly quirks?: Readonly<Record<string, boolean>>;
  readonly cost?: { readonly "per-file"?: string; readonly "per-backend-row"?: string };
}

/** The same keys as at the top of a scenario file. */
export interface Setup {
  readonly clusters?: Readonly<Record<string, ClusterSettings>>;
  readonly vars?: Readonly<Record<string, string | number>>;
  readonly ignores?: "all" | readonly string[];
}

/** A row by column name, with each value as Beeline prints it. */
export type Row = Record<string, string | null>;

export interface Violation {
  readonly invariant: string;
  readonly table?: string;
  readonly point?: string;
  readonly message: string;
}

export interface Summary {
  /** One for each invariant. `skipped` counts by reason. */
  readonly checks: readonly {
    readonly invariant: string;
    readonly held: number;
    readonly violated: number;
    readonly skipped: Readonly<Record<string, number>>;
  }[];
  /** The lines that `hivesim run` would print: the sum of the checks, what is not in step, quirks and notices. */
  readonly text: string;
}

export interface Clusters {
  /** Every violation so far, those that were expected or ignored too. */
  readonly violations: readonly Violation[];
  /** Runs HiveQL, and gives the last statement's rows. The text is not searched for `${...}`. */
  sql(text: string, modifiers?: Modifiers): Row[];
  /** Runs any step, and gives its rows. Throws a StepFailure wherever a scenario would fail. */
  step(step: Step): Row[];
  /** What has been checked so far, and how things stand now. */
  summary(): Summary;
  /**
   * Throws a StepFailure for a violation that no `breaks` or `ignores` allowed, even if its step's own was caught.
   * Also for a hold or fault that was never reached, and for a background failure that nobody collected.
   */
  finish(): void;
  /** Frees the metastores. */
  close(): void;
}

export interface FileOptions {
  /** Override the file's `vars`. */
  readonly vars?: Readonly<Record<string, string | number>>;
}

export interface SweepOptions extends FileOptions {
  /** At most this many cases. */
  readonly sample?: number;
  readonly seed?: number;
}

export interface FuzzOptions {
  readonly seed?: number;
  readonly runs?: number;
  readonly steps?: number;
  readonly workers?: number;
  readonly hive?: string;
  readonly quirks?: readonly string[];
}

export interface Report {
  readonly passed: boolean;
  /** What the command would print, without colour. */
  readonly text: string;
}
