import { join } from "node:path";
import type { VersionName } from "../../emulator/versions/versions.js";
import type { Explanation } from "../../explain/describe.js";
import { Explainer } from "../../explain/explain.js";
import { loadEngine } from "../../host/load-engine.js";
import { SCENARIO_LIMITS } from "../../scenario/format/limits.js";
import { writeScenario } from "../../scenario/write/write-scenario.js";
import { bundledCauses } from "../disk/bundled-causes.js";
import { checkFolder, makeFolder, writeNewFile } from "../disk/outputs.js";
import { MAX_SIZE } from "../disk/read-text.js";
import { jsonExplanation, prettyExplanation } from "../reporters/explain.js";
import { complain, complainOfFile } from "../terminal/complain.js";
import { EXIT } from "../terminal/exit-status.js";

const REPORTERS = { pretty: prettyExplanation, json: jsonExplanation };

interface ExplainFlags {
  readonly reporter: keyof typeof REPORTERS;
  readonly hive?: VersionName;
  readonly out?: string;
}

export async function explain(words: readonly string[], { reporter, hive, out }: ExplainFlags): Promise<number> {
  const given = words.join(" ");
  const text = words.length === 0 || given === "-" ? await readInput() : given;
  if (text === undefined) return complain(`the input is larger than ${MAX_SIZE}. Give the lines around the error.`);
  if (text.trim() === "") return complain("there is nothing to explain. Give a code, a name or a message.");
  await loadEngine();
  const answer = new Explainer(bundledCauses()).explain(text, hive);
  let written: ReadonlyMap<string, string>;
  try {
    written = out === undefined ? new Map() : writeScenarios(answer.causes, out);
  } catch (error) {
    return complainOfFile(`cannot write to ${out}`, error);
  }
  process.stdout.write(REPORTERS[reporter]({ ...answer, hive, written }));
  return answer.causes.length > 0 ? EXIT.ok : EXIT.failed;
}

/**
 * Only ASCII letters and digits are compared, so a log in any encoding is read byte by byte, without the zero bytes
 * of UTF-16. Gives nothing if it is too large.
 */
async function readInput(): Promise<string | undefined> {
  if (process.stdin.isTTY) process.stderr.write("Paste the message, and press Ctrl-D on a new line.\n");
  let text = "";
  for await (const chunk of process.stdin.setEncoding("latin1")) {
    text += chunk;
    if (text.length > SCENARIO_LIMITS.size) return undefined;
  }
  return text.replaceAll("\0", "").replace(/[\x80-\xff]+/g, " ");
}

/** Replaces no file. Gives the path for each cause's id. */
function writeScenarios(causes: readonly Explanation[], folder: string): Map<string, string> {
  checkFolder(folder);
  const written = new Map<string, string>();
  for (const { id, scenario } of causes) {
    if (!scenario) continue;
    makeFolder(folder);
    written.set(id, writeNewFile(join(folder, id), ".yaml", writeScenario(scenario.asRun)));
  }
  return written;
}
