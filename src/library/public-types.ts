// The library's public types. They name no internal type, so that none can become a promise by accident.
import type { Modifiers, Step } from "./step.js";

export type { Step };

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
  /** Turns off the harmful quirks that `quirks` does not name, on a shipped build too. */
  readonly noQuirks?: boolean;
}

export interface Report {
  readonly passed: boolean;
  /** What the command would print, without colour. */
  readonly text: string;
}
