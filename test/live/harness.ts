// The emulator's own server on free loopback ports, standing in for a staging cluster.
import { onTestFinished } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { parseEndpoints } from "../../src/live/address.js";
import { LiveRunner } from "../../src/live/live-runner.js";
import { runLive } from "../../src/live/run-live.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { listen } from "../../src/server/listen.js";
import { ServedRun } from "../../src/server/served-run.js";

export function scenarioOf(source) {
  const { scenario, problems } = readScenario(typeof source === "string" ? source : JSON.stringify({ steps: source }));
  if (!scenario) throw new Error(JSON.stringify(problems));
  return scenario;
}

/** The caller must `stop` it. */
export async function serve(steps, clusters) {
  await loadEngine();
  const scenario = scenarioOf(JSON.stringify({ ignores: "all", clusters, steps }));
  const served = new ServedRun(scenario, { records: false, onProblem: () => undefined });
  const failures = served.setUp(scenario.steps);
  if (failures.length > 0) throw new Error(JSON.stringify(failures));
  const server = await listen(served, { host: "127.0.0.1", port: 0, allowedHosts: [] });
  const stop = () => {
    server.close();
    served.stop();
  };
  return { served, server, scenario, stop };
}

export function endpointsOf(server, suffix) {
  return Object.entries(server.addresses.clusters).map(([name, { jdbc }]) => `${name}=${jdbc}${suffix}`);
}

/** `steps` make what was there before. `suffix` ends each URL. */
export async function startStaging(steps = [{ note: "empty" }], suffix = "", clusters = undefined) {
  const { served, server, scenario, stop } = await serve(steps, clusters);
  onTestFinished(stop);
  const endpoints = endpointsOf(server, suffix);
  const addresses = parseEndpoints(endpoints, {});
  /** Behind the live run's back. */
  const control = async (step) => {
    const response = await fetch(server.addresses.control, { method: "POST", body: JSON.stringify(step) });
    return response.json();
  };
  return {
    clusters: served.clusters,
    endpoints,
    addresses,
    control,
    rows: async (step) => (await control(step)).rows?.flat(),
    run: (source, options = {}) => runLive(scenarioOf(source), addresses, options),
    open: async (options = {}) => {
      const runner = await LiveRunner.open(scenario, addresses, options);
      onTestFinished(async () => void (await runner.close({ keeps: true })));
      return runner;
    },
  };
}
