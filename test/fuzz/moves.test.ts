import { expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { Chooser } from "../../src/fuzz/generator/chooser.js";
import { MOVES } from "../../src/fuzz/generator/moves.js";
import { Rng } from "../../src/fuzz/generator/rng.js";
import { executeRun } from "../../src/fuzz/operator/execute-run.js";

test("a move that needs a table makes no action while there is none", async () => {
  await loadEngine();
  const setup = { sourceVersion: "hdp-3.1", replicaVersion: "hdp-3.1", quirks: [], disabled: [], options: {} };
  const names = ["insert", "update", "add-partition", "import", "analyze", "compact", "read-replica"];
  let chosen: unknown[] = [];
  executeRun(setup, (operator) => {
    const chooser = new Chooser(operator, {}, new Rng(() => 0));
    chosen = [chooser.table(), ...names.map((name) => MOVES[name].choose(chooser))];
    return [];
  });
  expect(chosen).toEqual([undefined, ...names.map(() => [])]);
});
