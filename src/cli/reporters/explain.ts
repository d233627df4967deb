// The reports of `hivesim explain`. docs/explain.md promises the fields of the JSON one.

import { groupBy } from "../../collections/group-by.js";
import { plural } from "../../collections/plural.js";
import type { Result } from "../../emulator/values/result.js";
import { type Departure, pathOfReplay, reportOf, standingOf } from "../../emulator/versions/departures/departure.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import type { Explanation, ShownStep } from "../../explain/describe.js";
import type { Answer } from "../../explain/explain.js";
import { columnNames } from "../../scenario/expect/match-rows.js";
import { REMEDY_COSTS } from "../../scenario/format/cause-modifiers.js";
import { ACTIONS } from "../../scenario/steps/actions.js";
import { packagePath } from "../disk/package.js";
import {
  alignColumns,
  printable,
  printableJson,
  printableLines,
  style,
  wrap,
  wrapAfter,
} from "../terminal/terminal.js";

interface ExplainReport extends Answer {
  readonly hive?: VersionName;
  /** The file that `--out` wrote for each cause's id. */
  readonly written: ReadonlyMap<string, string>;
}

const REPORT_FORMAT = 1;
const MAX_ROWS = 8;
const NO_DIAGNOSIS = "hivesim knows no query for it. Go by the version, and by what ran before the symptom.";

export function prettyExplanation(report: ExplainReport): string {
  const { causes } = report;
  const heading = (text: string): string[] => wrap(text).map((line) => style.bold(line));
  const sections =
    causes.length > 1
      ? causes.flatMap((cause, index) => ["", ...heading(`${index + 1}. ${cause.title}`), ...briefLines(cause, report)])
      : causes.flatMap((cause) => [...heading(cause.title), ...fullLines(cause, report)]);
  return `${[...overview(report), ...sections].join("\n")}\n`;
}

function overview({ recognisedBy, codes, causes, onOtherVersions, similarName, hive }: ExplainReport): string[] {
  const subject = codes.length === 1 && recognisedBy !== "message" ? `error ${codes[0]}` : "this text";
  if (!recognisedBy) {
    const advice = codes.length > 0 ? "Some codes stand for many errors, so give the whole message." : "";
    return [
      `hivesim does not know ${subject}.${similarName ? ` Did you mean ${similarName}?` : ""}`,
      ...wrap(`It knows the replication and transaction errors that it can raise, and the departures. ${advice}`),
    ];
  }
  if (causes.length === 0) {
    const rows = onOtherVersions.map((each) => ["  -", each.id, versionsText(each)]);
    return [`hivesim knows ${subject} only on other versions than ${hive}:`, ...alignColumns(rows)];
  }
  if (causes.length === 1) return [];
  const rows = alignColumns(causes.map((each, index) => [`  ${index + 1}.`, each.id, versionsText(each)]));
  const lists = [...groupBy(causes, ({ message }) => message)].flatMap(([message, rivals]) => [
    ...(message ? wrap(listHeading(message, rivals.length)) : []),
    ...rivals.map((cause) => rows[causes.indexOf(cause)] as string),
  ]);
  const narrowing = hive || recognisedBy === "name" ? "" : ", and --hive VERSION narrows the list";
  return [...lists, `hivesim explain NAME gives one of them in full${narrowing}.`];
}

function listHeading(words: string, count: number): string {
  const message = `"${words.replace(/:\d+/g, ":N")}"`;
  return count === 1 ? `${message} has one known cause:` : `${message} has ${count} known causes, likeliest first:`;
}

/** Such as "hdp-3.1, hdp-3.1.5 (error 20016); hdp-2.6.5 (error 20009)". */
function versionsText({ versions }: Pick<Explanation, "versions">): string {
  const groups = [...groupBy(versions, ({ codes }) => codes.join(", "))].map(
    ([codes, group]) => `${group.map(({ version }) => version).join(", ")}${codes && ` (error ${codes})`}`,
  );
  return groups.join("; ") || "none that hivesim emulates";
}

/** One of several causes: enough to tell it from the others, and to begin each remedy. */
function briefLines(cause: Explanation, report: ExplainReport): string[] {
  const { about, departure, remedies, settings } = cause;
  const firstSteps = remedies.map((remedy) => ({
    ...remedy,
    steps: remedy.steps.slice(0, 1).map((step) => ({ ...step, result: undefined })),
  }));
  const file = fileOf(cause, report);
  const installed = settings.map(({ name, installed }) => (installed === undefined ? name : `${name}=${installed}`));
  return [
    // A departure's title says what its scenario's `about` does.
    ...(about && !departure ? prose(about, 2) : []),
    ...(cause.versions.length === 0 ? prose("No version that hivesim emulates has this bug.", 2) : []),
    ...[...diagnosisSection(cause), ...remedySection({ ...cause, remedies: firstSteps })].filter(Boolean),
    ...(settings.length > 0 ? prose(`Settings, as installed: ${installed.join(", ")}`, 2) : []),
    ...(file ? [`  Scenario: ${file}`] : []),
  ];
}

