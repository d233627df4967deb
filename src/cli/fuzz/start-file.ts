// From the path that `hivesim fuzz FILE` is given to the start of its runs.

import { type Campaign, disabledIn } from "../../fuzz/generator/plan.js";
import { type PreparedStart, prepareStart } from "../../fuzz/start/prepare-start.js";
import { loadEngine } from "../../host/load-engine.js";
import { runScenario } from "../../scenario/run/scenario-runner.js";
import { ScenarioDigest } from "../disk/digest.js";
import { type FileReport, withFile } from "../scenario-files/run-file.js";

/** Runs the file as the campaign's version and quirks make it. Only a file that passes can have a `start`. */
export async function openStart(
  path: string,
  campaign: Campaign,
  vars: ReadonlyMap<string, string> | undefined,
): Promise<FileReport & Pick<PreparedStart, "start"> & { readonly digest?: string }> {
  await loadEngine();
  const { version, quirks } = campaign;
  const on = Object.fromEntries(quirks.map((quirk) => [quirk, true]));
  const off = Object.fromEntries(disabledIn(campaign, false).map((quirk) => [quirk, false]));
  return withFile({ path }, { vars, hive: version }, ({ scenario: written, readFile: reader }) => {
    const digest = new ScenarioDigest(written.source.text, reader);
    const { readFile } = digest;
    const clustersWith = (switched: typeof on): typeof written.clusters =>
      written.clusters.map((cluster) => ({ ...cluster, quirks: { ...cluster.quirks, ...switched } }));
    const scenario = { ...written, clusters: clustersWith({ ...on, ...off }) };
    const run = runScenario(scenario, { readFile });
    if (run.failures.length > 0) return { run, status: "failed" as const };
    const { start: prepared, notices } = prepareStart(scenario, readFile);
    // Each run switches the others off itself, so that a finding's file names only those that it comes across.
    const start = prepared && { ...prepared, clusters: clustersWith(on) };
    const unused = [
      ...(version && !scenario.usesHiveOption ? ["Every cluster names its version, so --hive changes nothing."] : []),
      ...[...(vars?.keys() ?? [])]
        .filter((name) => !scenario.overridden.includes(name))
        .map((name) => `The file has no variable ${name}.`),
    ];
    return {
      run,
      start,
      digest: digest.value,
      status: "passed" as const,
      notices: [...scenario.notices, ...unused, ...notices],
    };
  });
}
