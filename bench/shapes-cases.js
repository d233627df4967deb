// The scenarios that bench/shapes.js times: uses that are easily quadratic. Each takes its size, keeps the default
// settings, and ends by proving its result. The proofs' queries have a WHERE, so that no statistics answer them.
import {
  BOOTSTRAP,
  COLUMNS,
  DATABASE,
  INCREMENTAL,
  NO_DIFFERENCE,
  numbers,
  onReplica,
  repeat,
  row,
  CASES as SCALE_CASES,
} from "./scale-cases.js";

const ORDERS = { sql: `CREATE TABLE orders ${COLUMNS}` };
const INSERT = { sql: `INSERT INTO orders VALUES ${row("${i}")}` };
const COUNT = "SELECT count(*) FROM shop.orders WHERE id >= 0";
const NOT_TRANSACTIONAL = "TBLPROPERTIES ('transactional'='false')";

const hasRows = (count) => ({ sql: COUNT, contains: [count] });
const hasTxns = (state, count) => ({ metastore: `SELECT 1 FROM TXNS WHERE TXN_STATE = '${state}'`, count });
const failing = (step, kind) => ({ ...step, fault: { at: "txn.commit", kind }, error: true });

/** Inserts are held before their commits, and replicated as open. Then they all commit. */
const open = (count) => ({
  steps: [
    DATABASE,
    ORDERS,
    ...BOOTSTRAP,
    repeat(count, { ...INSERT, as: "etl${i}", hold: "txn.commit" }),
    hasTxns("o", count),
    ...INCREMENTAL,
    repeat(count, { continue: "etl${i}" }),
    ...INCREMENTAL,
    NO_DIFFERENCE,
    onReplica(COUNT, count),
  ],
});

/** Each failed insert is followed by one that commits. No time passes, so nothing is timed out or cleaned. */
const failed =
  (kind, state, create = ORDERS, insert = INSERT) =>
  (count) => ({
    steps: [
      DATABASE,
      create,
      ...BOOTSTRAP,
      repeat(count, failing(insert, kind), insert),
      hasTxns(state, count),
      ...INCREMENTAL,
      NO_DIFFERENCE,
      onReplica(COUNT, count),
    ],
  });

const crashedByPartition = failed(
  "crash",
  "o",
  { sql: `CREATE TABLE orders ${COLUMNS} PARTITIONED BY (batch INT)` },
  { sql: `INSERT INTO orders PARTITION (batch = \${i}) VALUES ${row("${i}")}` },
);

/** Inserts queue behind an overwrite, which is held for a minute. */
const waiting = (count) => ({
  steps: [
    DATABASE,
    ORDERS,
    { sql: `INSERT OVERWRITE TABLE orders VALUES ${row(0)}`, as: "overwrite", hold: "txn.commit" },
    repeat(count, { ...INSERT, as: "etl${i}" }),
    { advance: "1m" },
    hasTxns("o", count + 1),
    { continue: "overwrite" },
    repeat(count, { continue: "etl${i}" }),
    hasRows(count + 1),
  ],
});

/** Half of the inserts are bootstrapped. */
const inserts = (create, clusters) => (count) => ({
  clusters,
  steps: [
    DATABASE,
    { sql: create },
    repeat(count / 2, INSERT),
    ...BOOTSTRAP,
    repeat(count / 2, INSERT),
    ...INCREMENTAL,
    NO_DIFFERENCE,
    onReplica(COUNT, count),
  ],
});

const WITH_EXTERNAL = {
  source: { conf: { "hive.repl.include.external.tables": true } },
  replica: { conf: { "hive.repl.replica.external.table.base.dir": "hdfs://replica:8020/external" } },
};
const HDP_2 = { source: { version: "hdp-2.6.5" }, replica: { version: "hdp-2.6.5" } };

/** HDP 2 replicates no transactional table. */
const acidV1 = (count) => ({
  clusters: HDP_2,
  steps: [
    DATABASE,
    {
      sql: `CREATE TABLE orders ${COLUMNS} CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC
        TBLPROPERTIES ('transactional'='true')`,
    },
    repeat(count, INSERT),
    hasRows(count),
  ],
});

/** Only a bootstrap replicates batches faithfully. */
const stream = (count) => ({
  steps: [
    DATABASE,
    { sql: "CREATE TABLE orders (id INT)" },
    repeat(count, { stream: "feed", table: "shop.orders", "batch-size": 10, write: ["${i}"], end: "commit" }),
    ...BOOTSTRAP,
    NO_DIFFERENCE,
    onReplica(COUNT, count),
  ],
});

/** There are a tenth as many queries as partitions. One statement makes each hundred partitions. */
const pruning = (count) => ({
  steps: [
    DATABASE,
    { sql: `CREATE TABLE orders (id INT) PARTITIONED BY (batch INT)` },
    repeat(count / 100, {
      sql: `INSERT INTO orders PARTITION (batch) SELECT n, \${i} * 100 - n FROM ${numbers(100)} hundred`,
    }),
    repeat(count / 10, { sql: "SELECT batch FROM orders WHERE batch = ${i} AND id >= 0", rows: ["${i}"] }),
  ],
});

