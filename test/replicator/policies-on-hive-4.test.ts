// A scenario that replicates by policies needs no other steps on Hive 4, unless Hive 4 itself behaves otherwise.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findScenarioFiles } from "../../src/cli/disk/find-scenarios.js";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../src/scenario/run/scenario-runner.js";

await loadEngine();

/** Each scenario fails as it is written, and passes with these edits. So nothing but the given reason differs. */
const DIFFERENCES = {
  "scenarios/policies/failover-and-fail-back.yaml": {
    reason: "a promotion changes nothing in Hive, so the replayed transaction stays open",
    edits: [["on: replica, rows: [0]", "on: replica, rows: [1]"]],
  },
  "scenarios/policies/needs-an-admin.yaml": {
    reason: "events live for ten days, their loss has the code 40006, and its marker fails the next dump with 40011",
    edits: [
      [
        "\nsteps:",
        "\nclusters: { source: { conf: { metastore.repl.event.db.listener.timetolive: 1d } }, replica: {} }\nsteps:",
      ],
      ["error_code: 20016", "error_code: 40006"],
      ["error: 20016", "error: 40011"],
    ],
  },
  "scenarios/lessons/04-stale-transaction.yaml": {
    reason: "a bootstrap does not wait for a transaction in another database",
    edits: [
      ["rows: [waiting]", "rows: [done]"],
      [", { state: OPEN }]\n    count: 3", "]\n    count: 1"],
      ["    error: already aborted\n", ""],
    ],
  },
  "scenarios/lessons/06-aborted-replayed-transaction.yaml": {
    reason: "the abort marks the replica as incompatible, so the load fails before it meets the commit",
    edits: [["error: already aborted", "error: 40018"]],
  },
  "scenarios/lessons/08-compaction-on-the-replica.yaml": {
    reason: "a base is named for the compactor's transaction too, and a replayed commit leaves an empty delta",
    edits: [
      ["rows: [base_0000012]", "count: 1"],
      ["count: 12", "count: 13"],
    ],
  },
  "scenarios/lessons/12-failover.yaml": {
    reason: "a policy in the other direction takes Hive's way back, and needs no empty database",
    edits: [
      ["    error: not empty\n", ""],
      ["[[1, tea], [2, jam]]", "[[1, tea], [3, ham]]"],
    ],
  },
};

/** Hive 4 takes the dump of a replica for the start of a fail-back. */
const CHAINS = ["scenarios/policies/chain.yaml", "scenarios/policies/chain-after-a-bootstrap.yaml"];

function failuresOf(text) {
  return runScenario(readScenario(text, { hive: "hive-4.0" }).scenario).failures.map(({ message }) => message);
}

const files = findScenarioFiles(["scenarios/policies", "scenarios/lessons"])
  .map(({ path }) => ({ path, text: readFileSync(path, "utf8") }))
  .filter(({ text }) => /\bpolicy: /.test(text) && !/\bversion: /.test(text));

test("every exception names a scenario that is run", () => {
  expect(files.map(({ path }) => path)).toEqual(expect.arrayContaining([...Object.keys(DIFFERENCES), ...CHAINS]));
});

describe.each(files)("$path", ({ path, text }) => {
  const difference = DIFFERENCES[path];
  if (difference) {
    test(`differs only in that ${difference.reason}`, () => {
      expect(failuresOf(text)).not.toEqual([]);
      expect(failuresOf(difference.edits.reduce((edited, [from, to]) => edited.replaceAll(from, to), text))).toEqual(
        [],
      );
    });
  } else if (CHAINS.includes(path)) {
    test("is refused", () => expect(failuresOf(text)).toEqual([expect.stringMatching(/a chain of policies/)]));
  } else {
    test("passes", () => expect(failuresOf(text)).toEqual([]));
  }
});
