// `hivesim merge`, and the examples that make shards.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { bundleIfStale } from "../../scripts/bundle.js";
import { distinctFindings } from "../../src/cli/reporters/fuzz-json.js";
import { plainTables, SOURCE } from "../sweep/harness.js";
import { BIN, inFolder } from "./harness.js";

beforeAll(bundleIfStale);

const LOSSY = `${plainTables(true)}\nsteps:${SOURCE}
  - { policy: p, database: d }
  - { replicate: p }
  - { sql: INSERT INTO d.t VALUES (1); INSERT INTO d.t VALUES (2) }
  - { replicate: p }`;

const TINY = {
  "a.yaml": "steps: [{ sql-file: a.sql }]",
  "a.sql": "CREATE DATABASE d\nWITH DBPROPERTIES ('repl.source.for'='p');\nREPL DUMP d;\n",
};

async function shardOf(options, files = TINY) {
  return (await inFolder(files).run(`sweep a.yaml --workers 1 --reporter json ${options}`)).stdout;
}

const merged = (files, options = "") => inFolder(files).run(`merge .${options}`);

test("the shards of a sweep merge into the report of the whole sweep", async () => {
  const command = "sweep a.yaml b.yaml --sample 24 --workers 1 --out out --reporter json";
  const sweep = (more = "") =>
    inFolder({ "a.yaml": LOSSY, "b.yaml": "steps: [{ sql: SELECT x }]" }).run(command + more);
  const whole = await sweep();
  expect(JSON.parse(whole.stdout).summary.failed).toBeGreaterThan(1);
  const files = {};
  for (const index of [0, 1, 2]) files[`${index}.json`] = (await sweep(` --shard ${index}/3`)).stdout;
  expect(await merged(files, " --reporter json")).toEqual(whole);
  expect(await merged(files)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/at load\.copy-file.*Replay: .*b\.yaml:1: .*24 cases, .*1 file could not be swept/s),
  });
});

test("reports read the same as PowerShell saves them, and from a checkout with CRLF", async () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const first = await shardOf("--shard 1/2");
  const second = await shardOf("--shard 2/2", { ...TINY, "a.sql": crlf(TINY["a.sql"]) });
  const clean = await merged({ "1.json": first, "2.json": second });
  expect(clean).toMatchObject({ status: 0, stdout: expect.stringContaining("0 failed") });
  const saved = { "1.json": Buffer.from(`\ufeff${crlf(first)}`, "utf16le"), "2.json": `\ufeff${crlf(second)}` };
  expect(await merged(saved)).toEqual(clean);
});

const edited = (edit) => async () => {
  const report = JSON.parse(await shardOf("--shard 2/2"));
  edit(report);
  return JSON.stringify(report);
};

test.each([
  ["missing", undefined, "Shard 2/2 (or 0/2) is missing"],
  ["doubled", () => shardOf("--shard 1/2"), "Shard 1/2 is there more than once: 1.json, 2.json"],
  ["empty", () => "", "2.json: It is empty"],
  ["cut short", async () => (await shardOf("--shard 2/2")).slice(0, -9), "2.json: It is cut short"],
  ["for people", () => shardOf("--shard 2/2 --reporter pretty"), "2.json: It is not JSON"],
  ["unsharded", () => shardOf("--seed 1"), "2.json: It is not the report of a shard"],
  [
    "of another seed",
    () => shardOf("--shard 2/2 --seed 2"),
    "2.json: It is from another campaign than 1.json. It has --seed 2, not 1.",
  ],
  ["of another sample", () => shardOf("--shard 2/2 --sample 1"), "--sample 1, not unset"],
  ["of another count", () => shardOf("--shard 2/3"), "shards 3, not 2"],
  ["of another variable", () => shardOf("--shard 2/2 --var a=b"), "It has --var"],
  [
    "of another SQL file",
    () => shardOf("--shard 2/2", { ...TINY, "a.sql": `${TINY["a.sql"]}SELECT 1` }),
    "It has scenarios",
  ],
  ["of another release", edited(({ shard }) => (shard.campaign.release = "0.2.0")), "It has release 0.2.0, not 0.1.0+"],
  ["interrupted", edited((report) => (report.interrupted = true)), "2.json: Shard 2/2 (or 0/2) was interrupted"],
  ["short of a case", edited(({ scenarios }) => scenarios[0].summary.cases--), "2.json: Its counts are not"],
  ["damaged", edited(({ scenarios }) => (scenarios[0].failures = 0)), "see its field scenarios.0.failures"],
])("a shard that is %s is named, and is no pass", async (_, make, message) => {
  const files = { "1.json": await shardOf("--shard 1/2"), ...(make && { "2.json": await make() }) };
  expect(await merged(files)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("findings are joined as on one machine, although shards shrink other runs", () => {
  const found = (run, identity, shrunkIdentity) => ({ identity, shrunkIdentity, finding: { run, runs: 1 } });
  // One machine shrinks runs 1, 2 and 5, and only counts run 4.
  const shards = [found(1, "a", "x"), found(5, "c", "x"), found(2, "b", "y"), found(4, "a", "y")];
  expect(distinctFindings(shards)).toEqual([
    { run: 1, runs: 3 },
    { run: 2, runs: 1 },
  ]);
});

test("the Kubernetes Job's command, for two indexes, merges into the whole campaign", async () => {
  const { spec } = parse(readFileSync("examples/shards/job.yaml", "utf8"));
  const [{ command, env }] = spec.template.spec.containers;
  const variables = Object.fromEntries(env.map(({ name, value }) => [name, value]));
  expect(Number(variables.SHARDS)).toBe(spec.completions);
  const { cwd, run } = inFolder();
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  symlinkSync(BIN, join(cwd, "node_modules/.bin/hivesim"));
  for (const index of [0, 1]) {
    const pod = { ...variables, PATH: process.env.PATH, RUNS: 3, SHARDS: 2, WORKERS: 1, JOB_COMPLETION_INDEX: index };
    writeFileSync(join(cwd, `${index}.json`), spawnSync(command[0], command.slice(1), { cwd, env: pod }).stdout);
  }
  // The whole campaign has more workers too, which must change nothing.
  const whole = await run(`fuzz --seed ${variables.SEED} --runs 3 --keep-going --workers 2 --reporter json`);
  expect(JSON.parse(whole.stdout)).toMatchObject({ runs: 3, findings: [] });
  expect(await run("merge . --reporter json")).toEqual(whole);
  expect((await run("merge .")).stdout).toMatch(/✓ seed 1 · 3 runs · \d+ steps · 0 findings/);
});
