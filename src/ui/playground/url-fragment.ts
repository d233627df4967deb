// What the page's address can hold: a lesson's name or a scenario's text, a version to run it on, and a place in the
// run. It is after the `#`, so no server ever sees it.
import { strFromU8, strToU8, zlibSync } from "fflate";
import { VERSIONS, type VersionName } from "../../emulator/versions/versions.js";
import { inflate } from "../view/inflate.js";
import { formatPlace, parsePlace } from "../view/place.js";
import { FIRST_LESSON, LESSONS, lessonWith } from "./lessons.js";
import type { Bookmark } from "./session.js";

const MAX_SHARED_BYTES = 1_000_000;
export const TOO_LARGE = "A link holds at most 1 MB of scenario.";

export async function parseFragment(fragment: string): Promise<{ bookmark: Bookmark; problem?: string }> {
  const parameters = new URLSearchParams(fragment.slice(1));
  const [packed, id, hive] = ["scenario", "lesson", "hive"].map((key) => parameters.get(key) ?? undefined);
  const refusal = (problem: string) => ({ bookmark: { text: FIRST_LESSON.text }, problem });
  let text = LESSONS.find((lesson) => lesson.id === (id ?? FIRST_LESSON.id))?.text;
  try {
    if (packed !== undefined) text = await inflate(packed, MAX_SHARED_BYTES);
  } catch (error) {
    return refusal(error instanceof RangeError ? TOO_LARGE : "The link is damaged. Was it cut short?");
  }
  if (text === undefined) return refusal("There is no such lesson.");
  if (hive !== undefined && !Object.hasOwn(VERSIONS, hive))
    return { bookmark: { text }, problem: "The link names an unknown version, so the scenario runs as written." };
  return { bookmark: { text, version: hive as VersionName | undefined, place: parsePlace(parameters) } };
}

/** Undefined if the scenario is too large. */
export function formatFragment({ text, version, place }: Bookmark): string | undefined {
  const bytes = strToU8(text);
  if (bytes.length > MAX_SHARED_BYTES) return undefined;
  const lesson = lessonWith(text);
  const scenario = lesson ? `lesson=${lesson.id}` : `scenario=${base64url(zlibSync(bytes))}`;
  return `#${[scenario, version && `hive=${version}`, place && formatPlace(place)].filter(Boolean).join("&")}`;
}

function base64url(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
