import { expect, test } from "vitest";
import { findScenarioFiles } from "../../src/cli/disk/find-scenarios.js";
import { CHOICES } from "../../src/emulator/versions/departures/choices.js";
import { pathOfReplay, reportOf, standingOf } from "../../src/emulator/versions/departures/departure.js";
import { DEPARTURES, TOPICS } from "../../src/emulator/versions/departures/registry.js";
import { readScenario } from "../../src/scenario/read/read-scenario.js";
import { markdownTable, read } from "./pages.js";

const INTRODUCTION = `# Departures

A departure is one way in which a real build of Hive differs from [the documented rules](emulated.md#rules). \`npm run departures\` writes this page from \`src/emulator/versions/departures/\`, and \`hivesim list departures\` prints a line for each. The last part of the page lists [where hivesim itself differs](#where-hivesim-itself-differs).

A **quirk** is a departure that hivesim emulates. It is on in the versions that are listed for it, and any [cluster](scenarios.md#clusters) can switch it on or off. A quirk that changes what happens says so in \`--trace\` and in [the report](reports.md#quirks), with the table or event that it touched. A quirk is **harmful** if an operator who heeds Hive's warnings can lose data, read a wrong row or be stuck by it. Each is, unless its entry says why not.

With some quirks off, a replica keeps state in \`hivesim.repl.*\` parameters, and a dump in \`hivesim.*\` keys of \`_metadata\`. A shipped build neither writes nor heeds those.

A few departures are **always on**: they follow from what is emulated, and have no switch. The others are **not emulated**. Their entries say what every version here does in their place. A rehearsal cannot show their harm.

Evidence names classes in the source of HDP 3.1.5.0-152, or of Apache Hive 4.0.1 if only that has the departure. Where it was only read, the harm is inferred from that code. No HDP build was run. [Hive 4](hive-4.md#departures) says how reports were searched for. A build that is not listed may have a departure too. A remedy is given only where the quirk's scenario runs it on the emulator.
`;

const ABOUT_CHOICES = `## Where hivesim itself differs

These are simplifications and choices of our own. They have no switch, and \`hivesim list\` leaves them out. [Differences](differences.md) shows each recorded answer of real Hive that hivesim does not give.
`;

const scenarios = findScenarioFiles(["scenarios"]).map(({ path }) => ({
  path,
  covers: readScenario(read(path)).scenario.covers,
}));

const linkTo = (path) => `[${path}](../${path})`;

function entryOf([id, departure]) {
  const { symptom, builds, isQuirk, harmless, instead, rule, remedy, evidence } = departure;
  const { replay } = evidence;
  const versions = builds.map((name) => `\`${name}\``).join(", ");
  const shownBy = scenarios.filter(({ covers }) => covers.includes(id));
  const standings = {
    quirk: ["Quirk", versions ? `On in ${versions}.` : "Off in every version."],
    "always on": ["Always on", `In ${versions}.`],
    "not emulated": ["Not emulated", `The builds of ${versions} have it.`],
  };
  const facts = [
    standings[standingOf(departure)],
    [isQuirk ? "With it off" : "In hivesim", instead],
    ["Not harmful", harmless],
    ["Rule", rule && `[${rule}](emulated.md#rules)`],
    ["Remedy", versions && (remedy ?? "None is known.")],
    ["Scenario", shownBy.map(({ path }) => linkTo(path)).join(", ")],
    [`Evidence (${evidence.how})`, evidence.where],
    ["Seen on Apache Hive 4.0.1", replay && `${linkTo(pathOfReplay(replay))}. ${reportOf(replay)}`],
  ].filter(([, text]) => text);
  // A symptom is plain text for the terminal, in which Markdown must not see emphasis.
  const lead = symptom.replace(/\b_\w+/g, "`$&`");
  return `### ${id}\n\n${lead}\n\n${facts.map(([label, text]) => `- **${label}:** ${text}\n`).join("")}`;
}

test("docs/departures.md is current (npm run departures writes it)", async () => {
  const topics = Object.entries(TOPICS).flatMap(([title, departures]) => [
    `## ${title}\n`,
    ...Object.entries(departures).map(entryOf),
  ]);
  const choices = Object.entries(CHOICES).flatMap(([title, entries]) => [
    `### ${title}\n`,
    markdownTable(
      ["Where", "In Hive", "In hivesim"],
      entries.map(({ where, hive = "Not established.", hivesim }) => [where, hive, hivesim]),
    ),
  ]);
  const page = [INTRODUCTION, ...topics, ABOUT_CHOICES, ...choices].join("\n");
  await expect(page).toMatchFileSnapshot("../../docs/departures.md");
});

test("no two topics use one id", () => {
  expect(Object.values(TOPICS).flatMap(Object.keys)).toEqual(Object.keys(DEPARTURES));
});

test("a departure's rule is in the manual", () => {
  const rules = Object.values(DEPARTURES).flatMap(({ rule }) => rule ?? []);
  expect(rules.filter((rule) => !read("docs/emulated.md").includes(`\n| ${rule} |`))).toEqual([]);
});

test("a replay says which departures it shows", () => {
  const unshown = Object.entries(DEPARTURES).filter(
    ([id, { evidence }]) =>
      evidence.replay && !readScenario(read(pathOfReplay(evidence.replay))).scenario.covers.includes(id),
  );
  expect(unshown.map(([id]) => id)).toEqual([]);
});

test("only a quirk has a remedy, as only its scenario can run one", () => {
  expect(Object.values(DEPARTURES).filter(({ isQuirk, remedy }) => remedy && !isQuirk)).toEqual([]);
});
