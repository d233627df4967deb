// Tests the checker as the fuzzer tests the engine. PLANT_SEED and PLANT_COUNT choose another campaign.
import { expect, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { plantHarms, tableOf } from "./campaign.js";

const SEED = Number(process.env.PLANT_SEED ?? 1);
const COUNT = Number(process.env.PLANT_COUNT ?? 300);

test("no harm that is planted on a replica outlasts the next cycle unseen", { timeout: COUNT * 1000 }, async () => {
  await loadEngine();
  const results = plantHarms(SEED, COUNT);
  console.log(tableOf(results));
  const ending = (outcome) => results.filter((result) => result.outcome === outcome);
  const describe = ({ harm, run, moment, linkName, detail }) =>
    `${harm}, on ${linkName} before action ${moment} of run ${run}: ${detail}`;
  expect(ending("missed").map(describe)).toEqual([]);
  expect(ending("exempt").length).toBeLessThan(COUNT * 0.05);
});
