// The timeline: one page that holds its script, its style and the run, and may load nothing else.

import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { readScenario, type Scenario } from "../../scenario/read/read-scenario.js";
import { runRecorded } from "../../scenario/record/recorder.js";
import type { Recording } from "../../scenario/record/recording.js";
import { writeScenario } from "../../scenario/write/write-scenario.js";
import type { FoundFile } from "../disk/find-scenarios.js";
import type { Output } from "../disk/outputs.js";
import { openUiFiles } from "../disk/ui-files.js";
import { type FileReport, type RunFileOptions, runFile } from "../scenario-files/run-file.js";
import { complain, complainOfFile } from "../terminal/complain.js";
import { EXIT } from "../terminal/exit-status.js";
import { printable } from "../terminal/terminal.js";

interface Page {
  readonly name: string;
  /** The scenario's text. */
  readonly listing: string;
  readonly recording: Recording;
}

export class Timeline {
  private page: Page | undefined;

  constructor(private readonly output: Output) {}

  /** Runs the file as `runFile` does, and records that run. */
  readonly runFile = (file: FoundFile, options: RunFileOptions): FileReport => {
    let recorded: Omit<Page, "name"> | undefined;
    const report = runFile(file, options, (scenario, runOptions) => {
      const listed = withoutOptions(scenario);
      const { run, recording } = runRecorded(scenario, runOptions, listed);
      recorded = { listing: listed.source.text, recording };
      return run;
    });
    this.page = recorded && { ...recorded, name: report.name };
    return report;
  };

  /** Gives an exit status. */
  readonly write = async (): Promise<number> => {
    const { output, page } = this;
    if (!page) return complain(`${output.path} was not written: the scenario did not run.`);
    const html = await htmlOf(page);
    try {
      output.write(html);
      return EXIT.ok;
    } catch (error) {
      return complainOfFile(`${output.path} was not written`, error);
    }
  };
}

async function htmlOf({ name, listing, recording }: Page): Promise<string> {
  const read = await openUiFiles();
  const [script, style] = [read("timeline.js").toString(), read("style.css").toString()];
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${printable(name).replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`)} - hivesim</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<div id="app"></div>
<noscript>This timeline needs JavaScript. It loads nothing from the network.</noscript>
<script type="text/plain" id="scenario">${pack(listing)}</script>
<script type="text/plain" id="recording">${pack(JSON.stringify({ ...recording, name }))}</script>
<script>${script}</script>
</html>
`;
}

/**
 * The page lists its scenario and offers it for download, so what `--hive` and `--var` chose is written into the text.
 * The page's line numbers are those of that text.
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
