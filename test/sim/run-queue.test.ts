import fc from "fast-check";
import { expect, test } from "vitest";
import { sleep } from "../../src/sim/operation.js";
import { Simulation, START_MS } from "../../src/sim/simulation.js";

test("sleepers run in the order of their times, and at one time the oldest first", () => {
  const naps = fc.array(fc.nat(3), { maxLength: 5 });
  const property = fc.property(fc.array(naps, { minLength: 5, maxLength: 12 }), fc.nat(4), (sleepers, victim) => {
    const sim = new Simulation();
    const [woken, expected] = [[], []];
    const processes = sleepers.map((durations, index) => {
      let atMs = 0;
      for (const durationMs of durations) {
        atMs += durationMs;
        if (index !== victim || atMs <= 2) expected.push([atMs, index]);
      }
      function* run() {
        for (const durationMs of durations) {
          yield sleep(durationMs, "a nap");
          woken.push([sim.nowMs - START_MS, index]);
        }
      }
      return sim.spawn(run(), { name: "sleeper" });
    });
    sim.advance(2);
    sim.kill(processes[victim], "killed");
    sim.advance(20);
    expect(woken).toEqual(expected.sort((a, b) => a[0] - b[0] || a[1] - b[1]));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
