// All that the user would miss after a reload, as plain data.
import type { VersionName } from "../../emulator/versions/versions.js";
import type { Place } from "../view/place.js";

/** What an address holds. */
export interface Bookmark {
  readonly text: string;
  /** The version on which the scenario runs in place of its own. */
  readonly version?: VersionName;
  /** Absent until the user moves. The run then shows its start, or where it first parts from the run as written. */
  readonly place?: Place;
}

export const TABS = ["Story", "Scenario", "Check your tables"] as const;

export interface Session extends Bookmark {
  /** How things stood before each of the user's actions. */
  readonly undoable: readonly Bookmark[];
  readonly tab: (typeof TABS)[number];
  /** What stands in the prompts. */
  readonly drafts: readonly { readonly cluster: string; readonly sql: string }[];
  /** The user stopped the run of this text, so it does not start again by itself. */
  readonly isStopped?: boolean;
}

export function sessionAt(bookmark: Bookmark): Session {
  return { ...bookmark, undoable: [], tab: "Story", drafts: [] };
}

export function draftOn({ drafts }: Session, cluster: string): string {
  return drafts.find((draft) => draft.cluster === cluster)?.sql ?? "";
}

export function withDraft(session: Session, cluster: string, sql: string): Session {
  return { ...session, drafts: [...session.drafts.filter((draft) => draft.cluster !== cluster), { cluster, sql }] };
}
