// Runs a scenario on real Hive and keeps its answers.
import type { Scenario } from "../src/scenario/read/read-scenario.js";
import { Normaliser } from "./answer.js";
import { question, type Recording } from "./cases.js";
import { HarnessError } from "./errors.js";
import { actionsOf } from "./faults/actions.js";
import { Rig } from "./faults/rig.js";
import type { Pair } from "./hive/pair.js";

/**
 * Every step runs. `surprises` are those that did not give what the scenario expects: each error must be
 * announced by an `error`, so that a fault of the set-up cannot pass for Hive's answer.
 */
export async function record(pair: Pair, scenario: Scenario): Promise<{ recording: Recording; surprises: string[] }> {
  await pair.clear();
  const normaliser = new Normaliser(new Map(Object.entries(pair.clusters).map(([name, { hdfs }]) => [hdfs, name])));
  const rig = new Rig(pair, scenario);
  const runner = await pair.open(scenario, actionsOf(rig));
  try {
    for (const { name, conf = {} } of scenario.clusters) {
      for (const [key, value] of Object.entries(conf)) await runner.clusters.server(name).adopt(key, value);
    }
    const hive = (await runner.execute({ sql: "SELECT version()" })).result?.rows[0]?.[0] ?? "";
    const steps: Recording["steps"][number][] = [];
    const surprises: string[] = [];
    for (const [index, step] of scenario.steps.entries()) {
      const outcome = await runner.execute(step);
      for (const { kind, message } of outcome.failures) {
        const surprise = `line ${scenario.source.locate(["steps", index]).line}: ${message}`;
        if (kind === "connection") throw new HarnessError(surprise);
        surprises.push(surprise);
      }
      steps.push({ step: question(step), ...normaliser.answer(outcome) });
    }
    return { recording: { hive, steps }, surprises };
  } finally {
    await rig.finish();
    await runner.close();
  }
}
