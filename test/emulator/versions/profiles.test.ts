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

test("hdp-3.1 has only the quirks that no rule forbids, as the manual says", () => {
  expect(Object.keys(QUIRKS).filter((quirk) => isOnIn("hdp-3.1", quirk))).toEqual([
    "no-continuity-check",
    "load-data-takes-replicated-file",
  ]);
});
