import { expect, test } from "vitest";
import { functionNamesOf } from "../../src/emulator/hiveql/functions/builtins.js";
import * as functions from "../../src/emulator/hiveql/functions/registry.js";
import { REFUSED_PROPERTIES } from "../../src/emulator/storage/refused-properties.js";
import { REFUSED_SETTINGS } from "../../src/emulator/versions/refused-settings.js";
import { SETTINGS } from "../../src/emulator/versions/settings.js";
import { VERSIONS } from "../../src/emulator/versions/versions.js";
import { markdownTable } from "./pages.js";

const RELEASES = { "hdp-2": "HDP 2.6.5", "hdp-3": "HDP 3.1", "hive-4": "Hive 4" };
const { "hdp-2.6.5": hdp2, "hdp-3.1": hdp3, "hive-4.0": hive4 } = VERSIONS;
const PROFILES = [hdp2, hdp3, hive4];

const code = (text) => `\`${text}\``;
const names = (list) => [...list].sort().map(code).join(" ");

function defaultOf({ defaults }, key) {
  const value = defaults.raw(key);
  if (value === undefined) return "-";
  return value === "" ? "empty" : code(value);
}

const defaults = markdownTable(
  ["Setting", ...PROFILES.map(({ release }) => RELEASES[release])],
  Object.keys(SETTINGS)
    .sort()
    .map((key) => [code(key), ...PROFILES.map((profile) => defaultOf(profile, key))]),
);

const refusedSettings = markdownTable(
  ["Setting", "Can only be", "In"],
  [...REFUSED_SETTINGS.keys()].sort().map((key) => {
    const { accepted, only } = REFUSED_SETTINGS.get(key);
    return [code(key), accepted.text, only?.map((release) => RELEASES[release]).join(", ") ?? "All"];
  }),
);

const refusedProperties = markdownTable(
  ["Tables", "Property", "Can only be"],
  REFUSED_PROPERTIES.flatMap(({ tables, accepted }) =>
    Object.entries(accepted).map(([key, { text }]) => [tables, code(key), text]),
  ),
);

// Operators are in the registry too, under their symbols.
const callable = functionNamesOf(hdp3.builtins).filter((name) => /^\w+$/.test(name));
const among = (table) => names(callable.filter((name) => table.has(name)));
const inHdp2 = functionNamesOf(hdp2.builtins);

const builtins = markdownTable(
  ["Kind", "Names"],
  [
    ["Scalar", among(functions.scalarFunctions)],
    ["Aggregate", among(functions.aggregateFunctions)],
    ["Window", among(functions.analyticFunctions)],
    ["Table", among(functions.tableFunctions)],
    ["Refused by name", among(functions.unsupportedFunctions)],
    ["Unknown to HDP 2.6.5", names(callable.filter((name) => !inHdp2.includes(name)))],
  ],
);

const newlyReserved = (before, after) => [
  RELEASES[after.release],
  names([...after.reservedWords].filter((word) => !before.reservedWords.has(word))),
];

const reservedWords = markdownTable(["Since", "Words"], [newlyReserved(hdp2, hdp3), newlyReserved(hdp3, hive4)]);

const PAGE = `# Lists of settings, functions and reserved words

This page is generated from the source by \`npm run lists\`, and a test fails while it is stale.

## Defaults

These settings [take effect](settings.md#settings-that-take-effect). A dash means that the version lacks the setting: it can be set there, and does nothing. The same holds for the settings of a feature that it lacks, such as partition discovery on HDP 2.6.5.

${defaults}
## Refused settings

Any other value of one of these is [refused](settings.md#settings-that-are-refused). Letter case and time units make no difference.

${refusedSettings}
## Refused properties

With any other value of one of these, a table's [rows are refused](settings.md#table-properties). A delimited table is one with LazySimpleSerDe or ColumnarSerDe.

${refusedProperties}
## Functions

These are the built-in functions of Hive 3.1, for use in [queries](queries.md). Those that are new in Hive 4 are refused by name.

${builtins}
## Reserved words

After an [upgrade](upgrade.md), a name that is one of these needs backquotes.

${reservedWords}`;

test("docs/lists.md is current (npm run lists writes it)", async () => {
  await expect(PAGE).toMatchFileSnapshot("../../docs/lists.md");
});
