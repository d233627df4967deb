import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { answer } from "../../src/ui/engine/answer.js";
import { HOSTILE, HOSTILE_SCENARIO, hivesim, launch, openPage, PATIENCE, startUi } from "./ui-browser.js";

const folder = mkdtempSync(join(tmpdir(), "hivesim-ui-"));
let browser: Browser;
let server: { url: string; stop(): void };
let page: Page;
let complaints = [];
let requests = [];
let visits = 0;

beforeAll(async () => {
  [server] = await Promise.all([startUi(), loadEngine()]);
  browser = await launch();
  ({ page, complaints, requests } = await openPage(browser, server.url));
  await page.waitForSelector(".stage");
});

afterEach(() => {
  expect(complaints.splice(0)).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  server?.stop();
  rmSync(folder, { recursive: true });
});

const shared = (text) => `#scenario=${deflateSync(text).toString("base64url")}`;
const shows = (selector) => expect.poll(() => page.locator(selector).first().innerText(), PATIENCE);
const button = (name) => page.getByRole("button", { name, exact: true });
const [SOURCE, REPLICA] = ["source", "replica"].map((name) => `[aria-label="Cluster ${name}"]`);

/** The tests share one page, and so one engine. Each address is a new one, so it starts a new session. */
async function open(hash, ready = '[aria-busy="false"] .stage', url = server.url) {
  await page.goto(`${url}${hash || "#"}&visit=${++visits}`);
  await expect.poll(() => page.evaluate(() => location.hash), PATIENCE).not.toContain("visit=");
  await page.waitForSelector(ready);
  await page.evaluate(() => document.activeElement.blur());
}

async function pressUntil(key, selector, text) {
  for (let presses = 0; !(await page.locator(selector).innerText()).includes(text); presses++) {
    expect(presses, `presses of ${key} until "${text}"`).toBeLessThan(100);
    await page.keyboard.press(key);
  }
}

async function type(cluster, sql) {
  await page.getByLabel(`HiveQL on ${cluster}`).fill(sql);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

test("every lesson gives the same trace and the same pictures in the browser as in Node", async () => {
  await open("");
  const files = readdirSync("scenarios/lessons");
  expect(await page.getByLabel("Lesson").locator("option").count()).toBe(files.length + 1);
  const texts = [...files.map((file) => readFileSync(`scenarios/lessons/${file}`, "utf8")), HOSTILE_SCENARIO];
  const replies = await page.evaluate(async (texts) => {
    const worker = new Worker("worker.js");
    const replies = [];
    for (const text of texts) {
      worker.postMessage({ text });
      replies.push(await new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data))));
    }
    return replies;
  }, texts);
  for (const [index, text] of texts.entries()) {
    expect(JSON.parse(replies[index].json)).toEqual(JSON.parse(answer({ text }).json));
  }
});

test("with keys alone, one sees why a stale transaction blocks a bootstrap, and clears the way", async () => {
  await open("");
  await page.getByLabel("Lesson").focus();
  await page.keyboard.type("4");
  await shows(".story").toContain("A stale transaction");
  await page.keyboard.press("Escape");
  await pressUntil("ArrowRight", SOURCE, "bootstrap waits");
  const [, txnId] = /waits for the older transaction (\d+)/.exec(await page.locator(SOURCE).innerText());
  await shows(SOURCE).toContain(`not read: write id 1 is open (transaction ${txnId})`);

  await page.keyboard.press("1");
  await page.keyboard.type(`ABORT TRANSACTIONS ${txnId}\n`);
  await shows(SOURCE).toContain("not read: write id 1 aborted");
  await page.keyboard.press("Escape");
  await page.keyboard.press("a");
  await shows(".time").toBe("10m");
  await shows(".log").toContain("loaded up to here");

  await page.keyboard.press("U");
  await shows(".time").toBe("0s");
  await page.keyboard.press("ArrowLeft");
  await shows(SOURCE).toContain(`txn ${txnId} open`);
});

