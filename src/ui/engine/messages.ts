// What the page and the engine's worker say to each other. The worker keeps no state between requests.
import type { PlacedProblem } from "../../scenario/format/problem.js";

/** Something that the user does at a moment of the run. */
export type UserAction =
  | { readonly kind: "sql"; readonly cluster: string; readonly sql: string }
  | { readonly kind: "advance"; readonly duration: string }
  | { readonly kind: "kill"; readonly name: string }
  | { readonly kind: "crash" };

export interface EngineRequest {
  readonly text: string;
  /** Written into the scenario at the moment `at`, before it is run. */
  readonly userAction?: UserAction & { readonly at: number };
}

export type EngineReply =
  | {
      readonly kind: "recorded";
      readonly text: string;
      /** A recording, as JSON. */
      readonly json: string;
      /** The moment at which the user's action is complete. */
      readonly at?: number;
      readonly notice?: string;
    }
  | { readonly kind: "invalid"; readonly problems: readonly PlacedProblem[] }
  | { readonly kind: "refused"; readonly message: string };
