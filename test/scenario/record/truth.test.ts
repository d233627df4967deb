// A recording says of links, checks and outages what the report says, and no more.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { applyPatches } from "../../../src/scenario/record/patch.js";
import { record } from "../../../src/scenario/record/recorder.js";

beforeAll(() => loadEngine());

function recorded(text) {
  const { scenario, problems } = readScenario(text);
  expect(problems).toEqual([]);
  const recording = record(scenario);
  const views = applyPatches(recording.moments.map(({ change }) => change));
  return { ...recording, views, end: views.at(-1), after: (step) => views[recording.steps[step].last] };
}

const REPLICATED = `steps:
  - sql: CREATE DATABASE d; CREATE TABLE d.t (id INT) PARTITIONED BY (p INT); ALTER TABLE d.t ADD PARTITION (p = 1)
  - { policy: dr, database: d }
  - replicate: dr
`;

test("an outage, a cut network, a dead policy and its failed dump are recorded", () => {
  const { after, end, jobs, moments, summary } = recorded(`${REPLICATED}
  - stop: replica
  - sql: INSERT INTO d.t VALUES (1, 1)
  - advance: 30h
  - start: replica
  - { replicate: dr, error: 20016 }
  - disconnect: [source, replica]
`);
  const troubles = ({ conditions }) =>
    conditions.filter(({ kind }) => kind !== "well").map(({ cluster, text }) => `${cluster}: ${text}`);
  expect([2, 3, 6].map((step) => troubles(after(step)))).toEqual([[], ["replica: stopped"], []]);
  expect(troubles(end)).toEqual([
    "source: cut off from replica",
    "replica: cut off from source",
    "replica: policy dr needs an admin",
  ]);
  expect(jobs.at(-1)).toMatchObject({ action: "dump", hasFailed: true });
  expect(moments.filter(({ mark }) => mark)).toMatchObject([{ mark: "failure", cluster: "replica" }]);
  expect(summary).toMatchObject({
    isInStep: false,
    remarks: [expect.stringMatching(/needs an admin/), expect.stringMatching(/lacks 1 row/)],
  });
});

test("a load that fails before it starts is a failed load, and a check that compared nothing has not held", () => {
  const { jobs, end } = recorded(`steps: [{ sql: "REPL LOAD d FROM '/nowhere'", on: replica, error: true }]`);
  expect(jobs).toMatchObject([{ action: "load", cluster: "replica", hasFailed: true }]);
  expect(new Set(end.checks.map(({ verdict }) => verdict))).toEqual(new Set(["not checked"]));
});

test("each link has its own lag, and a table that its dumps leave out is out of scope", () => {
  const { end } = recorded(`steps:
  - sql: CREATE DATABASE a; CREATE DATABASE b; CREATE TABLE a.t (id INT); CREATE TABLE b.tmp (id INT);
      CREATE EXTERNAL TABLE b.e (id INT)
  - { policy: pa, database: a }
  - { policy: pb, database: b, exclude: tmp }
  - replicate: pa
  - sql: INSERT INTO a.t VALUES (1)
  - replicate: pb
`);
  const [a, b] = end.links;
  expect([a.lag > 0, b.lag]).toEqual([true, 0]);
  expect([...a.differences, ...b.differences].map(({ name, isOutOfScope }) => [name, isOutOfScope])).toEqual([
    ["t", false],
    ["e", true],
    ["tmp", true],
  ]);
});

test.each([
  ["SET TBLPROPERTIES ('owner.team' = 'x')", /lacks the property owner.team/],
  ["ADD CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE", /lacks the constraint pk/],
  ["PARTITION (p = 1) SET SERDEPROPERTIES ('a' = 'b')", /has a partition, p=1, that has Storage Desc Params/],
])("two tables with the same rows differ after ALTER TABLE %s, until it is replicated", (change, predicate) => {
  const { after, end } = recorded(`${REPLICATED}  - sql: ALTER TABLE d.t ${change}\n  - replicate: dr`);
  expect(after(3).links[0].differences).toMatchObject([{ predicate: expect.stringMatching(predicate) }]);
  expect(end.links[0].differences).toEqual([]);
});

test("a failover on Hive 4 ends the link, and the way back turns it round", () => {
  const { views } = recorded(readFileSync("scenarios/hive-4/planned-failover.yaml", "utf8"));
  const routes = views.map(({ links }) => links.map(({ from, to }) => `${from} to ${to}`).join());
  expect(routes.filter((route, at) => route !== routes[at - 1])).toEqual([
    "",
    "source to replica",
    "",
    "replica to source",
  ]);
  expect(views.at(-1).links).toMatchObject([{ differences: [] }]);
  // Hive 4 keeps the rows of committed transactions. Only the aborted insert and its replay may be listed.
  expect(views.at(-1).clusters.map(({ txns }) => txns.map(({ state }) => state))).toEqual([["aborted"], ["aborted"]]);
});

test("a scheduled query that timed out is failing until its next execution finishes", () => {
  const { views } = recorded(readFileSync("scenarios/hive-4/scheduled-replication.yaml", "utf8"));
  const texts = views.map(({ conditions }) => conditions.find(({ name }) => name === "replica load_sales")?.text);
  const well = "scheduled query load_sales";
  expect(texts.filter((text, at) => text !== texts[at - 1])).toEqual([well, `${well}: TIMED_OUT`, well]);
});

test("a failure has the line of its statement, and an uncollected one the moment of its error", () => {
  expect(recorded("steps:\n  - sql: |\n      SELECT 1;\n      SELEC 2\n").failures).toMatchObject([{ line: 4 }]);
  const { failures, moments } = recorded("steps: [{ sql: SELECT * FROM nowhere, as: job }, { advance: 1m }]");
  expect(moments[failures[0].at].type).toBe("statement-failed");
});