test("play stops at a question, and keeps back its answer", async () => {
  await open(shared("steps: [{ sql: SHOW DATABASES }, { ask: How much?, sql: SELECT 6 * 7 }]"));
  await button("Play").click();
  await shows(".story").toContain("Make your guess");
  await button("Play").waitFor();
  expect(await page.locator(".story").innerText()).not.toContain("42");
  await button("Next step").click();
  await shows(".story").toContain("42");
});

test("a crash in the middle of a load downloads as a scenario with the same run, and travels in a link", async () => {
  await open("#lesson=blank");
  await page.keyboard.press("End");
  await type("source", "INSERT INTO sales.orders VALUES (2, 'jam')");
  await shows(REPLICA).toContain("lacks 1 row");
  await button("Advance").click();
  await shows(REPLICA).toContain("same tables, no lag");
  await pressUntil("Shift+ArrowLeft", "[role=status]", "load.commit-txn");
  await shows(".log").toContain("being replayed");
  await button("Crash here").click();
  await shows("[role=status]").toContain("crashed at load.commit-txn");
  await shows(REPLICA).toContain("not read: write id 2 is open");

  const [download] = await Promise.all([page.waitForEvent("download"), button("Download").click()]);
  const file = join(folder, download.suggestedFilename());
  await download.saveAs(file);
  const [{ status, trace }] = JSON.parse(hivesim("run", file, "--trace", "--reporter", "json")).scenarios;
  expect(status).toBe("passed");
  expect(trace.filter(({ type }) => type === "fault")).toMatchObject([
    { atMs: 600_000, cluster: "replica", text: "a crash is injected at load.commit-txn" },
  ]);

  await button("Share").click();
  await shows(".notice").toContain("holds the whole scenario");
  const link = page.url();
  await open("#lesson=blank");
  await open(new URL(link).hash);
  await shows("[role=status]").toContain("crashed at load.commit-txn");
  await button("Scenario").click();
  await shows(".cm-content").toContain("fault: load.commit-txn");
});

test("a reload and Back return to the same moment, with Undo, the theme and what stood in a prompt", async () => {
  await open("#lesson=05-crash-mid-load");
  await pressUntil("Shift+ArrowRight", "[role=status]", "dump.table");
  await page.keyboard.type("ct");
  await shows("[role=status]").toContain("crashed at dump.table");
  await page.keyboard.type("1SELECT");
  const isRestored = async () => {
    await shows("[role=status]").toContain("crashed at dump.table");
    expect(await page.getByLabel("HiveQL on source").inputValue()).toBe("SELECT");
  };
  await page.reload();
  await isRestored();
  expect(await page.locator("html").getAttribute("style")).toContain("dark");
  await page.getByLabel("Lesson").selectOption("blank");
  await shows(".story").toContain("My scenario");
  await page.goBack();
  await isRestored();
  await button("Undo").click();
  await shows("[role=status]").toContain("reaches dump.table");
});

test("one can type after stepping, in the prompt and over the whole scenario", async () => {
  await open("#lesson=01-deltas-and-snapshots");
  await page.keyboard.press("End");
  await page.getByLabel("Lesson").selectOption("blank");
  await shows(".story").toContain("My scenario");
  await page.keyboard.press("End");
  await page.keyboard.type("1USE sales\nSELECT upper(item) FROM orders\n");
  await shows(".step.current").toContain("TEA");

  await button("Scenario").click();
  const editor = page.getByRole("textbox", { name: "Scenario" });
  for (const key of ["Control+z", "Control+z", "Control+z"]) await editor.press(key);
  await shows(".cm-content").toContain("name: My scenario");
  for (const key of ["Control+a", "Delete"]) await editor.press(key);
  await page.keyboard.type("steps:\n- sql: |\nSELECT 1;\nSELEC 2");
  await shows(".problems").toMatch(/Line 4.*SELEC/);
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("T 2");
  await shows(".run-status").toContain("passed");
});

