import { relative } from "node:path";
import { standingOf } from "../../emulator/versions/departures/departure.js";
import { DEPARTURES } from "../../emulator/versions/departures/registry.js";
import { QUIRKS } from "../../emulator/versions/quirks.js";
import { VERSIONS } from "../../emulator/versions/versions.js";
import { INVARIANTS } from "../../invariants/verdicts/invariant-names.js";
import { valueAt } from "../../scenario/format/data.js";
import { POINTS } from "../../scenario/format/points.js";
import { YamlSource } from "../../scenario/read/yaml-source.js";
import { findScenarioFiles } from "../disk/find-scenarios.js";
import { packagePath } from "../disk/package.js";
import { readTextFile } from "../disk/read-text.js";
import { EXIT } from "../terminal/exit-status.js";
import { alignColumns, printable } from "../terminal/terminal.js";

const TOPICS = {
  versions: (): string[][] => Object.entries(VERSIONS).map(([name, version]) => [name, version.description]),
  quirks: (): string[][] => Object.entries(QUIRKS),
  departures,
  points: (): string[][] => Object.entries(POINTS),
  invariants: (): string[][] => Object.entries(INVARIANTS),
  scenarios: bundledScenarios,
};

export function list(topic: keyof typeof TOPICS): number {
  const rows = TOPICS[topic]().map((row) => row.map(printable));
  for (const line of alignColumns(rows)) process.stdout.write(`${line}\n`);
  return EXIT.ok;
}

/** Lists each departure, whether it is a quirk, and the versions whose builds have it. */
function departures(): string[][] {
  return Object.entries(DEPARTURES).map(([id, departure]) => [
    id,
    standingOf(departure),
    departure.builds.join(", ") || "fixed",
    departure.symptom,
  ]);
}

/** Lists each bundled scenario, with a path that `hivesim run` takes from the present folder. */
function bundledScenarios(): string[][] {
  return findScenarioFiles([packagePath("scenarios")])
    .filter(({ problem }) => !problem)
    .map(({ path }) => {
      const name = valueAt(new YamlSource(readTextFile(path).text).data, ["name"]);
      const nearby = relative(process.cwd(), path);
      return [nearby.startsWith("..") ? path : nearby, String(name ?? "")];
    });
}
