import { expect, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { clustersOf } from "../../../src/fuzz/cases/setup.js";
import { generateRun } from "../../../src/fuzz/generator/generate-run.js";
import { History } from "../../../src/invariants/history/history.js";
import { snapshotDatabase } from "../../../src/invariants/snapshot/snapshot.js";
import { StepRunner } from "../../../src/scenario/run/step-runner.js";

const summary = ([name, { columns, partitionsFingerprint, rowsFingerprint }]) =>
  `${name} ${columns} ${partitionsFingerprint} ${rowsFingerprint}`;

function compare(history, cluster) {
  for (const dbName of cluster.catalog.databases.names()) {
    const database = history.of(cluster.name).database(dbName);
    const recorded = database.names().map((name) => [name, database.now(name)]);
    const known = recorded.filter(([, state]) => state).map(summary);
    expect(known.sort()).toEqual([...snapshotDatabase(cluster, dbName)].map(summary).sort());
  }
}

test("the history shows what reading from scratch does, after each step and in each load", {
  timeout: 120_000,
}, async () => {
  await loadEngine();
  for (let number = 1; number <= 4; number++) {
    const { setup, script } = generateRun({ seed: 9, steps: 50, quirks: [], breaksRules: number % 2 === 0 }, number);
    const runner = new StepRunner({ clusters: clustersOf(setup), ignores: "all" });
    const { world } = runner;
    const history = new History(world);
    world.sim.listeners.push(({ type, point, cluster }) => {
      if (type !== "point" || !point.startsWith("load.")) return;
      history.of(cluster).catchUp();
      compare(history, world.cluster(cluster));
    });
    for (const step of script) {
      runner.execute(step);
      history.catchUp();
      for (const cluster of world.clusters.values()) compare(history, cluster);
    }
    runner.close();
  }
});
