// The parameters and dump keys that start with `hivesim.` are our own remedies, which no real build has.
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { findScenarioFiles } from "../../src/cli/disk/find-scenarios.js";
import { readerBeside } from "../../src/cli/disk/read-text.js";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

const FOLDERS = ["replication", "external", "scope", "policies", "upgrade"].map((name) => `scenarios/${name}`);

/** Every event and every dumped `_metadata`. A change of parameters logs an event, so even a passing one shows. */
function recordsOf(path, version) {
  const readFile = readerBeside(path);
  const text = readFileSync(path, "utf8").replaceAll(/hdp-3\.1(?!\.)/g, version);
  const { scenario, problems } = readScenario(text, { hive: version, readFile });
  expect(problems).toEqual([]);
  const runner = new StepRunner(scenario, { readFile });
  const records = [];
  for (const cluster of runner.world.clusters.values()) {
    cluster.events.observers.push(({ message }) => records.push(JSON.stringify(message)));
  }
  runner.world.sim.listeners.push(({ type, cluster, dumpDir }) => {
    if (type !== "dump-finished") return;
    const { inspector } = runner.world.cluster(cluster);
    const files = inspector.walk(dumpDir, () => false).filter(({ uri }) => uri.endsWith("/_metadata"));
    records.push(...files.map(({ uri }) => inspector.read(uri)));
  });
  // A scenario may expect the documented behaviour, and so stop early on a shipped build.
  scenario.steps.every((step) => runner.execute(step).failures.length === 0);
  runner.close();
  return records;
}

function ownKeysOn(version, folders = FOLDERS) {
  const records = findScenarioFiles(folders).flatMap(({ path }) => recordsOf(path, version));
  expect(records.filter((record) => record.includes("repl.last.id"))).not.toEqual([]);
  return [...new Set(records.flatMap((record) => record.match(/hivesim\.[\w.]+/g) ?? []))].sort();
}

test("Hive as documented writes keys of its own", () => {
  const scenarios = ["external/retry-the-same-dump", "upgrade/conversion-on-load", "replication/bootstrap-snapshot"];
  expect(
    ownKeysOn(
      "hdp-3.1",
      scenarios.map((name) => `scenarios/${name}.yaml`),
    ),
  ).toEqual([
    "hivesim.repl.bootstrap.end.id",
    "hivesim.repl.listed.files",
    "hivesim.repl.unfinished.dump",
    "hivesim.snapshot.event.id",
  ]);
});

test("hdp-3.1.5 writes none", () => {
  expect(ownKeysOn("hdp-3.1.5")).toEqual([]);
});

test("hdp-2.6.5 writes none", () => {
  expect(ownKeysOn("hdp-2.6.5", ["scenarios/replication", "scenarios/policies"])).toEqual([]);
});
