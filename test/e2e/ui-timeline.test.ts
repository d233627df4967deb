import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { HOSTILE, HOSTILE_SCENARIO, hivesim, launch, openPage, PATIENCE } from "./ui-browser.js";

const folder = mkdtempSync(join(tmpdir(), "hivesim-timeline-"));
const [scenario, html] = [join(folder, "scenario.yaml"), join(folder, "timeline.html")];
let browser: Browser;
let opened: Awaited<ReturnType<typeof openPage>> | undefined;

beforeAll(async () => {
  browser = await launch();
});

afterEach(async () => {
  if (!opened) return;
  const { page, complaints, requests } = opened;
  opened = undefined;
  await page.close();
  expect(complaints).toEqual([]);
  expect(requests).toEqual([pathToFileURL(html).href]);
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

const shows = (selector) => expect.poll(() => opened.page.locator(selector).first().innerText(), PATIENCE);

function draw(text, ...options) {
  writeFileSync(scenario, text);
  hivesim("run", scenario, "--html", html, ...options);
}

async function open() {
  opened = await openPage(browser, pathToFileURL(html).href);
  await opened.page.waitForSelector(".stage");
  return opened.page;
}

test("it opens offline at the first violation, and shows both sides at any moment that is picked", async () => {
  draw(readFileSync("scenarios/lessons/07-streaming-batches.yaml", "utf8"));
  const page = await open();
  await shows("[role=status]").toContain("is violated");
  await shows('[aria-label="Cluster source"]').toContain("not on replica");
  await shows('[aria-label="Cluster replica"]').toMatch(/REPL STATUS \d+[\s\S]*lacks/);
  for (const shape of [".bar.committed", ".bar.aborted", ".arrow", ".violation"]) {
    expect(await page.locator(`.plot ${shape}`).count(), shape).toBeGreaterThan(0);
  }
  await page.getByRole("slider").click({ position: { x: 2, y: 30 } });
  await shows('[aria-label="Cluster source"]').toContain("No databases yet");
});

test("a scenario that fails is drawn too, the same every time, and its text stays text", async () => {
  const failing = JSON.parse(HOSTILE_SCENARIO);
  failing.steps.push({ sql: "SELECT 1", rows: [HOSTILE] });
  const pages = [1, 2].map(() => {
    expect(() => draw(JSON.stringify(failing))).toThrow(expect.objectContaining({ status: 1 }));
    return readFileSync(html, "utf8");
  });
  expect(pages[0] === pages[1]).toBe(true);
  const page = await open();
  expect(await page.title()).toBe(`</title>${HOSTILE} - hivesim`);
  await shows(".failure").toContain(HOSTILE);
  await shows('[aria-label="Cluster source"]').toContain("\\u001b[2J\\u202e");
  await page.getByRole("button", { name: "Scenario", exact: true }).click();
  await shows(".listing").toContain(HOSTILE);
  expect(await page.locator("img").count()).toBe(0);
});

test("it shows an outage and the policy that died of it, and its download fails as the page does", async () => {
  const text = `vars: { outage: 1h }
steps:
  - sql: CREATE DATABASE dw; CREATE TABLE dw.t (id INT)
  - { policy: dr, database: dw }
  - replicate: dr
  - stop: replica
  - sql: INSERT INTO dw.t VALUES (1)
  - advance: \${outage}
  - start: replica
  - replicate: dr
`;
  expect(() => draw(text, "--var", "outage=30h")).toThrow(expect.objectContaining({ status: 1 }));
  const page = await open();
  expect(await page.locator(".trouble title").allTextContents()).toEqual([
    "stopped for 1d6h",
    expect.stringMatching(/^policy dr needs an admin/),
  ]);
  expect(await page.locator(".plot .job.failed").count()).toBe(1);
  await shows(".ending").toContain("A failover now would lose");
  await page.getByRole("button", { name: /fails at line/ }).click();
  await shows(".listing .present").toContain("replicate: dr");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);
  await download.saveAs(scenario);
  expect(() => hivesim("run", scenario)).toThrow(expect.objectContaining({ status: 1 }));
});

test("with 5,000 events the file stays small, and what is drawn is bounded by the screen", async () => {
  draw(`
steps:
  - sql: CREATE DATABASE d
  - { policy: dr, database: d }
  - repeat: 25
    steps:
      - sql: DROP TABLE IF EXISTS d.t; CREATE TABLE d.t (id INT)
      - { repeat: 50, steps: [{ sql: "INSERT INTO d.t VALUES (\${i})" }] }
      - advance: 1m
  - replicate: dr
`);
  expect(statSync(html).size).toBeLessThan(1_000_000);
  const page = await open();
  expect(Number(await page.locator(".log .id").last().innerText())).toBeGreaterThan(5000);
  await page.getByRole("slider").click({ position: { x: 600, y: 30 } });
  await shows(".time").toMatch(/^1\dm$/);
  expect(await page.locator("*").count()).toBeLessThan(3000);
  for (let zooms = 0; zooms < 8; zooms++) await page.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(() => page.locator(".bar text").allTextContents()).toContainEqual(expect.stringMatching(/INSERT/));
});

test("it draws one scenario, and never over it", () => {
  expect(() => hivesim("run", "scenarios/lessons", "--html", html)).toThrow(/draws one scenario/);
  writeFileSync(scenario, "steps: [{ advance: 1h }]");
  expect(() => hivesim("run", scenario, "--html", scenario)).toThrow(/it is the scenario/);
  expect(readFileSync(scenario, "utf8")).toBe("steps: [{ advance: 1h }]");
  expect(() => hivesim("run", scenario, "--html", join(folder, "no/such.html"))).toThrow(/was not written/);
});
