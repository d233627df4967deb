import { beforeAll, describe, expect, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { parseStatement } from "../../../src/emulator/hiveql/parser/parse.js";
import { executionError, HiveError } from "../../../src/emulator/values/errors.js";
import { VERSIONS } from "../../../src/emulator/versions/versions.js";
import { HDP } from "../../../src/replicator/policy/dialects/hdp.js";
import { DEFAULT_SETTINGS } from "../../../src/replicator/policy/settings.js";
import { quoteText } from "../../../src/replicator/policy/statements.js";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../../src/scenario/run/scenario-runner.js";

beforeAll(() => loadEngine());

const SET_UP = `steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.a (id INT); CREATE TABLE d.b (id INT); INSERT INTO d.a VALUES (1)
  - { policy: p, database: d, retries: 0 }`;

function run(text) {
  const { scenario, problems } = readScenario(text);
  expect(problems).toEqual([]);
  const dumps = [];
  const onTrace = (event) => {
    if (event.type === "statement" && event.sql.startsWith("REPL DUMP")) dumps.push(event.sql.replace(/\d+/, "n"));
  };
  return { failures: runScenario(scenario, { onTrace }).failures.map(({ message }) => message), dumps };
}

/** The dumps that the steps make. They must pass. */
function dumpsOf(steps) {
  const { failures, dumps } = run(SET_UP + steps);
  expect(failures).toEqual([]);
  return dumps;
}

const BOOTSTRAP = "REPL DUMP `d`";
const INCREMENTAL = "REPL DUMP `d` FROM n";

describe("a pending dump", () => {
  test("survives a killed run", () => {
    const dumps = dumpsOf(`
  - { replicate: p, as: run, hold: { at: load.table, nth: 2 } }
  - { replicate: p, error: skipped }
  - { kill: run }
  - { replicate: p }
  - { runs: p, rows: [[1, bootstrap, failed, 1, null], [2, bootstrap, skipped, 0, null], [3, bootstrap, succeeded, 1, null]] }
  - { sql: SELECT * FROM d.a, on: replica, rows: [1] }`);
    expect(dumps).toEqual([BOOTSTRAP, INCREMENTAL]);
  });

  test("is given up when the replica is dropped", () => {
    const dumps = dumpsOf(`
  - { replicate: p, fault: load.table, error: crashed }
  - { suspend: p }
  - { sql: DROP DATABASE d CASCADE, on: replica }
  - { resume: p }
  - { replicate: p }
  - { sql: INSERT INTO d.a VALUES (2) }
  - { replicate: p, fault: load.commit-txn, error: crashed }
  - { sql: DROP DATABASE d CASCADE, on: replica }
  - { replicate: p }
  - { sql: SELECT * FROM d.a, on: replica, rows: [1, 2] }`);
    expect(dumps).toEqual([BOOTSTRAP, BOOTSTRAP, INCREMENTAL, INCREMENTAL, BOOTSTRAP, INCREMENTAL]);
  });

  test("that is lost needs only a resume", () => {
    dumpsOf(`
  - { replicate: p }
  - { sql: INSERT INTO d.a VALUES (2) }
  - { replicate: p, fault: load.event, error: crashed }
  - { sql: dfs -rm -r /apps/hive/repl }
  - { replicate: p, error: 20019 }
  - { status: p, rows: [needs-admin] }
  - { resume: p }
  - { replicate: p }
  - { sql: SELECT * FROM d.a, on: replica, rows: [1, 2] }`);
  });
});

test("one-time switches coincide, wait for a pending dump, and go without LIMIT", () => {
  const dumps = dumpsOf(`
  - { replicate: p }
  - { policy: p, max-events: 5, tables: a, external-tables: true }
  - { replicate: p, fault: dump.finish, error: crashed }
  - { replicate: p, fault: load.stamp, error: crashed }
  - { policy: p, tables: null }
  - { replicate: p }
  - { replicate: p }
  - { sql: SHOW TABLES IN d, on: replica, rows: [a, b] }`);
  const include = "'hive.repl.include.external.tables'='true'";
  const both = `REPL DUMP \`d\`.'a' REPLACE \`d\` FROM n WITH (${include}, 'hive.repl.bootstrap.external.tables'='true')`;
  expect(dumps.slice(2)).toEqual([
    both,
    both,
    `REPL DUMP \`d\` REPLACE \`d\`.'a' FROM n WITH (${include})`,
    `${INCREMENTAL} LIMIT 5 WITH (${include})`,
  ]);
});

test("the first dump from a source that has become Hive 3 bootstraps its ACID tables", () => {
  const dump = (acidTables) =>
    HDP.dumpStatement(
      { database: "d" },
      DEFAULT_SETTINGS,
      { acidTables: true },
      { fromId: 7, loaded: { acidTables }, limit: 9 },
    );
  expect(dump(false)).toBe("REPL DUMP `d` FROM 7 WITH ('hive.repl.bootstrap.acid.tables'='true')");
  expect(dump(true)).toBe("REPL DUMP `d` FROM 7 LIMIT 9");
});

test("max-events spares the first run, and works a backlog off over several", () => {
  const dumps = dumpsOf(`
  - { policy: p, max-events: 6 }
  - { replicate: p }
  - { repeat: 3, steps: [{ sql: "INSERT INTO d.b VALUES (\${i})" }] }
  - { replicate: p }
  - { sql: SELECT * FROM d.b, on: replica, lacks: [3] }
  - { repeat: 5, steps: [{ replicate: p }] }
  - { sql: SELECT * FROM d.b, on: replica, rows: [1, 2, 3] }`);
  expect(dumps.slice(0, 3)).toEqual([BOOTSTRAP, INCREMENTAL, `${INCREMENTAL} LIMIT 6`]);
});

test("an aborted replayed transaction needs an admin", () => {
  const { failures } = run(`ignores: all\n${SET_UP}
  - { replicate: p }
  - { sql: INSERT INTO d.a VALUES (2), as: etl, hold: txn.commit }
  - { replicate: p }
  - { metastore: "SELECT RTM_TARGET_TXN_ID FROM REPL_TXN_MAP WHERE RTM_SRC_TXN_ID = \${etl.txn}", on: replica, save: id }
  - { sql: "ABORT TRANSACTIONS \${id}", on: replica }
  - { continue: etl }
  - { replicate: p, error: already aborted }
  - { status: p, rows: [needs-admin] }`);
  expect(failures).toEqual([]);
});

test.each([
  [new HiveError(20012, "File not found"), "hdp-3.1", false],
  [new HiveError(20012, "Load path does not exist."), "hdp-2.6.5", true],
  [new HiveError(20009, "Notification events are missing"), "hdp-2.6.5", true],
  [new HiveError(30045, "retry expired"), "hdp-3.1", false],
  [new HiveError(10263, "FAILED: Hive Internal Error: txnid:4 already aborted"), "hdp-3.1", false],
  [executionError("replTxn", 1, "This should never happen for txnIds: [4]"), "hdp-3.1", true],
])("%s, on %s, needs an admin: %s", (error, version, expected) => {
  expect(HDP.needsAdmin(error, VERSIONS[version].capabilities)).toBe(expected);
});

test.each(["it's", "a\\d+\\", "${hiveconf:hive.repl.rootdir}", "'); DROP TABLE t; --", "\\%\n"])(
  "%j stays text",
  (text) => {
    expect(quoteText(text)).not.toContain("${");
    expect(parseStatement(`REPL DUMP d.${quoteText(text)}`).pattern.include).toBe(text);
  },
);

test.each([
  ["{ policy: q, database: nope }", "nope"],
  ["{ policy: p, into: e }", '"into" of p is d for good.'],
  ["{ promote: d }", "d on source is not a replica."],
])("%s is refused", (step, message) => {
  expect(run(`${SET_UP}\n  - ${step}`).failures).toEqual([expect.stringContaining(message)]);
});

test("promotion deletes what an unfinished load had moved in, and leaves no stamp", () => {
  dumpsOf(`
  - { replicate: p }
  - { sql: INSERT OVERWRITE TABLE d.a VALUES (2) }
  - { replicate: p, fault: load.commit-txn, error: crashed }
  - { ls: /warehouse/tablespace/managed/hive/d.db/a, on: replica, contains: [base_0000002] }
  - { promote: d, on: replica }
  - { ls: /warehouse/tablespace/managed/hive/d.db/a, on: replica, lacks: [base_0000002] }
  - { advance: 1d }
  - { sql: SELECT * FROM d.a, on: replica, rows: [1] }
  - { sql: REPL STATUS d, on: replica, rows: [null] }
  - { metastore: "SELECT * FROM TABLE_PARAMS WHERE PARAM_KEY LIKE '%repl%'", on: replica, count: 0 }
  - { metastore: SELECT * FROM REPL_TXN_MAP, on: replica, count: 0 }
  - { status: p, rows: [suspended] }`);
});
