import { expect, test } from "vitest";
import { acidFormatOf } from "../../../src/emulator/storage/acid/acid-formats.js";
import { isOnIn, QUIRKS } from "../../../src/emulator/versions/quirks.js";
import { VERSIONS } from "../../../src/emulator/versions/versions.js";

test.each(Object.entries(VERSIONS))(
  "the metastore of %s gives out the ids that its files are named by",
  (_, profile) => {
    expect(profile.capabilities.perTableWriteIds).toBe(acidFormatOf(profile).namedByWriteId);
  },
);

test.each(["hdp-3.1", "hdp-2.6.5"])("%s has no quirk but no-continuity-check, as the manual says", (version) => {
  expect(Object.keys(QUIRKS).filter((quirk) => isOnIn(version, quirk))).toEqual(["no-continuity-check"]);
});
