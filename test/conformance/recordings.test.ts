// The emulator gives what real Hive gave, but for the steps whose note names the cause.
import { beforeAll, expect, test } from "vitest";
import { findCases, readRecording } from "../../conformance/cases.js";
import { compare, complaint } from "../../conformance/compare.js";
import { loadEngine } from "../../src/emulator/world.js";

beforeAll(() => loadEngine());

for (const of of findCases()) {
  test(`${of.id} on Hive ${of.release}`, () => {
    expect(compare(of).flatMap(complaint).join("\n")).toBe("");
    expect(readRecording(of)?.hive.split(" ")[0]).toBe(of.release);
  });
}
