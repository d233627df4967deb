// The departures that a cluster can switch on or off.
import { DEPARTURES, type TOPICS } from "./departures/registry.js";
import type { VersionName } from "./versions.js";

type QuirksIn<Topic> = { [Id in keyof Topic]: Topic[Id] extends { isQuirk: true } ? Id : never }[keyof Topic];

export type Quirk = { [Title in keyof typeof TOPICS]: QuirksIn<(typeof TOPICS)[Title]> }[keyof typeof TOPICS];

/** Each with its symptom. */
export const QUIRKS = Object.fromEntries(
  Object.entries(DEPARTURES)
    .filter(([, { isQuirk }]) => isQuirk)
    .map(([id, { symptom }]) => [id, symptom]),
) as Readonly<Record<Quirk, string>>;

export const HARMFUL_QUIRKS = (Object.keys(QUIRKS) as Quirk[]).filter((quirk) => !DEPARTURES[quirk]?.harmless);

/** Whether the quirk is on in a cluster of this version that does not switch it. */
export function isOnIn(version: VersionName, quirk: Quirk): boolean {
  return DEPARTURES[quirk]?.builds.includes(version) ?? false;
}
