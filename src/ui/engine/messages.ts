// What the page and the engine's worker say to each other. The worker keeps no state between requests.
import type { CheckOptions } from "../../check/report/check.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import type { PlacedProblem } from "../../scenario/format/problem.js";
import type { Recording } from "../../scenario/record/recording.js";

/** Something that the user does at a moment of the run. */
export type UserAction =
  | { readonly kind: "sql"; readonly cluster: string; readonly sql: string }
  | { readonly kind: "advance"; readonly duration: string }
  | { readonly kind: "kill"; readonly name: string }
  | { readonly kind: "crash" };

export interface RunRequest {
  readonly text: string;
  /** Written into the scenario at the moment `at`, before it is run. */
  readonly userAction?: UserAction & { readonly at: number };
  /** Runs the scenario on this version, and compares that with the run as written. */
  readonly version?: VersionName;
}

export interface CheckRequest extends Pick<CheckOptions, "from" | "to" | "externalTables"> {
  readonly ddl: string;
}

/** A step that turns out otherwise on another version. */
export interface Parting {
  /** The step's index in the run on the other version. */
  readonly step: number;
  /** The version lacks a statement of the step, or cannot run the step for another reason. This says which. */
  readonly obstacle?: string;
  readonly differences: readonly { readonly subject: string; readonly asWritten: string; readonly here: string }[];
}

export interface Comparison {
  readonly version: VersionName;
  /** The versions on which the scenario ends as it is written. */
  readonly asWritten: string;
  readonly partings: readonly Parting[];
  /** How many steps were compared, if the run as written failed before its end, or a recording was full. */
  readonly comparedSteps?: number;
}

export interface ComparedRecording extends Recording {
  /** Present if the request named a version. */
  readonly comparison?: Comparison;
}

export interface Refusal {
  readonly kind: "refused";
  readonly message: string;
  /** The worker is of no further use, so the next request needs a new one. */
  readonly isFatal?: boolean;
}

export type RunReply =
  | {
      readonly kind: "recorded";
      /** The scenario that was recorded, with the request's action or version written into it. */
      readonly text: string;
      /** A ComparedRecording, as JSON. */
      readonly json: string;
      /** The moment at which the user's action is complete. */
      readonly at?: number;
      readonly notice?: string;
    }
  | { readonly kind: "invalid"; readonly problems: readonly PlacedProblem[] }
  | Refusal;

export type CheckReply = { readonly kind: "checked"; readonly html: string } | Refusal;
