import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { clustersOf } from "../../src/fuzz/cases/setup.js";
import { generateRun } from "../../src/fuzz/generator/generate-run.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

/** Every row of the backend, the events included, and every file. Both are compared as text, so key order counts. */
function contentsOf({ backend, inspector }) {
  const root = inspector.defaultUri;
  return { rows: backend.backUp(), files: inspector.walk(root).map(({ uri }) => [uri, inspector.read(uri)]) };
}

function play({ setup, script }, dropsCache) {
  const trace = [];
  const runner = new StepRunner({ clusters: clustersOf(setup) }, { onTrace: (event) => trace.push(event) });
  const { sim } = runner.world;
  const clusters = [...runner.world.clusters.values()];
  const drop = () => {
    for (const { backend } of clusters) backend.cache.drop();
  };
  if (dropsCache) {
    // At every point, at every other event of the trace, and before the daemons' passes.
    sim.listeners.push(drop);
    sim.clockListeners.push(drop);
  }
  // Halfway there are still locks and open transactions.
  const halves = [script.slice(0, script.length / 2), script.slice(script.length / 2)].map((steps) => ({
    outcomes: steps.map((step) => runner.execute(step)),
    contents: clusters.map(contentsOf),
  }));
  runner.close();
  return { trace, halves };
}

test.each([1, 2, 3, 4, 5, 6])(
  "dropping the cache at every point changes nothing in run %i",
  { timeout: 120_000 },
  (number) => {
    const run = generateRun({ seed: 7, steps: 50, quirks: [], breaksRules: false }, number);
    const kept = play(run, false);
    expect(kept.halves[1].contents[0].files).not.toEqual([]);
    expect(play(run, true)).toEqual(kept);
  },
);
