// What has been released, and so must keep working. Add to these lists, and never take from them.
import { expect, onTestFinished, test, vi } from "vitest";
import { main } from "../src/cli/main.js";
import * as library from "../src/index.js";
import { read } from "./manual/pages.js";

const VALUES = ["StepFailure", "createClusters", "fuzz", "run", "scenarioTests", "sweep"];
const TYPES = ["Clusters", "Report", "Row", "Setup", "Step", "Summary", "Violation"];
const MEMBERS = ["close", "finish", "sql", "step", "summary", "violations"];

const OPTIONS = {
  run: "trace reporter var update html",
  sweep: "out sample seed reporter var",
  fuzz: "seed runs time steps workers shard hive quirk break-rules keep-going out reporter",
  demo: "help",
  shell: "help",
  ui: "port out",
  serve: "port host allow-host record var",
  list: "help",
};

test("the package root exports what the manual names, and no more", async () => {
  const hive = await library.createClusters();
  hive.close();
  expect(Object.keys(library).sort()).toEqual(VALUES);
  expect(/export type \{(.*?)\}/s.exec(read("src/index.ts"))[1].match(/\w+/g)).toEqual(TYPES);
  expect(Object.keys(hive).sort()).toEqual(MEMBERS);
  const manual = read("docs/library.md");
  expect([...VALUES, ...TYPES, ...MEMBERS].filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});

test.each(Object.entries(OPTIONS))("hivesim %s keeps its options", async (command, options) => {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const listen = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "on").mockReturnThis());
  onTestFinished(() => {
    for (const spy of [write, ...listen]) spy.mockRestore();
  });
  expect(await main([command, "--help"])).toBe(0);
  const offered = write.mock.calls.join("").match(/(?<=^ {2}(-\w, )?--)[\w-]+/gm);
  expect(offered).toEqual(expect.arrayContaining(options.split(" ")));
});
