import { expect, test } from "vitest";
import { runLive } from "../../src/live/run-live.js";
import { scenarioOf } from "./harness.js";

// There is no endpoint, so nothing can have been sent.
const run = (text) => runLive(scenarioOf(text), new Map(), {});

test.each([
  ["steps:\n- sql: SELECT 1\n- advance: 1h", 3, '"advance"'],
  ["steps:\n- sql: SELECT 1\n  as: a", 3, '"as"'],
  ["steps:\n- repeat: 2\n  steps:\n  - sql: SELECT 1\n    fault: txn.commit", 5, '"fault"'],
  ["steps:\n- policy: dr\n  database: a\n  every: 1h", 4, '"every"'],
  ["steps:\n- metastore: SELECT 1", 2, '"metastore"'],
  ["steps:\n- { put: /a, text: b }", 2, "writes no files"],
  ["clusters:\n  a:\n    quirks: { HIVE-27797: true }\nsteps: [note: a]", 3, '"quirks"'],
  ["steps:\n- sql: |\n    SELECT 1;\n    dfs -mkdir /a", 4, "dfs"],
  ["steps:\n- sql: CREATE DATABASE a; USE a\n- sql: CREATE TABLE t (i INT)\n  connection: b", 3, "database default"],
  ["steps:\n- sql: INSERT INTO t VALUES ('${hivevar:a}')", 2, 'begin with "CREATE DATABASE rehearsal; USE rehearsal"'],
  ["steps:\n- { policy: dr, database: default }", 2, "database default"],
])("skips %j", async (text, line, reason) => {
  expect((await run(text)).skip).toMatchObject({ line, message: expect.stringContaining(reason) });
});

test("only the clusters that a scenario uses need an endpoint", async () => {
  const { skip, problems } = await run(`steps:
    - { sql: "REPL DUMP a", save: d, on: replica }
    - { sql: "REPL DUMP a FROM \${d.last_repl_id}; REPL LOAD b FROM '\${d}'; USE b; DROP TABLE t", on: replica }`);
  expect(skip).toBeUndefined();
  expect(problems).toEqual([{ message: "The cluster replica has no endpoint. Add --live replica=hive2://HOST:PORT." }]);
});
