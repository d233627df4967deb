// Whether a schema is compiled depends on what the process did before, and must never show in a run.
import { inspect } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import * as z from "zod";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import * as compiling from "../../src/emulator/values/compiled.js";
import { generateRun } from "../../src/fuzz/generator/generate-run.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";

afterEach(() => vi.restoreAllMocks());

/** Unlike toEqual, this heeds the order of keys, which reaches the files of a dump. */
const shown = ({ data, error }) => inspect(error?.issues ?? data, { depth: null });

test("compiled schemas read dumps and steps exactly as plain ones do", { timeout: 120_000 }, async () => {
  const twins = new Map();
  const differences = [];
  vi.spyOn(compiling, "compiled").mockImplementation((schema) => ({
    safeParse: (value) => {
      if (!twins.has(schema)) twins.set(schema, z.compile(schema));
      const results = [schema, twins.get(schema)].map((each) => each.safeParse(value));
      if (shown(results[0]) !== shown(results[1])) differences.push(results.map(shown));
      return results[0];
    },
  }));
  await loadEngine();
  for (let run = 1; run <= 30; run++) generateRun({ seed: 3, steps: 50, quirks: [], breaksRules: false }, run);
  const files = import.meta.glob("../../scenarios/**/*.yaml", { query: "?raw", eager: true });
  for (const file of Object.values(files)) readScenario(file.default);
  expect(differences.slice(0, 1)).toEqual([]);
  expect(twins.size).toBeGreaterThan(50);
});

test("a schema is compiled once it is in heavy use", () => {
  const schema = z.object({ id: z.int() });
  const used = Array.from({ length: 200 }, () => compiling.compiled(schema));
  expect(used[0]).toBe(schema);
  expect(used[199]).not.toBe(schema);
  expect(used[199].safeParse({ id: 1, other: 2 }).data).toEqual({ id: 1 });
});
