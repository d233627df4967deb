// Keeps what Hive answered to each script, so that a seed can be run again after a fix without waiting for Hive.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Scenario } from "../../src/scenario/read/read-scenario.js";
import { question, type Recording } from "../cases.js";
import type { Pair } from "../hive/pair.js";
import { record } from "../record.js";

export async function answersOf(pair: Pair, scenario: Scenario, folder: string): Promise<Recording> {
  const steps = JSON.stringify(scenario.steps.map(question));
  const file = join(folder, `${pair.release}-${createHash("sha256").update(steps).digest("hex").slice(0, 16)}.json`);
  if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  const { recording } = await record(pair, scenario);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, JSON.stringify(recording));
  return recording;
}
