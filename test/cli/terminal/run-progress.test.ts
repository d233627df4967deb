import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { progressLine, withProgress } from "../../../src/cli/terminal/run-progress.js";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { readScenario } from "../../../src/scenario/read/read-scenario.js";
import { runScenario } from "../../../src/scenario/run/scenario-runner.js";

beforeAll(() => loadEngine());
afterEach(() => vi.restoreAllMocks());

const { scenario } = readScenario(`
steps:
  - sql: CREATE DATABASE shop; CREATE TABLE shop.orders (id INT)
  - { policy: dr, database: shop, every: 1h }
  - repeat: 2
    steps:
      - { repeat: 3, steps: [sql: INSERT INTO shop.orders VALUES (1)] }
      - advance: 2h
  - note: The end.
`);

/** The wall clock moves this much at each look. */
function linesWith(strideMs) {
  let nowMs = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (nowMs += strideMs));
  const lines = [];
  const listeners = withProgress(scenario, (line) => lines.push(line));
  expect(runScenario(scenario, listeners).failures).toEqual([]);
  return lines;
}

test("a long run tells its step, its rounds, the time and its work, also within one step", () => {
  const lines = linesWith(1000);
  expect(lines[0]).toBe("step 1/4 · 0s of virtual time");
  expect(lines).toContain("step 3/4 · round 2/2 · round 3/3 · 2h of virtual time · write.move orders");
  expect(lines).toContain("step 3/4 · round 2/2 · 3h of virtual time · load.move orders delta_0000004_0000004_0000");
  expect(lines.at(-1)).toBe("step 4/4 · 4h of virtual time");
});

test("a short run shows nothing, and nor does one whose standard error is no terminal", () => {
  expect(linesWith(0.01)).toEqual([]);
  vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY: false });
  expect(progressLine().show).toBeUndefined();
});
