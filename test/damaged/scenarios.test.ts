// The bundled scenarios, damaged as text and as data, then read and run.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { YamlSource } from "../../src/scenario/read/yaml-source.js";
import { runScenario } from "../../src/scenario/run/scenario-runner.js";
import { checkedText, RowsUpdate } from "../../src/scenario/write/update-rows.js";
import { damage, damageData, dataEdit, edits, ODD_VALUES, survives, TIMEOUT_MS, trying } from "./harness.js";

await loadEngine();

const PATHS = ["scenarios", "test/scenarios"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => path.endsWith(".yaml"))
  .sort();

const files = fc.noBias(fc.constantFrom(...PATHS));

function readAndRun(path, text) {
  return trying(`${path} as\n${text}`, () => {
    const readFile = (name) => readFileSync(join(dirname(path), name), "utf8");
    const { scenario, problems } = readScenario(text, { readFile });
    expect(problems.length === 0).toBe(scenario !== undefined);
    for (const { line } of problems) expect(line).toBeLessThanOrEqual(text.split("\n").length);
    if (!scenario) return false;
    // Taking whatever rows come out, as --update does, lets the run go on past the damage.
    const update = new RowsUpdate(scenario.source);
    runScenario(scenario, { readFile, acceptRows: (step, result) => update.accept(step, result) });
    expect(readScenario(checkedText(update.rewrite()) ?? text, { readFile }).problems).toEqual([]);
    return true;
  });
}

test("damaged text is refused with a place, or runs", { timeout: TIMEOUT_MS }, () => {
  survives(fc.tuple(files, edits), 25, ([path, changes]) =>
    readAndRun(path, damage(readFileSync(path, "utf8"), changes)),
  );
});

test("damaged data is refused with a place, or runs", { timeout: TIMEOUT_MS }, () => {
  survives(fc.tuple(files, dataEdit), 25, ([path, edit]) => {
    const { data } = new YamlSource(readFileSync(path, "utf8"));
    return readAndRun(path, JSON.stringify(damageData(data, edit)));
  });
});

/** Each key of the format once, as a way to put a value there in the smallest part of a scenario that has it. */
function everyKey() {
  const setters = new Map();
  const visit = (value, name, wrap) => {
    if (!setters.has(name)) setters.set(name, wrap);
    if (typeof value !== "object" || value === null) return;
    for (const [key, inner] of Object.entries(value)) {
      const isFree = /\.(vars|clusters|conf|configure|with|quirks|rewrite|rows\.\*|contains\.\*|lacks\.\*)$/.test(name);
      if (Array.isArray(value)) visit(inner, `${name}.*`, (odd) => wrap([odd]));
      else visit(inner, `${name}.${isFree ? "*" : key}`, (odd) => wrap({ ...value, ...(!name && BLANK), [key]: odd }));
    }
  };
  for (const path of PATHS) visit({ hivesim: 1, ...new YamlSource(readFileSync(path, "utf8")).data }, "", (odd) => odd);
  return [...setters.values()];
}

const BLANK = { about: "A", steps: [{ note: "a" }] };

test("an odd value under any key is read without a bug", { timeout: TIMEOUT_MS }, () => {
  const keys = everyKey();
  expect(keys.length).toBeGreaterThan(80);
  for (const text of keys.flatMap((set) => ODD_VALUES.map((odd) => JSON.stringify(set(odd) ?? null)))) {
    expect(() => readScenario(text), text).not.toThrow();
  }
});