test("of three clusters, the two on show stay in place once one has typed at them", async () => {
  const steps = [
    { sql: "CREATE DATABASE d; CREATE TABLE d.t (id INT)" },
    { policy: "first", database: "d" },
    { replicate: "first" },
    { policy: "second", database: "d", from: "b", to: "c" },
    { replicate: "second" },
  ];
  await open(`${shared(JSON.stringify({ clusters: { a: {}, b: {}, c: {} }, steps }))}&step=5`);
  await page.getByLabel("HiveQL on b").fill("CREATE DATABASE other");
  const sides = () => page.locator(".cluster select").evaluateAll((lists) => lists.map(({ value }) => value));
  const before = await sides();
  await page.keyboard.press("Enter");
  await shows(".step.current").toContain("other");
  await page.getByRole("slider").press("Home");
  expect([before, await sides()]).toEqual([
    ["b", "c"],
    ["b", "c"],
  ]);
});

test("another version shows where the runs part, and pasted tables are checked without a request", async () => {
  await open("#lesson=blank");
  requests.length = 0;
  await page.getByLabel("Version").selectOption("hdp-2.6.5");
  await shows(".changes").toContain("On hdp-2.6.5 the run parts from hdp-3.1");
  await shows(".current .parting").toMatch(/sales.orders on source\s+hdp-3.1\s+full-acid.*\s+hdp-2.6.5\s+managed/);

  await button("Check your tables").click();
  await page.getByLabel("Table definitions").fill("CREATE EXTERNAL TABLE `web.clicks`(\n  `id` int)");
  await expect
    .poll(() => page.frameLocator("iframe").locator("main").innerText(), PATIENCE)
    .toMatch(/Not replicated.*web.clicks/s);
  const colourOf = (root) => root.locator("body").evaluate((body) => getComputedStyle(body).color);
  for (let switches = 0; switches < 2; switches++) {
    await button("Light or dark").click();
    expect(await colourOf(page.frameLocator("iframe"))).toBe(await colourOf(page));
  }
  const files = new Set(["worker.js", "sqlite.wasm"].map((name) => server.url + name));
  expect(requests.filter((url) => !files.has(url))).toEqual([]);
  expect(page.url()).toBe(`${server.url}#lesson=blank&hive=hdp-2.6.5`);
});

test("an invariant turns red when it breaks, and green again on going back", async () => {
  await open("#lesson=07-streaming-batches");
  await pressUntil("ArrowRight", ".invariants ul", "✕");
  await shows(".story").toContain("is violated");
  await page.keyboard.press("ArrowLeft");
  await shows(".invariants ul").not.toContain("✕");
});

test("the editor shows a mistake in its place, and runs the scenario once it is mended", async () => {
  await open("#lesson=blank");
  await button("Scenario").click();
  await page.getByRole("textbox", { name: "Scenario" }).fill("steps:\n  - sql: SELECT 1\n  - advanse: 1h\n");
  await shows(".problems").toMatch(/Line 3.*advance/);
  await shows(".cm-lintRange-error").toContain("advanse");
  await page.getByRole("textbox", { name: "Scenario" }).fill("steps:\n  - advance: 1h\n");
  await page.waitForSelector("main:not(.stale)");
  await button("Next step").click();
  await shows(".time").toBe("1h");
  await type("source", "SELEC 1");
  await shows(".notice").toContain("SELEC");
});

test("an edit at the start of a repeat stays there, and a download keeps its name's letters", async () => {
  const steps = "steps: [{ repeat: 2, steps: [{ advance: 1h }] }]";
  await open(shared(steps));
  await page.keyboard.press(".");
  await button("Scenario").click();
  await page.getByRole("textbox", { name: "Scenario" }).fill(`name: Café, 東京\n${steps}`);
  await shows('[aria-label="Lesson"]').toContain("Café");
  await shows("[role=status]").toContain("Before step 1 of 3");
  const [download] = await Promise.all([page.waitForEvent("download"), button("Download").click()]);
  expect(download.suggestedFilename()).toBe("café-東京.yaml");
});

test("markup and terminal escapes show as text", async () => {
  await open(shared(HOSTILE_SCENARIO));
  await page.keyboard.press("End");
  await shows(SOURCE).toContain(HOSTILE);
  await shows(SOURCE).toContain("\\u001b[2J\\u202e");
  await shows(".story").toContain(`\\u001b[31m${HOSTILE}`);
  expect(await page.locator("img[src=x]").count()).toBe(0);
});

