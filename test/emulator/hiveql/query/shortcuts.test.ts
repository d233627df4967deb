// A frame that slides and a partition that is looked up must give what the slow ways give.
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../../../src/emulator/cluster/world.js";
import { StepRunner } from "../../../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

function withRows(work) {
  const runner = new StepRunner({ clusters: [{ name: "source" }] });
  work((sql) => {
    const { result, failures } = runner.execute({ sql });
    expect(failures).toEqual([]);
    return result?.rows;
  });
  runner.close();
}

const bound = (offset) =>
  offset === 0 ? "CURRENT ROW" : `${Math.abs(offset)} ${offset < 0 ? "PRECEDING" : "FOLLOWING"}`;

test.each(["INT", "DOUBLE", "DECIMAL(20,1)"])("a moving frame of %s gives what its rows give alone", (type) => {
  const value = fc.constantFrom("NULL", "NULL", "1", "-2", "7", "0.1", "0.7", "9007199254740991");
  const offset = fc.integer({ min: -4, max: 4 });
  const property = fc.property(fc.array(value, { minLength: 8, maxLength: 14 }), offset, offset, (values, a, b) =>
    withRows((rowsOf) => {
      const [start, end] = [Math.min(a, b), Math.max(a, b)];
      const rows = values.map((value, id) => `SELECT ${id} AS id, CAST(${value} AS ${type}) AS v`);
      const table = `WITH t AS (${rows.join(" UNION ALL ")})`;
      const calls = ["count(v)", "sum(v)", "avg(v)", "min(v)", "max(v)", "first_value(v, true)", "last_value(v, true)"];
      const over = (frame) => calls.map((call) => `${call} OVER (${frame})`);
      const sliding = over(`ORDER BY id ROWS BETWEEN ${bound(start)} AND ${bound(end)}`);
      const whole = over("PARTITION BY a.id ORDER BY b.id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING");
      const alone = rowsOf(`${table} SELECT a.id, ${whole.join().replaceAll("(v", "(b.v")}
        FROM t a LEFT JOIN t b ON b.id BETWEEN a.id + ${start} AND a.id + ${end}`);
      const byId = (rows) => new Map(rows.map((row) => [row[0], row]));
      expect(byId(rowsOf(`${table} SELECT id, ${sliding} FROM t`))).toEqual(byId(alone));
    }),
  );
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test("an equality finds the partitions that a look at each finds, as they come and go", () => {
  const partition = fc.tuple(fc.constantFrom("1", "01", "1.0", "x"), fc.constantFrom(1, 2));
  const constant = fc.constantFrom("1", "'1'", "'01'", "1.0", "'x'", "2", "NULL");
  const move = fc.tuple(fc.boolean(), partition, constant, constant);
  const property = fc.property(fc.array(move, { minLength: 10, maxLength: 12 }), (moves) =>
    withRows((rowsOf) => {
      rowsOf("CREATE TABLE t (n INT) PARTITIONED BY (s STRING, i INT)");
      for (const [drops, [s, i], first, second] of moves) {
        const spec = `PARTITION (s = '${s}', i = ${i})`;
        rowsOf(drops ? `ALTER TABLE t DROP IF EXISTS ${spec}` : `INSERT INTO t ${spec} VALUES (0)`);
        for (const condition of [`s = ${first}`, `${second} = t.i`, `s = ${first} AND i = ${second}`])
          expect(rowsOf(`SELECT * FROM t WHERE ${condition}`)).toEqual(
            rowsOf(`SELECT * FROM t WHERE (${condition}) OR n < 0`),
          );
      }
    }),
  );
  fc.assert(property, { seed: 1, numRuns: 5 });
});
