import { expect, test } from "vitest";
import { ValidWriteIds } from "../../../../src/emulator/metastore/objects/valid-write-ids.js";

test("a list is read back as it was written", () => {
  const writeIds = new ValidWriteIds(12, [3, 11], [4, 5]);
  expect(ValidWriteIds.parse(`d.t:${writeIds}`)).toEqual(writeIds);
});

test("a long run of digits that ends badly is refused", () => {
  expect(() => ValidWriteIds.parse(`d.t:9:1:${"1".repeat(200)}x:`)).toThrow("Invalid write id list");
});
