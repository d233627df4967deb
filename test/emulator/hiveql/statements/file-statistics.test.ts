import fc from "fast-check";
import { beforeAll, expect, test, vi } from "vitest";
import { loadEngine } from "../../../../src/emulator/cluster/world.js";
import { FileCounter } from "../../../../src/emulator/hiveql/statements/write/file-counter.js";
import { StepRunner } from "../../../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

const insert = { sql: "INSERT INTO t VALUES (1)" };
const at = fc.constantFrom("write.move", "write.log", "txn.commit");
const move = fc.oneof(
  { weight: 6, arbitrary: fc.constant(insert) },
  { weight: 2, arbitrary: at.map((hold) => ({ ...insert, as: "other", hold })) },
  { weight: 2, arbitrary: fc.constant({ continue: "other" }) },
  at.map((point) => ({ ...insert, fault: { at: point, kind: "error" } })),
  fc.constantFrom(
    { sql: "ANALYZE TABLE t COMPUTE STATISTICS" },
    { sql: "UPDATE t SET n = 2" },
    { sql: "ALTER TABLE t SET TBLPROPERTIES ('numFiles'='99')" },
    { sql: "ALTER TABLE t COMPACT 'major'" },
    { advance: "10m" },
  ),
);

function figuresAfter(create, moves) {
  const runner = new StepRunner({ clusters: [{ name: "source" }] });
  runner.execute({ sql: create });
  const figures = moves.map((step) => {
    runner.execute(step);
    return runner.world.cluster("source").catalog.tables.get({ dbName: "default", tableName: "t" }).parameters;
  });
  runner.close();
  return figures;
}

test.each(["CREATE TABLE t (n INT)", "CREATE EXTERNAL TABLE t (n INT)"])(
  "adding to file statistics gives what listing the directory does: %s",
  (create) => {
    const property = fc.property(fc.array(move, { minLength: 15, maxLength: 20 }), (moves) => {
      const added = figuresAfter(create, moves);
      const spy = vi.spyOn(FileCounter.prototype, "addTo").mockReturnValue(undefined);
      const listed = figuresAfter(create, moves);
      spy.mockRestore();
      expect(added).toEqual(listed);
    });
    fc.assert(property, { seed: 9, numRuns: 20 });
  },
);

test.each([
  ["CREATE TABLE t (n INT)", insert],
  ["CREATE TABLE t (n INT)", { sql: "UPDATE t SET n = 2" }],
  ["CREATE TABLE t (m INT) PARTITIONED BY (n INT)", { sql: "INSERT INTO t VALUES (1, 1)" }],
])("only the first of undisturbed writes lists the directory: %s, %o", (create, write) => {
  const spy = vi.spyOn(FileCounter.prototype, "addTo");
  figuresAfter(create, [write, write, write]);
  const listed = spy.mock.results.map(({ value }) => value === undefined);
  spy.mockRestore();
  expect(listed).toEqual([true, false, false]);
});
