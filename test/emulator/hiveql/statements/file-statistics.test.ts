import fc from "fast-check";
import { beforeAll, expect, test, vi } from "vitest";
import { StatsTask } from "../../../../src/emulator/hiveql/statements/write/statistics.js";
import { loadEngine } from "../../../../src/emulator/world.js";
import { Runner } from "../../../../src/scenario/runner.js";

beforeAll(() => loadEngine());

const insert = { sql: "INSERT INTO t VALUES (1)" };
const at = fc.constantFrom("write.move", "write.log", "txn.commit");
const move = fc.oneof(
  { weight: 6, arbitrary: fc.constant(insert) },
  { weight: 2, arbitrary: at.map((hold) => ({ ...insert, as: "other", hold })) },
  { weight: 2, arbitrary: fc.constant({ continue: "other" }) },
  at.map((point) => ({ ...insert, fault: { at: point, kind: "error" } })),
  fc.constantFrom(
    { sql: "UPDATE t SET n = 2" },
    { sql: "ALTER TABLE t SET TBLPROPERTIES ('numFiles'='99')" },
    { sql: "ALTER TABLE t COMPACT 'major'" },
    { advance: "10m" },
  ),
);

function figuresAfter(moves) {
  const runner = new Runner({ clusters: [{ name: "source" }] });
  runner.execute({ sql: "CREATE TABLE t (n INT)" });
  const figures = moves.map((step) => {
    runner.execute(step);
    return runner.world.cluster("source").catalog.tables.get({ dbName: "default", tableName: "t" }).parameters;
  });
  runner.close();
  return figures;
}

test("adding to stale file statistics gives what listing the directory does", () => {
  const property = fc.property(fc.array(move, { minLength: 15, maxLength: 20 }), (moves) => {
    const added = figuresAfter(moves);
    const spy = vi.spyOn(StatsTask.prototype, "loneCount").mockReturnValue(undefined);
    const listed = figuresAfter(moves);
    spy.mockRestore();
    expect(added).toEqual(listed);
  });
  fc.assert(property, { seed: 9, numRuns: 20 });
});
