// The timeline: one page that holds its script, its style and the run, and may load nothing else.

import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { readScenario, type Scenario } from "../../scenario/read/read-scenario.js";
import { record } from "../../scenario/record/recorder.js";
import { writeScenario } from "../../scenario/write/write-scenario.js";
import type { Output } from "../disk/outputs.js";
import { readerBeside } from "../disk/read-text.js";
import { openUiFiles } from "../disk/ui-files.js";
import type { FileReport } from "../scenario-files/run-file.js";
import { complain, complainOfFile } from "../terminal/complain.js";
import { EXIT } from "../terminal/exit-status.js";
import { progressLine, withProgress } from "../terminal/run-progress.js";
import { printable } from "../terminal/terminal.js";

/** Runs the scenario again to record it, and writes the page. Gives an exit status. */
export async function writeTimeline(output: Output, { file, name, scenario, run }: FileReport): Promise<number> {
  if (!scenario || !run) return complain(`${output.path} was not written: the scenario did not run.`);
  const progress = progressLine("timeline · ");
  const shown = withoutOptions(scenario);
  const recording = record(shown, readerBeside(file), withProgress(shown, progress.show));
  progress.clear();
  const read = await openUiFiles();
  const [script, style] = [read("timeline.js").toString(), read("style.css").toString()];
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${printable(name).replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`)} - hivesim</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<div id="app"></div>
<noscript>This timeline needs JavaScript. It loads nothing from the network.</noscript>
<script type="text/plain" id="scenario">${pack(shown.source.text)}</script>
<script type="text/plain" id="recording">${pack(JSON.stringify({ ...recording, name }))}</script>
<script>${script}</script>
</html>
`;
  try {
    output.write(page);
    return EXIT.ok;
  } catch (error) {
    return complainOfFile(`${output.path} was not written`, error);
  }
}

/**
 * The page lists its scenario and offers it for download, so what `--hive` and `--var` chose is written into the text.
 * That text is what gets recorded, so the page's line numbers are those of its listing.
 */
function withoutOptions(scenario: Scenario): Scenario {
  if (!scenario.usesHiveOption && scenario.overridden.length === 0) return scenario;
  return readScenario(writeScenario(scenario)).scenario ?? scenario;
}

/** In base64 no user's text can end the element that holds it. */
function pack(text: string): string {
  return deflateSync(text).toString("base64url");
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
