// Whether a schema is compiled depends on what the process did before, and must never show in a run.
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { loadEngine } from "../../src/emulator/world.js";
import { generateRun } from "../../src/fuzz/run.js";
import { readScenario } from "../../src/scenario/scenario.js";

const seen = vi.hoisted(() => ({ schemas: new Map(), differences: [] }));

vi.mock("../../src/emulator/compiled.js", async () => {
  const { compile } = await import("zod");
  const { inspect } = await import("node:util");
  // Unlike toEqual, this heeds the order of keys, which reaches the files of a dump.
  const shown = ({ data, error }) => inspect(error?.issues ?? data, { depth: null });
  return {
    compiled: (schema) => ({
      safeParse: (value) => {
        if (!seen.schemas.has(schema)) seen.schemas.set(schema, compile(schema));
        const results = [schema, seen.schemas.get(schema)].map((each) => each.safeParse(value));
        if (shown(results[0]) !== shown(results[1])) seen.differences.push(results.map(shown));
        return results[0];
      },
    }),
  };
});

test("compiled schemas read dumps and steps exactly as plain ones do", { timeout: 120_000 }, async () => {
  await loadEngine();
  for (let run = 1; run <= 30; run++) generateRun({ seed: 3, steps: 50, quirks: [], breaksRules: false }, run);
  for (const text of Object.values(import.meta.glob("../../scenarios/**/*.yaml", { query: "?raw", eager: true }))) {
    readScenario(text.default);
  }
  expect(seen.differences.slice(0, 1)).toEqual([]);
  expect(seen.schemas.size).toBeGreaterThan(50);
});

test("a schema is compiled once it is in heavy use", async () => {
  const { compiled } = await vi.importActual("../../src/emulator/compiled.js");
  const schema = z.object({ id: z.int() });
  const used = Array.from({ length: 200 }, () => compiled(schema));
  expect(used[0]).toBe(schema);
  expect(used[199]).not.toBe(schema);
  expect(used[199].safeParse({ id: 1, other: 2 }).data).toEqual({ id: 1 });
});
