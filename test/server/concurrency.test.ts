import { expect, test } from "vitest";
import { SALES, startServer } from "./harness.js";

const CONNECTIONS = 50;
const TABLES = 10;

const SET_UP = `${SALES}  - sql: CREATE TABLE sales.visits (id INT) PARTITIONED BY (day INT)
  - repeat: ${TABLES}
    steps: [{ sql: "CREATE TABLE sales.t\${i} (id INT, n INT)" }]
`;

test("50 connections that write during replication cycles break no invariant", async () => {
  const { open, step, stop } = await startServer(SET_UP);
  const writers = await Promise.all(Array.from({ length: CONNECTIONS }, () => open()));
  const [source, replica] = [await open(), await open("replica")];
  let lastId: string | undefined;
  let cycles = 0;
  const cycle = async () => {
    const [[dump, id]] = await source.query(`REPL DUMP sales${lastId ? ` FROM ${lastId}` : ""}`);
    await replica.query(`REPL LOAD sales FROM '${dump}'`);
    lastId = id;
    cycles++;
  };

  // A statement that meets no lock is over at once. This open update makes some of them queue, and overlap.
  await cycle();
  await step({ sql: "UPDATE sales.orders SET item = 'oat'", as: "slow", hold: "txn.commit" });
  let conflicts = 0;
  const write = async ({ query }, id) => {
    const table = `sales.t${(id % TABLES) + 1}`;
    const statements = [
      `INSERT INTO ${table} VALUES (${id}, 0), (${-id - 1}, 0)`,
      `UPDATE ${table} SET n = n + 1 WHERE id = ${id}`,
      id % 5 === 0 ? `UPDATE sales.orders SET item = 'by ${id}'` : `INSERT INTO sales.orders VALUES (${id}, 'jam')`,
      id % 2 === 0
        ? `INSERT INTO sales.visits PARTITION (day = ${id % 3}) VALUES (${id})`
        : `CREATE TABLE sales.own${id} (id INT)`,
      `DELETE FROM ${table} WHERE id = ${-id - 1}`,
    ];
    for (const sql of statements) {
      await query(sql).catch((error) => {
        expect(error.message).toMatch(/write conflict/);
        conflicts++;
      });
    }
  };
  let isWriting = true;
  const writing = Promise.all(writers.map(write)).finally(() => (isWriting = false));
  const waiting = { metastore: "SELECT count(DISTINCT HL_TXNID) FROM HIVE_LOCKS WHERE HL_LOCK_STATE = 'w'" };
  while (Number((await step(waiting)).rows[0][0]) < CONNECTIONS / 5) await cycle();
  await cycle();
  await step({ continue: "slow" });
  while (isWriting) {
    await cycle();
    await step({ advance: "20s" });
  }
  await writing;
  await cycle();

  await step({ diff: "sales", rows: [] });
  expect(await replica.query("SELECT id, n FROM sales.t1 ORDER BY id")).toEqual(
    [0, 10, 20, 30, 40].map((id) => [id, 1]),
  );
  expect(cycles).toBeGreaterThan(3);
  // Each update of orders began before the slow one committed.
  expect(conflicts).toBe(CONNECTIONS / 5);
  expect(stop()).toContain("as: statement-10");
}, 120_000);
