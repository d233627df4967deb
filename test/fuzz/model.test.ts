import { expect, test } from "vitest";
import { Model } from "../../src/fuzz/model/model.js";

const ACID = { isTransactional: true, isPartitioned: true, isExternal: false };
const row = (id, p = "a") => ({ id, v: "tea", p });

function shop() {
  const model = new Model();
  const begin = (work, shape = ACID) => model.begin({ table: "t", ...work }, shape);
  const finish = (statement) => {
    statement.finishWork();
    statement.commit();
    return statement;
  };
  const run = (work) => finish(begin(work));
  run({ op: "create" });
  run({ op: "insert", rows: [row(1), row(2, "b")] });
  return { model, begin, finish, run, read: (table = "t") => run({ op: "select", table }).answer };
}

test("a reader keeps its snapshot, and sees no open or aborted write", () => {
  const { begin, run, read } = shop();
  const open = begin({ op: "insert", rows: [row(3)] });
  open.finishWork();
  const reader = begin({ op: "select" });
  run({ op: "delete", p: "a" });
  open.end();
  expect(reader.answer).toEqual([row(1), row(2, "b")]);
  expect(read()).toEqual([row(2, "b")]);
});

test.each([
  [{ op: "update", v: "jam", p: "a" }, { op: "delete" }, true],
  [{ op: "update", v: "jam", p: "a" }, { op: "delete", p: "b" }, false],
  [{ op: "delete" }, { op: "delete" }, false],
  [{ op: "insert", rows: [row(3)] }, { op: "update", v: "jam" }, false],
])("after an overlapping %j, %j must conflict: %s", (first, second, conflicts) => {
  const { begin, finish } = shop();
  const [winner, loser] = [begin(first), begin(second)];
  finish(winner);
  finish(loser);
  expect([winner.mustConflict, loser.mustConflict]).toEqual([false, conflicts]);
});

test("a merge updates the rows that match and inserts the others", () => {
  const { run, read } = shop();
  run({ op: "merge", rows: [{ id: 2, v: "jam", p: "c" }, row(3)] });
  expect(read()).toEqual([row(1), { id: 2, v: "jam", p: "b" }, row(3)]);
});

test("a truncate that dies halfway leaves a table unknown and unlogged, under any name", () => {
  const { model, begin, run, read } = shop();
  const truncate = begin({ op: "truncate" });
  truncate.start();
  truncate.touchFiles();
  truncate.end();
  run({ op: "rename", to: "u" });
  expect([read("u"), model.isUnlogged("u"), model.isUnlogged("t")]).toEqual([undefined, true, false]);
});

test.each([
  [false, [row(2)]],
  [true, undefined],
])("after a failed write, a query restores the rows unless a partition may hide some: %s", (isPartitioned, rows) => {
  const { begin, finish } = shop();
  const shape = { isTransactional: false, isPartitioned, isExternal: false };
  const insert = begin({ op: "insert", rows: [row(3)] }, shape);
  insert.start();
  insert.touchFiles();
  insert.end();
  finish(begin({ op: "select" }, shape)).learn([row(2)]);
  expect(begin({ op: "select" }, shape).answer).toEqual(rows);
});
