// The fuzzer's speed on one core and on two. Bare loops show what the libraries, and the machine's cores, allow.
// The machine drifts, so all take turns: a campaign is stopped (SIGSTOP) while another has the cores.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { table } from "./measure.js";

const TURN_SECONDS = 5;
const TURNS_BETWEEN_BARE_LOOPS = 6;

const run = (...args) => promisify(execFile)(process.execPath, args);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function bareStepsPerSecond(loops) {
  const ended = await Promise.all(Array.from({ length: loops }, () => run("bench/bare-loop.js")));
  return ended.reduce((sum, { stdout }) => sum + Number(stdout), 0);
}

class Campaign {
  seconds = 0;

  constructor(workers) {
    this.ended = run("bin/hivesim.js", ..."fuzz --seed 1 --time 1d --reporter json --workers".split(" "), workers);
    this.ended.child.kill("SIGSTOP");
    process.once("exit", () => this.ended.child.kill("SIGKILL"));
  }

  async clocked(work) {
    const start = performance.now();
    this.ended.child.kill("SIGCONT");
    const result = await work();
    this.ended.child.kill("SIGSTOP");
    this.seconds += (performance.now() - start) / 1000;
    return result;
  }

  async stepsPerSecond() {
    this.ended.child.kill("SIGINT");
    const { stdout } = await this.clocked(() => this.ended);
    return JSON.parse(stdout).steps / this.seconds;
  }
}

async function measure(seconds) {
  const campaigns = [new Campaign(1), new Campaign(2)];
  const [oneLoop, twoLoops] = [[], []];
  for (let turn = 0; ; turn++) {
    const isOver = turn * TURN_SECONDS >= seconds;
    if (isOver || turn % TURNS_BETWEEN_BARE_LOOPS === 0) {
      oneLoop.push(await bareStepsPerSecond(1));
      twoLoops.push(await bareStepsPerSecond(2));
    }
    if (isOver) break;
    for (const campaign of campaigns) await campaign.clocked(() => sleep(TURN_SECONDS * 1000));
  }
  const [one, two] = [await campaigns[0].stepsPerSecond(), await campaigns[1].stepsPerSecond()];
  const whole = (rate) => Math.round(rate).toLocaleString("en-US");
  const row = (name, rate, baseline, baseRate) => [
    `${seconds} s`,
    name,
    whole(rate),
    `${baseline}: ${whole(baseRate)}`,
    (rate / baseRate).toFixed(2),
  ];
  return [
    row("One worker", one, "a bare loop", mean(oneLoop)),
    row("Two workers", two, "one worker", one),
    row("Two bare loops", mean(twoLoops), "a bare loop", mean(oneLoop)),
  ];
}

/** In its first minute a campaign still waits for V8's compiler. */
export async function fuzzTable(lengths = [60, 300]) {
  const rows = [];
  for (const seconds of lengths) rows.push(...(await measure(seconds)));
  return table(["Campaign", "Case", "Steps a second", "Baseline", "Ratio"], rows);
}
