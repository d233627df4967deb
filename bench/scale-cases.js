// The scenarios that bench/scale.js times. Each takes its size, builds its
// own data, bootstraps, replicates incrementally, and ends by proving that the replica is right.
// The proofs' queries have a WHERE, so that no statistics answer them.

export const DATABASE = { sql: "CREATE DATABASE shop WITH DBPROPERTIES ('repl.source.for'='dr'); USE shop" };
export const COLUMNS = "(id INT, customer STRING, total DECIMAL(10,2), placed DATE)";
const INSERT_ONLY = "TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')";

export const row = (id) => `(${id}, 'customer ${id}', 9.99, '2020-01-01')`;
export const repeat = (times, ...steps) => ({ repeat: Math.round(times), steps });
export const onReplica = (sql, ...rows) => ({ sql, on: "replica", rows });

/** A subquery with the numbers from 0 to `count - 1` in the column `n`. */
export const numbers = (count) =>
  `(SELECT n FROM (SELECT 1) one LATERAL VIEW posexplode(split(space(${count - 1}), ' ')) blanks AS n, blank)`;

const cycle = (from) => [
  { sql: `REPL DUMP shop${from}`, save: "dump" },
  { sql: "REPL LOAD shop FROM '${dump.dump_dir}'", on: "replica" },
];
export const BOOTSTRAP = cycle("");
export const INCREMENTAL = cycle(" FROM ${dump.last_repl_id}");
export const NO_DIFFERENCE = { diff: "shop", count: 0 };
const hasReachedEvent = (id) => onReplica("REPL STATUS shop", { last_repl_id: { ge: id } });

/** Every table is bootstrapped, and then changed. */
const tables = (count) => [
  DATABASE,
  repeat(count, { sql: `CREATE TABLE t\${i} ${COLUMNS}; INSERT INTO t\${i} VALUES ${[1, 2, 3].map(row)}` }),
  ...BOOTSTRAP,
  repeat(count, { sql: `INSERT INTO t\${i} VALUES ${row(4)}; UPDATE t\${i} SET total = \${i} WHERE id = 2` }),
  ...INCREMENTAL,
  NO_DIFFERENCE,
  { sql: "SHOW TABLES IN shop", on: "replica", count },
  onReplica(`SELECT id, total FROM shop.t${count} WHERE id > 1`, [2, `${count}.00`], [3, "9.99"], [4, "9.99"]),
];

/**
 * One table gets a partition per INSERT. All are bootstrapped, and then one UPDATE changes them all, which takes higher
 * limits on dynamic partitions.
 */
const partitions = (count) => [
  DATABASE,
  { sql: `CREATE TABLE orders ${COLUMNS} PARTITIONED BY (batch INT)` },
  repeat(count, { sql: `INSERT INTO orders PARTITION (batch = \${i}) VALUES ${[1, 2, 3].map(row)}` }),
  ...BOOTSTRAP,
  { sql: `SET hive.exec.max.dynamic.partitions=${count}; SET hive.exec.max.dynamic.partitions.pernode=${count}` },
  { sql: "UPDATE orders SET total = 0 WHERE id = 2" },
  ...INCREMENTAL,
  NO_DIFFERENCE,
  onReplica("SELECT count(DISTINCT batch), count(*) FROM shop.orders WHERE total = 0", [count, count]),
];

const SHOPS = 10;
/** The least that one shop's round of `events` logs. */
const EVENTS_PER_SHOP = 29;

