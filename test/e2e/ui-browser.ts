import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const BIN = "bin/hivesim.js";
const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"];

/** How long a test waits for the page, on a busy machine too. */
export const PATIENCE = { timeout: 100_000 };

export const HOSTILE = "</script><img src=x onerror=alert(1)>";

/** It puts markup, a terminal escape and a change of direction wherever a user's text can go. */
export const HOSTILE_SCENARIO = JSON.stringify({
  name: `</title>${HOSTILE}`,
  about: `<!-- ${HOSTILE}`,
  steps: [
    { sql: "CREATE TABLE t (v STRING) PARTITIONED BY (p STRING)", note: `\u001b[31m${HOSTILE}` },
    { sql: `SELECT * FROM \`${HOSTILE}\``, error: true, ask: HOSTILE },
    { sql: `INSERT INTO t PARTITION (p = '<b>') VALUES ('${HOSTILE}'), ('\u001b[2J\u202e'); SELECT * FROM t` },
  ],
});

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("No Chromium is on PATH. Install it, or set CHROMIUM to its path.");
  // In another locale, it may not give a download a name that is not ASCII.
  const env = { ...process.env, LC_ALL: "C.UTF-8" };
  return chromium.launch({ executablePath, env, args: ["--disable-gpu", "--disable-quic"] });
}

/** `complaints` collects whatever the page logs, throws or pops up. */
export async function openPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(PATIENCE.timeout);
  const complaints = [];
  const requests = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("dialog", (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  return { page, complaints, requests };
}

export function hivesim(...args) {
  return execFileSync(process.execPath, [BIN, ...args], { encoding: "utf8", stdio: "pipe" });
}

export function startUi() {
  const child = spawn(process.execPath, [BIN, "ui", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  return new Promise((resolve, reject) => {
    child.on("exit", (status) => reject(new Error(`hivesim ui ended with ${status}`)));
    child.stdout.once("data", (data) => resolve({ url: /http\S+/.exec(data)[0], stop: () => child.kill() }));
  });
}
