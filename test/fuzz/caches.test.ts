import { expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { SCHEMA } from "../../src/emulator/metastore/backend/schema.js";
import { clustersOf } from "../../src/fuzz/cases/setup.js";
import { generateRun } from "../../src/fuzz/generator/generate-run.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";

const TABLES = [...SCHEMA.matchAll(/CREATE TABLE (\w+)/g)].map(([, name]) => name);

/** The order of the keys in a JSON cell means nothing. */
function rowsOf(backend, table) {
  const { rows } = backend.inspect(`SELECT * FROM ${table}`);
  return rows.sort().map((row) => row.map((cell) => (cell?.startsWith('{"') ? JSON.parse(cell) : cell)));
}

function play({ setup, script }, dropsCaches) {
  const trace = [];
  const runner = new StepRunner({ clusters: clustersOf(setup) }, { onTrace: (event) => trace.push(event) });
  const clusters = [...runner.world.clusters.values()];
  runner.world.sim.listeners.push(({ type }) => {
    if (dropsCaches && (type === "point" || type === "step")) for (const cluster of clusters) cluster.dropCaches();
  });
  // Halfway there are still locks and open transactions.
  const contents = [script.slice(0, script.length / 2), script.slice(script.length / 2)].map((steps) => {
    for (const step of steps) runner.execute(step);
    return clusters.map(({ backend }) => TABLES.map((table) => rowsOf(backend, table)));
  });
  runner.close();
  return { trace, contents };
}

test("dropping the caches at every point changes neither the trace nor the backend", { timeout: 120_000 }, async () => {
  await loadEngine();
  for (let number = 1; number <= 6; number++) {
    const run = generateRun({ seed: 7, steps: 50, quirks: [], breaksRules: false }, number);
    expect(play(run, true)).toEqual(play(run, false));
  }
});
