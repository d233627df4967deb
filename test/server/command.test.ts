// hivesim serve, as a user runs it.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BIN, openSession, SALES, scratchFolder, spawnServer } from "./harness.js";

const hivesim = (cwd, ...args) =>
  spawnSync(process.execPath, [BIN, ...args], { cwd, encoding: "utf8", timeout: 50_000 });

test("it listens on the loopback, warns, and ends well with a recording that replays", async () => {
  const cwd = scratchFolder({ "setup.yaml": "steps: [{ sql-file: t.sql }]", "t.sql": "CREATE TABLE t (id INT)" });
  mkdirSync(join(cwd, "out"));
  const { addresses, stop } = await spawnServer(cwd, ["setup.yaml", "--record", "out/run.yaml"]);
  const { port } = addresses.clusters.source;
  expect(addresses).toEqual({
    clusters: {
      source: { host: "127.0.0.1", port, jdbc: `jdbc:hive2://127.0.0.1:${port}/default` },
      replica: expect.objectContaining({ host: "127.0.0.1" }),
    },
    control: expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/$/),
  });
  await (await openSession(port)).query("INSERT INTO t VALUES (1)");
  expect(await stop()).toEqual({
    status: 0,
    stderr: expect.stringMatching(/^hivesim: no password is checked.*\nhivesim: .*nothing was compared.*\n$/),
  });
  const replay = hivesim(cwd, "run", "--trace", "out/run.yaml");
  expect(replay).toMatchObject({ status: 0, stdout: expect.stringContaining("INSERT INTO t VALUES (1)") });
});

test("on shutdown it says what was checked, and what a failover would lose", async () => {
  const { addresses, stop } = await spawnServer(scratchFolder({ "setup.yaml": SALES }), ["setup.yaml"]);
  const [source, replica] = await Promise.all(Object.values(addresses.clusters).map(({ port }) => openSession(port)));
  const [[dump]] = await source.query("REPL DUMP sales");
  await replica.query(`REPL LOAD sales FROM '${dump}'`);
  await source.query("INSERT INTO sales.orders VALUES (2, 'jam')");
  const { status, stderr } = await stop();
  expect(status).toBe(0);
  expect(stderr).toMatch(/^hivesim: \d+ checks held.*\nhivesim: A failover now would lose .* orders lacks 1 row/m);
});

test("a client that breaks an invariant makes the status 1, and the replay's too", async () => {
  const cwd = scratchFolder({ "setup.yaml": SALES });
  const { addresses, stop } = await spawnServer(cwd, ["setup.yaml", "--record", "run.yaml"]);
  const [source, replica] = await Promise.all(Object.values(addresses.clusters).map(({ port }) => openSession(port)));
  const [[dump]] = await source.query("REPL DUMP sales");
  await replica.query(`REPL LOAD sales FROM '${dump}'`);
  await replica.query("INSERT INTO sales.orders VALUES (9, 'only here')");
  const violated = expect.stringContaining("committed-only is violated");
  expect(await stop()).toEqual({ status: 1, stderr: violated });
  expect(hivesim(cwd, "run", "run.yaml")).toMatchObject({ status: 1, stdout: violated });
});

test.each([
  [["gone.yaml"], 2, "There is no such file"],
  [["failing.yaml"], 1, "failing.yaml:1:"],
  [["--record", "gone/run.yaml"], 2, "cannot record"],
  [["failing.yaml", "--record", "./failing.yaml"], 2, "it is the set-up scenario"],
  [["--host", ""], 2, "Expected an IP address"],
])("serve %j serves nothing", (args, status, text) => {
  const cwd = scratchFolder({ "failing.yaml": "steps: [{ sql: SELECT 1, rows: [2] }]" });
  const ended = hivesim(cwd, "serve", "--port", "0", ...args);
  expect(ended).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(text) });
});

test("a set-up that comes through a pipe is read once, and its failure is shown", () => {
  const script = `"$0" "$1" serve --port 0 <(echo 'steps: [{ sql: SELECT 1, rows: [2] }]')`;
  const ended = spawnSync("bash", ["-c", script, process.execPath, BIN], { encoding: "utf8", timeout: 50_000 });
  expect(ended).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("The rows differ") });
});

test("a port that is taken is a usage error", async () => {
  const squatter = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void squatter.close());
  await once(squatter, "listening");
  const ended = hivesim(".", "serve", "--port", String(squatter.address().port));
  expect(ended).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("cannot listen") });
});
