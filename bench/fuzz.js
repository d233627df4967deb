// The fuzzer's speed on one core and on two. Bare loops show what the libraries, and the machine's cores, allow.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { node, table } from "./measure.js";

async function bareStepsPerSecond(loops) {
  const running = Array.from({ length: loops }, () => promisify(execFile)(process.execPath, ["bench/bare-loop.js"]));
  return (await Promise.all(running)).reduce((sum, { stdout }) => sum + Number(stdout), 0);
}

function fuzzStepsPerSecond(workers, seconds) {
  const flags = `--seed 1 --time ${seconds}s --workers ${workers} --reporter json`;
  return JSON.parse(node(".", "bin/hivesim.js", "fuzz", ...flags.split(" "))).steps / seconds;
}

/** The machine drifts, so the baseline is the mean of a measurement before the fuzzer's and one after it. */
async function measure(cores, seconds) {
  const before = await bareStepsPerSecond(cores);
  const fuzz = fuzzStepsPerSecond(cores, seconds);
  return { fuzz, bare: (before + (await bareStepsPerSecond(cores))) / 2 };
}

export async function fuzzTable(seconds = 60) {
  const [one, two] = [await measure(1, seconds), await measure(2, seconds)];
  const whole = (rate) => Math.round(rate).toLocaleString("en-US");
  const row = (name, rate, baseline, baseRate) => [
    name,
    whole(rate),
    `${baseline}: ${whole(baseRate)}`,
    (rate / baseRate).toFixed(2),
  ];
  return table(
    ["Case", "Steps a second", "Baseline", "Ratio"],
    [
      row(`One worker, ${seconds} s`, one.fuzz, "a bare loop", one.bare),
      row(`Two workers, ${seconds} s`, two.fuzz, "one worker", one.fuzz),
      row("Two bare loops", two.bare, "one bare loop", one.bare),
    ],
  );
}
