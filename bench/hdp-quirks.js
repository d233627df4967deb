import { DEPARTURES } from "../src/emulator/versions/departures/registry.ts";
import { HARMFUL_QUIRKS } from "../src/emulator/versions/quirks.ts";

/** A campaign without --hive runs on HDP, where a quirk that only Hive 4 has finds nothing to act on. */
export const HARMFUL_HDP_QUIRKS = HARMFUL_QUIRKS.filter((name) => {
  const { builds } = DEPARTURES[name];
  return builds.length === 0 || builds.some((build) => build.startsWith("hdp-"));
});
