// When the playground has to change a step that it did not write, it says so in that step's `note`. The change is
// then part of the scenario, and is still told after a reload, in a shared link and on the command line.

export const AMENDED = "Changed by the playground: ";
/** Opens the amendment of a note that stands in the place of a step. */
export const REMOVED = "This step cannot run, and was left out";

/** Splits a step's note into what its author wrote, and the sentence of each amendment. */
export function splitNote(note = ""): { prose: string; amendments: string[] } {
  const [prose = "", ...amendments] = note.split(AMENDED).map((part) => part.trim());
  return { prose, amendments };
}
