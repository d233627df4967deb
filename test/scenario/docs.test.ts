import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/world.js";
import { MODIFIERS } from "../../src/scenario/modifiers.js";
import { runScenario } from "../../src/scenario/run-scenario.js";
import { readScenario } from "../../src/scenario/scenario.js";
import { ACTIONS } from "../../src/scenario/steps/actions.js";

const reference = readFileSync("docs/scenarios.md", "utf8");

test("the scenario reference has every action and modifier", () => {
  const keys = [...ACTIONS.map((action) => action.name), ...Object.keys(MODIFIERS)];
  expect(keys.filter((key) => !new RegExp(`\`${key}[:\`]`).test(reference))).toEqual([]);
});

test("its examples pass", async () => {
  await loadEngine();
  const examples = [...reference.matchAll(/```yaml\n(.*?)```/gs)];
  expect(examples).not.toEqual([]);
  for (const [, text] of examples) {
    const { scenario, problems } = readScenario(text);
    expect(problems).toEqual([]);
    expect(runScenario(scenario).failures).toEqual([]);
  }
});
