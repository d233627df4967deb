import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../../../src/emulator/cluster/world.js";
import { StepRunner } from "../../../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

const DELTAS = "hive.compactor.delta.num.threshold";
const FILE = 'ORC ["n"]\n[7]\n';
const key = fc.integer({ min: 1, max: 3 });
const often = (weight, arbitrary) => ({ weight, arbitrary });
const insert = (p) => ({ sql: `INSERT INTO t PARTITION (p = ${p}) VALUES (1)` });

const move = fc.oneof(
  often(10, key.map(insert)),
  often(10, fc.constant({ advance: "5m" })),
  often(
    2,
    key.map((p) => ({ ...insert(p), fault: { at: "txn.commit", kind: "error" } })),
  ),
  often(
    2,
    key.map((p) => ({ ...insert(p), fault: "txn.commit" })),
  ),
  often(
    2,
    key.map((n) => ({ configure: { [DELTAS]: String(n) } })),
  ),
  often(
    1,
    key.map((n) => ({ sql: `ALTER TABLE t SET TBLPROPERTIES ('compactorthreshold.${DELTAS}'='${n}')` })),
  ),
  often(
    1,
    key.map((n) => ({ sql: `ALTER TABLE t SET TBLPROPERTIES ('no_auto_compaction'='${n === 1}')` })),
  ),
  often(
    1,
    key.map((p) => ({ sql: `ALTER TABLE t PARTITION (p = ${p}) RENAME TO PARTITION (p = ${(p % 3) + 1})` })),
  ),
  often(
    1,
    key.map((p) => ({ sql: `ALTER TABLE t DROP PARTITION (p = ${p})` })),
  ),
  often(
    1,
    key.map((p) => ({ sql: `ALTER TABLE t PARTITION (p = ${p}) COMPACT 'major'` })),
  ),
  often(
    1,
    key.map((p) => ({ put: `/t/p=${p}/000000_0`, text: FILE })),
  ),
  often(1, fc.constant({ advance: "5m", fault: { at: "compact.write", kind: "error", times: 3 } })),
  often(1, fc.constantFrom({ sql: "ALTER TABLE t RENAME TO u" }, { sql: "ALTER TABLE u RENAME TO t" })),
);

/** Each makes a partition at rest worth compacting, without a write to it. */
const WAKERS = [
  [{ configure: { [DELTAS]: "1" } }],
  [{ sql: `ALTER TABLE t SET TBLPROPERTIES ('compactorthreshold.${DELTAS}'='1')` }],
  [{ put: "/t/p=1/000000_0", text: FILE }],
  [{ sql: "dfs -mv /t /u; dfs -cp /u /t" }, { put: "/t/p=1/000000_0", text: FILE }],
  [
    { sql: "dfs -cp /t /u" },
    { put: "/u/p=1/000000_0", text: FILE },
    { sql: "ALTER TABLE t PARTITION (p = 1) SET LOCATION 'hdfs://source:8020/u/p=1'" },
  ],
];
const examples = WAKERS.map((steps) => [[insert(1), insert(1), { advance: "5m" }, ...steps, insert(2)]]);

function compactionsAfter(moves, dropsCache = false) {
  const heard = [];
  const conf = { [DELTAS]: "2", "hive.compactor.abortedtxn.threshold": "1" };
  const onTrace = (event) => event.type === "compaction" && heard.push(event);
  const runner = new StepRunner({ clusters: [{ name: "source", conf }], ignores: "all" }, { onTrace });
  const { backend, sim } = runner.world.cluster("source");
  if (dropsCache) sim.clockListeners.push(() => backend.cache.drop());
  runner.execute({ sql: "CREATE TABLE t (n INT) PARTITIONED BY (p INT) LOCATION '/t'" });
  for (const step of [...moves, { advance: "20m" }]) runner.execute(step);
  runner.close();
  return heard;
}

test("what the initiator has cached changes none of its decisions", () => {
  for (const [moves] of examples) expect(compactionsAfter(moves)).not.toEqual([]);
  let compactions = 0;
  const property = fc.property(fc.array(move, { minLength: 30, maxLength: 40 }), (moves) => {
    const heard = compactionsAfter(moves);
    expect(heard).toEqual(compactionsAfter(moves, true));
    compactions += heard.filter(({ state }) => state === "initiated").length;
  });
  fc.assert(property, { seed: 9, numRuns: WAKERS.length + 8, examples });
  expect(compactions).toBeGreaterThan(10);
});