/** Thirty tables of three kinds are written every minute, and compacted, and one dump takes the whole backlog. */
function events(count) {
  const rounds = Math.ceil(count / (SHOPS * EVENTS_PER_SHOP));
  return [
    DATABASE,
    repeat(SHOPS, {
      sql: `CREATE TABLE orders\${i} ${COLUMNS} PARTITIONED BY (batch INT);
        CREATE TABLE clicks\${i} ${COLUMNS} ${INSERT_ONLY};
        CREATE TABLE stock\${i} (item INT, sold INT);
        INSERT INTO stock\${i} VALUES (1, 0), (2, 0), (3, 0)`,
    }),
    ...BOOTSTRAP,
    repeat(
      rounds,
      { sql: "SELECT ${i}", save: "round" },
      repeat(SHOPS, {
        sql: `INSERT INTO orders\${i} PARTITION (batch = \${round}) VALUES ${[1, 2, 3].map(row)};
          DELETE FROM orders\${i} WHERE batch = \${round} AND id = 3;
          INSERT INTO clicks\${i} VALUES ${row("${round}")};
          UPDATE stock\${i} SET sold = sold + 1 WHERE item = 2;
          ALTER TABLE stock\${i} SET TBLPROPERTIES ('round'='\${round}');
          SELECT sum(sold) FROM stock\${i};
          SELECT count(*) FROM orders\${i} WHERE batch = \${round}`,
      }),
      { advance: "1m" },
    ),
    ...INCREMENTAL,
    NO_DIFFERENCE,
    hasReachedEvent(count),
    onReplica("SELECT count(*) FROM shop.orders1 WHERE id > 0", 2 * rounds),
    onReplica("SELECT max(sold) FROM shop.stock1 WHERE item = 2", rounds),
  ];
}

/** No time passes, so nothing is compacted. One write aborts, and half of the deltas are bootstrapped. */
function hotTable(count) {
  const half = repeat(count / 2, { sql: `INSERT INTO orders VALUES ${row("${i}")}` });
  return [
    DATABASE,
    { sql: `CREATE TABLE orders ${COLUMNS}` },
    { sql: `INSERT INTO orders VALUES ${row(0)}`, fault: { at: "txn.commit", kind: "error" }, error: true },
    half,
    ...BOOTSTRAP,
    half,
    ...INCREMENTAL,
    NO_DIFFERENCE,
    { health: "shop", on: "replica", rows: [{ deltas: count }] },
    onReplica("SELECT count(*) FROM shop.orders WHERE id >= 0", count),
  ];
}

/** All rows are bootstrapped. Then a tenth is updated, and a tenth deleted. */
const rows = (count) => [
  DATABASE,
  {
    sql: `CREATE TABLE orders ${COLUMNS};
      INSERT INTO orders SELECT a.n * 1000 + b.n, concat('customer ', b.n), b.n / 4, date_add('2020-01-01', b.n)
      FROM ${numbers(count / 1000)} a CROSS JOIN ${numbers(1000)} b`,
  },
  ...BOOTSTRAP,
  { sql: "UPDATE orders SET total = -1 WHERE id % 10 = 1; DELETE FROM orders WHERE id % 10 = 2" },
  ...INCREMENTAL,
  NO_DIFFERENCE,
  onReplica("SELECT count(*), sum(if(total = -1, 1, 0)) FROM shop.orders WHERE id >= 0", [count * 0.9, count / 10]),
];

/** The table gets a partition a day, in `writes` inserts at even intervals. The compactors of both clusters work. */
const hourlyPolicy = (writes) => (days) => [
  DATABASE,
  { sql: `CREATE TABLE orders ${COLUMNS} PARTITIONED BY (day INT)` },
  { policy: "dr", database: "shop", every: "1h" },
  repeat(
    days,
    { sql: "SELECT ${i}", save: "day" },
    repeat(
      writes,
      { sql: `INSERT INTO orders PARTITION (day = \${day}) VALUES ${row("${i}")}` },
      { advance: `${24 / writes}h` },
    ),
  ),
  NO_DIFFERENCE,
  { runs: "dr", count: days * 24, lacks: [{ state: "failed" }, { state: "skipped" }] },
  onReplica("SELECT count(*) FROM shop.orders WHERE id >= 0", days * writes),
];

export const CASES = {
  tables: { size: 2000, unit: "tables", steps: tables },
  partitions: { size: 20_000, unit: "partitions", steps: partitions },
  events: { size: 100_000, unit: "events", steps: events },
  rows: { size: 1_000_000, unit: "rows", steps: rows },
  deltas: { size: 20_000, unit: "deltas in one table", steps: hotTable },
  year: { size: 365, unit: "days of an hourly policy, with a write a day", steps: hourlyPolicy(1) },
  "busy-year": { size: 365, unit: "days of an hourly policy, with a write an hour", steps: hourlyPolicy(24) },
};

/** The least that goes through a bootstrap and an incremental cycle. */
export const START_UP = tables(1);