function fullLines(cause: Explanation, report: ExplainReport): string[] {
  const { id, about, departure, symptoms, settings, scenario } = cause;
  const { hive } = report;
  const lacks = hive && !cause.versions.some(({ version }) => version === hive) ? `, and not ${hive}` : "";
  const facts = [`Name: ${id}`, `Versions: ${versionsText(cause)}${lacks}`, ...(departure ? factsOf(departure) : [])];
  return [
    ...(about ? prose(about, 2) : []),
    "",
    ...facts.flatMap((fact) => prose(fact, 2)),
    ...section("What happens", symptoms.flatMap(stepLines)),
    ...diagnosisSection(cause),
    ...section(
      "Settings, as installed",
      alignColumns(settings.map(({ name, installed }) => [`    ${name}`, installed ?? "(this version lacks it)"])),
    ),
    ...remedySection(cause),
    ...section(
      `Scenario, which ran on ${scenario?.version}${departure ? " with the quirk on" : ""}`,
      scenario ? [`    ${fileOf(cause, report)}`] : [],
    ),
  ];
}

function fileOf({ id, scenario }: Explanation, { written }: ExplainReport): string | undefined {
  return scenario && printable(written.get(id) ?? packagePath(scenario.path));
}

function diagnosisSection({ departure, diagnoses, symptoms }: Explanation): string[] {
  const lines = diagnoses.flatMap(({ text, step }) => [...prose(text, 4), ...stepLines(step)]);
  // A message with one cause is its own diagnosis.
  const isSilent = departure && lines.length === 0 && symptoms.some(({ error }) => !error);
  return section("How to tell on a real cluster", isSilent ? prose(NO_DIAGNOSIS, 4) : lines);
}

function factsOf(departure: Departure): string[] {
  const { instead, harmless, evidence } = departure;
  const { replay } = evidence;
  const standings = {
    quirk: `This is a quirk. With it off: ${instead}`,
    "always on": "This departure is emulated, and has no switch.",
    "not emulated": `This departure is not emulated. In hivesim: ${instead}`,
  };
  return [
    standings[standingOf(departure)],
    ...(harmless ? [`Not harmful: ${harmless}`] : []),
    `Evidence (${evidence.how}): ${evidence.where}`,
    ...(replay ? [`Seen on Apache Hive 4.0.1 with ${pathOfReplay(replay)}. ${reportOf(replay)}`] : []),
  ];
}

function remedySection({ departure, remedies }: Explanation): string[] {
  const none = remedies.length === 0 ? "hivesim has none that it can run." : undefined;
  const lead = departure?.remedy ?? none;
  return section(remedies.length > 1 ? "Remedies, cheapest first" : "Remedy", [
    ...(lead ? prose(lead, 4) : []),
    ...remedies.flatMap(({ cost, text, steps }) => [
      ...prose(`[${REMEDY_COSTS[cost]}] ${text ?? ""}`.trimEnd(), 4),
      ...steps.flatMap(stepLines),
    ]),
  ]);
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ["", `  ${style.bold(title)}`, ...lines];
}

function prose(text: string, indent: number): string[] {
  return wrapAfter(" ".repeat(indent), text);
}

function stepLines({ action, cluster, text, result, error }: ShownStep): string[] {
  const prompt = cluster ? `${cluster}${action === "metastore" ? " metastore" : ""}> ` : "";
  const typed = printableLines(text + remarkOn(action)).map(
    (line, index) => (index === 0 ? prompt : " ".repeat(prompt.length)) + line,
  );
  const answer = error ? wrap(error.message, 8).map((line) => style.red(line)) : rowLines(result);
  return [...typed.map((line) => `      ${style.cyan(line)}`), ...answer.map((line) => `        ${line}`)];
}

/** An operator knows SQL, but not the other actions of a scenario. */
function remarkOn(name: string): string {
  const action = ACTIONS.find((each) => each.name === name);
  return action && !action.takesSql ? `  # ${action.schema.shape[name].description.replace(/[.:,] .*|\.$/, "")}` : "";
}

function rowLines(result: Result | undefined): string[] {
  if (!result) return [];
  const rows = result.rows.slice(result.headerRows).map((row) => row.map((cell) => printable(cell ?? "NULL")));
  if (rows.length === 0) return [style.dim("no rows")];
  const [heading = "", ...lines] = alignColumns([columnNames(result), ...rows.slice(0, MAX_ROWS)]);
  const more = rows.length > MAX_ROWS ? [style.dim(`and ${plural(rows.length - MAX_ROWS, "more row")}`)] : [];
  return [style.dim(heading), ...lines, ...more];
}

export function jsonExplanation({ recognisedBy, causes, onOtherVersions, written }: ExplainReport): string {
  return printableJson({
    format: REPORT_FORMAT,
    known: causes.length > 0,
    recognisedBy,
    causes: causes.map((cause) => jsonCause(cause, written.get(cause.id))),
    onOtherVersions,
  });
}

function jsonCause(cause: Explanation, writtenTo: string | undefined): object {
  const { id, message, title, about, versions, departure, settings, scenario } = cause;
  return {
    id,
    message,
    title,
    about,
    versions,
    departure: departure && {
      isQuirk: departure.isQuirk,
      instead: departure.instead,
      harmless: departure.harmless,
      remedy: departure.remedy,
      evidence: departure.evidence,
    },
    symptoms: cause.symptoms.map(jsonStep),
    diagnoses: cause.diagnoses.map(({ text, step }) => ({ text, step: jsonStep(step) })),
    settings,
    remedies: cause.remedies.map(({ cost, text, steps }) => ({ cost, text, steps: steps.map(jsonStep) })),
    scenario: scenario && { file: packagePath(scenario.path), version: scenario.version, written: writtenTo },
  };
}

function jsonStep({ action, cluster, text, result, error }: ShownStep): object {
  return {
    action,
    cluster,
    text,
    columns: result && columnNames(result),
    rows: result?.rows.slice(result.headerRows),
    error: error && { code: error.code, returnCode: error.returnCode ?? error.code, message: error.message },
  };
}