test("values that differ and would look alike are told apart, on both sides", async () => {
  const steps = [
    { sql: "CREATE DATABASE d; CREATE TABLE d.t (v STRING)" },
    { sql: "INSERT INTO d.t VALUES ('caf\u00e9'), ('tea'), ('a\\nb'), ('東京')" },
    { policy: "dr", database: "d" },
    { replicate: "dr" },
    { sql: "INSERT OVERWRITE TABLE d.t VALUES ('cafe\u0301'), ('tea '), ('a\\r\\nb'), ('東京')" },
    { sql: "SELECT 'cafe\u0301'", rows: ["caf\u00e9"] },
  ];
  await open(shared(JSON.stringify({ steps })));
  await page.keyboard.press("End");
  const cells = (place) => expect.poll(() => page.locator(`${place} td:first-child`).allTextContents());
  await cells(".failure").toEqual(["cafe\\u0301", "caf\\u00e9"]);
  await cells(SOURCE).toEqual(["cafe\\u0301", '"tea "', "a\\r\\nb", "東京"]);
  await cells(`${REPLICA} tr:not(.missing)`).toEqual(["caf\\u00e9", "tea", "a\\nb", "東京"]);
});

test("a runaway scenario is stopped, keeps its text, and the playground goes on", async () => {
  const steps = "[{ sql: CREATE TABLE t (id INT) }, { repeat: 100000, steps: [{ sql: INSERT INTO t VALUES (1) }] }]";
  await open(shared(`steps: ${steps}`), ".busy");
  await button("Stop").click();
  await shows("main").toContain("has not run");
  await page.reload();
  await shows(".cm-content").toContain("repeat: 100000");
  await button("Run").waitFor();
  await page.getByLabel("Lesson").selectOption("blank");
  await shows(".story").toContain("My scenario");
});

test("a link that is too large or damaged is refused", async () => {
  await open(shared(`# ${"a".repeat(50_000_000)}`));
  await shows(".notice").toContain("at most 1 MB");
  await open(shared("steps: [{ advance: 1h }]").slice(0, -6));
  await shows(".notice").toContain("damaged");
});

test("the static site works from a folder of any server, also after a download has failed", async () => {
  hivesim("ui", "--out", join(folder, "site"));
  const types = { html: "text/html", css: "text/css", js: "text/javascript", wasm: "application/wasm" };
  let isDown = true;
  const host = createServer(({ url }, response) => {
    if (isDown && url.endsWith(".wasm")) return void response.writeHead(503).end();
    response.writeHead(200, { "Content-Type": types[url.split(".").at(-1)] }).end(readFileSync(join(folder, url)));
  });
  await new Promise((resolve) => host.listen(0, "127.0.0.1", resolve));
  try {
    await open("#lesson=blank", ".notice", `http://127.0.0.1:${host.address().port}/site/index.html`);
    await shows(".notice").toContain("did not load");
    expect(complaints.splice(0).filter((text) => !/wasm|WebAssembly|503|ArrayBuffer/.test(text))).toEqual([]);
    isDown = false;
    await button("Run").click();
    await page.waitForSelector(".stage");
    await page.keyboard.press("End");
    await shows(REPLICA).toContain("same tables, no lag");
    await page.goto(pathToFileURL(join(folder, "site/index.html")).href);
    await shows(".notice").toContain("Serve this folder over HTTP");
  } finally {
    host.close().closeAllConnections();
  }
});

test("the server gives only its own files, to its own names", async () => {
  const { hostname, port } = new URL(server.url);
  const statusOf = (options) =>
    new Promise((resolve) =>
      request({ hostname, port, ...options }, (reply) => resolve(reply.resume().statusCode)).end(),
    );
  expect(hostname).toBe("127.0.0.1");
  expect(await statusOf({ path: "/?x=1", headers: { host: `localhost:${port}` } })).toBe(200);
  expect(await statusOf({ headers: { host: `localhost.example:${port}` } })).toBe(403);
  expect(await statusOf({ path: "/../main.js" })).toBe(404);
  expect(await statusOf({ method: "POST" })).toBe(405);
  expect(() => hivesim("ui", "--port", port)).toThrow(/is taken/);
});
