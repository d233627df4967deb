// The report of `hivesim fuzz` for people.
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { prettyFuzzReport, totalsLine } from "../../src/cli/reporters/fuzz.js";

const QUIET = { seed: 1, runs: 2, steps: 600, findings: [], exercised: { steps: { sql: 600 } }, never: {} };
const FINDING = {
  run: 2,
  runs: 1,
  kind: "progress",
  message: "It is stuck.",
  steps: 1,
  replays: true,
  scenario: "a: b",
};

const textOf = (...findings) => stripVTControlCharacters(prettyFuzzReport({ ...QUIET, findings }));

test("the findings come after the coverage and all scenarios", () => {
  expect(textOf(FINDING, { ...FINDING, run: 3 })).toMatch(
    /^steps .*scenario of run 2:\n {2}a: b\n.*of run 3:\n {2}a: b\n\n✗ progress run 2.*✗ progress run 3.*2 findings\n$/s,
  );
});

test("a finding that was saved gives a command that a shell takes, and not its scenario", () => {
  const text = textOf({ ...FINDING, file: "my findings/a.yaml" });
  expect(text).toContain("Replay: hivesim run --trace 'my findings/a.yaml'\n");
  expect(text).not.toContain("a: b");
});

test("a rate is given only where running steps took most of the time", () => {
  expect(totalsLine(QUIET, 6000)).toBe("seed 1 · 2 runs · 600 steps · 6 s · 100 steps/s · 0 findings");
  expect(totalsLine(QUIET, 300)).toBe("seed 1 · 2 runs · 600 steps · 1 s · 0 findings");
  expect(totalsLine({ ...QUIET, findings: [FINDING] }, 6000)).toBe("seed 1 · 2 runs · 600 steps · 6 s · 1 finding");
});
