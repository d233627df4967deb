// What the page and the engine's worker say to each other. A scenario's text is all the state there is.
import type { PlacedProblem } from "../../scenario/format/problem.js";

/** Something that the user does at a moment of the run. */
export type Deed =
  | { readonly kind: "sql"; readonly cluster: string; readonly sql: string }
  | { readonly kind: "advance"; readonly duration: string }
  | { readonly kind: "kill"; readonly name: string }
  | { readonly kind: "crash" };

export interface Request {
  readonly text: string;
  /** Written into the scenario at the moment `at`, before it is run. */
  readonly deed?: Deed & { readonly at: number };
}

export type Reply =
  | {
      readonly kind: "recorded";
      readonly text: string;
      /** A recording, as JSON. */
      readonly json: string;
      /** The moment at which the deed is done. */
      readonly at?: number;
      readonly notice?: string;
    }
  | { readonly kind: "invalid"; readonly problems: readonly PlacedProblem[] }
  | { readonly kind: "refused"; readonly message: string };
