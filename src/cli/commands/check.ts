import { resolve } from "node:path";
import { InputError, type InputFile } from "../../check/input/input-file.js";
import type { InputFiles } from "../../check/input/warehouse.js";
import { checkWarehouse } from "../../check/report/check.js";
import { checkPage } from "../../check/report/page.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import { loadEngine } from "../../host/load-engine.js";
import { readScenario } from "../../scenario/read/read-scenario.js";
import { writeScenario } from "../../scenario/write/write-scenario.js";
import { FileError } from "../disk/file-error.js";
import { findFiles } from "../disk/find-scenarios.js";
import { Output } from "../disk/outputs.js";
import { packageVersion } from "../disk/package.js";
import { readTextFile } from "../disk/read-text.js";
import type { OutputKind } from "../disk/seal.js";
import { prettyCheckReport } from "../reporters/check.js";
import { complain, warn } from "../terminal/complain.js";
import { EXIT } from "../terminal/exit-status.js";
import { printableJson, showProgress } from "../terminal/terminal.js";

const REPORTERS = { pretty: prettyCheckReport, json: printableJson };

const DDL_ENDINGS = [".sql", ".hql", ".ddl", ".q", ".txt", ".out", ".csv", ".tsv"];
/** Beeline pads every line of a frame, so a warehouse's DDL is far larger than a scenario. */
const MAX_INPUT_BYTES = 100_000_000;
const PROGRESS_PERIOD_MS = 100;

interface CheckFlags {
  readonly from: VersionName;
  readonly to?: VersionName;
  readonly site?: string;
  readonly owners?: readonly string[];
  readonly externalTables?: boolean;
  /** In milliseconds. */
  readonly outage?: number;
  readonly script?: string;
  readonly hivevar?: ReadonlyMap<string, string>;
  readonly reporter: keyof typeof REPORTERS;
  readonly html?: string;
  readonly scenario?: string;
}

export async function check(paths: readonly string[], flags: CheckFlags): Promise<number> {
  try {
    const files = readInputs(paths, flags);
    if (flags.html && flags.scenario && resolve(flags.html) === resolve(flags.scenario))
      throw new InputError("--html and --scenario name the same file.");
    const page = outputAt(flags.html, "report page", files);
    const scenarioFile = outputAt(flags.scenario, "scenario", files);
    await loadEngine();
    const { from, to, externalTables, outage: outageMs } = flags;
    const { report, scenario } = withProgressLine((onProgress) =>
      checkWarehouse(files, { from, to, externalTables, outageMs, onProgress }),
    );
    process.stdout.write(REPORTERS[flags.reporter](report));
    if (page)
      asInputError(`${page.path} was not written`, () => page.write(checkPage(report, `hivesim ${packageVersion()}`)));
    if (scenarioFile) saveScenario(scenarioFile, writeScenario(scenario));
    if (report.hasLoss) return EXIT.failed;
    return report.passed ? EXIT.ok : complain(`a definition was not read. ${report.unread[0]}`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return complain(error.message);
  }
}

function readInputs(paths: readonly string[], { site, script, owners = [], hivevar }: CheckFlags): InputFiles {
  const read = (name: string): InputFile => ({
    name,
    text: asInputError(`cannot read ${name}`, () => readTextFile(name, MAX_INPUT_BYTES).text),
  });
  const others = [...owners, ...(script === undefined ? [] : [script])];
  // A folder may hold the script and the listings too. They are found first, and so are not found again as DDL.
  const found = findFiles([...others, ...paths], DDL_ENDINGS).filter(
    ({ path, problem }) => problem || !others.includes(path),
  );
  return {
    ddl: found.map(({ path, problem }) => {
      if (problem) throw new InputError(`cannot read ${path}: ${problem}`);
      return read(path);
    }),
    site: site === undefined ? undefined : read(site),
    listings: owners.map(read),
    script: script === undefined ? undefined : read(script),
    variables: hivevar,
  };
}

function outputAt(path: string | undefined, kind: OutputKind, files: InputFiles): Output | undefined {
  if (path === undefined) return undefined;
  const names = [...files.ddl, ...(files.listings ?? []), files.site, files.script].flatMap((file) => file?.name ?? []);
  const inputs = new Map(names.map((name) => [name, "an input of this check"]));
  return asInputError(`cannot write ${path}`, () => new Output(path, kind, inputs));
}

function saveScenario(output: Output, text: string): void {
  asInputError(`${output.path} was not written`, () => output.write(text));
  const [problem] = readScenario(text).problems;
  if (problem) warn(`hivesim run will refuse ${output.path}: ${problem.message} Check one database at a time.`);
}

/** Turns a FileError into an InputError that says `what` could not be done. */
function asInputError<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof FileError ? new InputError(`${what}: ${error.message}`) : error;
  }
}

function withProgressLine<T>(work: (onProgress: (text: string) => void) => T): T {
  let shownAtMs = performance.now();
  try {
    return work((text) => {
      if (performance.now() - shownAtMs < PROGRESS_PERIOD_MS) return;
      shownAtMs = performance.now();
      showProgress(text);
    });
  } finally {
    showProgress("");
  }
}
