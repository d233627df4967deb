import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../../src/scenario/run/scenario-runner.js";

beforeAll(() => loadEngine());

const read = (...steps) =>
  readScenario(
    JSON.stringify({
      steps: [
        { sql: "CREATE DATABASE d WITH DBPROPERTIES ('repl.source.for'='dr'); CREATE TABLE d.t (id INT)" },
        { sql: "INSERT INTO d.t VALUES (1)", as: "etl", hold: "txn.commit" },
        ...steps,
      ],
    }),
  );

test("with wait: false, a held step goes on until it has to wait, and the clock stands still", () => {
  const { scenario } = read(
    { sql: "INSERT INTO d.t VALUES (2); REPL DUMP d", as: "job", hold: "txn.commit" },
    { continue: "job", wait: false },
    { status: "job", rows: ["waiting"] },
    { sql: "SELECT id FROM d.t", rows: [2] },
  );
  expect(runScenario(scenario)).toMatchObject({ failures: [], virtualMs: 0 });
});

test("it takes no expectation, and no step that is still on its way to a hold", () => {
  expect(read({ continue: "etl", wait: false, count: 0 }).problems).toMatchObject([
    { message: '"count" goes on the "continue" that runs the step to its end.' },
  ]);
  const { scenario } = read({ sql: "REPL DUMP d", as: "job", hold: "dump.table" }, { continue: "job", wait: false });
  expect(runScenario(scenario).failures).toMatchObject([{ message: '"job" has not come to its hold.' }]);
});
