import { inflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { inFolder } from "./harness.js";

const OLD = ["--hive", "hdp-2.6.5"];
const versionsIn = (text, options) => readScenario(text, options).scenario.clusters.map(({ version }) => version);

test("it reaches the default pair, and only those clusters that name no version", () => {
  const options = { hive: "hdp-2.6.5" };
  expect(versionsIn("steps: []", options)).toEqual(["hdp-2.6.5", "hdp-2.6.5"]);
  const text = "clusters: { a: , b: { version: hdp-3.1 }, c: { conf: {} } }\nsteps: []";
  expect(versionsIn(text, options)).toEqual(["hdp-2.6.5", "hdp-3.1", "hdp-2.6.5"]);
});

test.each([["run", "a.yaml"], ["sweep", "a.yaml"], ["serve"], ["shell"]])("%s lists the versions", async (...args) => {
  const { status, stderr } = await inFolder().run([...args, "--hive", "4"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("hdp-3.1, hdp-3.1.5, hdp-2.6.5")]);
});

test("it is refused with --live", async () => {
  const { status, stderr } = await inFolder().run(["run", "a.yaml", ...OLD, "--live", "source="]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("--hive chooses what the emulator runs")]);
});

test("an upgrade starts from it, the report names it, and the timeline's scenario runs on it", async () => {
  const { run, read } = inFolder({ "a.yaml": "steps: [{ upgrade: source, to: hdp-2.6.5 }]" });
  expect((await run(["run", "a.yaml"])).stdout).toContain("Cannot downgrade");
  const { status, stdout } = await run(["run", "a.yaml", ...OLD, "--reporter", "json", "--html", "a.html"]);
  expect([status, JSON.parse(stdout).scenarios[0].clusters[1].version]).toEqual([0, "hdp-2.6.5"]);
  const packed = /id="scenario">([^<]*)/.exec(read("a.html"))[1];
  expect(versionsIn(String(inflateSync(Buffer.from(packed, "base64url"))))).toEqual(["hdp-2.6.5", "hdp-2.6.5"]);
}, 60_000);

test("--update writes the rows of that version, and not the version", async () => {
  const text = (rows) => `steps:\n  - sql: SET hive.metastore.warehouse.dir\n    rows: ${rows}\n`;
  const { run, read } = inFolder({ "a.yaml": text("[]") });
  expect((await run(["run", "a.yaml", "--update", ...OLD])).stdout).toContain("Updated the rows of 1 step");
  expect(read("a.yaml")).toContain("/apps/hive/warehouse");
  expect(read("a.yaml")).not.toContain("hdp-");
});

test.each([[[]], [["start.yaml"]]])("the shell saves it, after %j", async (start) => {
  const { run, read } = inFolder({ "start.yaml": "steps: []" });
  expect((await run(["shell", ...start, ...OLD], "SELECT 1;\n!save a")).status).toBe(0);
  expect(versionsIn(read("a.yaml"))).toEqual(["hdp-2.6.5", "hdp-2.6.5"]);
});