/** The frames grow with the rows: one slides over a tenth of them, and one shrinks from all of them to none. */
function frames(count) {
  const width = count / 10;
  const sliding = `OVER (ORDER BY id ROWS BETWEEN ${width - 1} PRECEDING AND CURRENT ROW)`;
  const shrinking = "OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)";
  const [first, last] = [count / 2 - width + 1, count / 2];
  return {
    steps: [
      {
        sql: `CREATE TABLE orders AS SELECT a.n * 100 + b.n AS id FROM ${numbers(count / 100)} a CROSS JOIN ${numbers(100)} b;
          SELECT * FROM (
            SELECT id, sum(id) ${sliding} AS total, min(id) ${sliding} AS least, count(*) ${shrinking} AS rest,
              max(id) ${shrinking} AS most
            FROM orders
          ) framed WHERE id = ${last}`,
        rows: [[last, ((first + last) * width) / 2, first, count - last, count - 1]],
      },
    ],
  };
}

/** Each policy has its own database, which gets a write an hour. */
const policies = (count) => ({
  steps: [
    repeat(
      count,
      { sql: `CREATE DATABASE shop\${i} WITH DBPROPERTIES ('repl.source.for'='dr'); USE shop\${i}; ${ORDERS.sql}` },
      { policy: "dr${i}", database: "shop${i}", every: "1h" },
    ),
    repeat(4, repeat(count, { sql: `INSERT INTO shop\${i}.orders VALUES ${row(1)}` }), { advance: "1h" }),
    repeat(count, { diff: "shop${i}", count: 0 }, { runs: "dr${i}", lacks: [{ state: "failed" }] }),
    { sql: `SELECT count(*) FROM shop${count}.orders WHERE id >= 0`, on: "replica", contains: [4] },
  ],
});

/** Each cluster replicates from the one before it, hourly. The first gets its `rows` once the chain stands. */
const chain = (writes, rows) => (count) => {
  const names = Array.from({ length: count }, (_, index) => `c${index}`);
  return {
    clusters: Object.fromEntries(names.map((name) => [name, {}])),
    steps: [
      DATABASE,
      ORDERS,
      ...names
        .slice(1)
        .flatMap((to, index) => [
          { policy: to, database: "shop", from: names[index], to, every: "1h" },
          { replicate: to },
          { sql: "ALTER DATABASE shop SET DBPROPERTIES ('repl.source.for'='dr')", on: to },
        ]),
      writes,
      ...names.slice(1).map((to) => ({ replicate: to })),
      { ...hasRows(rows), on: names.at(-1) },
    ],
  };
};

const busyChain = chain(repeat(48, INSERT, { advance: "1h" }), 48);
/** The events of a write double at each hop. Those of the policies' own transactions and stamps do not. */
const idleChain = chain({ advance: "12h" }, 0);

const recorded = (name) => (count) => ({ steps: SCALE_CASES[name].steps(count) });
const HTML = ["--html", "run.html"];

/** A case that is `perEvent` replays more than ten times the events at ten times its size. */
export const CASES = {
  open: { size: 5000, unit: "open transactions, in held steps", scenario: open },
  waiting: { size: 5000, unit: "steps that wait for a lock", scenario: waiting },
  crashed: { size: 5000, unit: "crashed transactions", scenario: failed("crash", "o") },
  "crashed-partitions": { size: 5000, unit: "crashed transactions, a partition each", scenario: crashedByPartition },
  aborted: { size: 5000, unit: "aborted transactions", scenario: failed("error", "a") },
  external: {
    size: 10_000,
    unit: "inserts into an external table",
    scenario: inserts(`CREATE EXTERNAL TABLE orders ${COLUMNS}`, WITH_EXTERNAL),
  },
  plain: {
    size: 10_000,
    unit: "inserts into a plain table",
    scenario: inserts(`CREATE TABLE orders ${COLUMNS} ${NOT_TRANSACTIONAL}`, HDP_2),
  },
  "acid-v1": { size: 10_000, unit: "inserts into an ACID version 1 table", scenario: acidV1 },
  stream: { size: 10_000, unit: "commits of a stream, in batches of 10", scenario: stream },
  "html-tables": { size: 1000, unit: "tables with `--html`", scenario: recorded("tables"), options: HTML },
  "html-deltas": { size: 1000, unit: "deltas with `--html`", scenario: recorded("deltas"), options: HTML },
  pruning: { size: 20_000, unit: "partitions, queried one at a time", scenario: pruning },
  frames: { size: 100_000, unit: "rows under window frames", scenario: frames },
  policies: { size: 100, unit: "hourly policies", scenario: policies, perEvent: true },
  chain: { size: 20, unit: "clusters in a chain", scenario: busyChain, perEvent: true },
  "idle-chain": { size: 20, unit: "clusters in a chain, without writes", scenario: idleChain, perEvent: true },
};
