// What the check had to assume, and what it left out.

import { groupBy } from "../../collections/group-by.js";
import { plural } from "../../collections/plural.js";
import { isTransactional, kindOf } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName } from "../../emulator/metastore/objects/objects.js";
import { createdName, createsTableOrView } from "../input/definitions.js";
import { placeOf } from "../input/input-file.js";
import { HIVE_USER } from "../input/owners.js";
import { NO_SITE } from "../input/site.js";
import type { Warehouse } from "../input/warehouse.js";
import { sentence } from "../rehearsal/error-text.js";
import type { Refusal } from "../rehearsal/install.js";
import type { Observations } from "../rehearsal/replication.js";

const MAX_LISTED = 5;

/** The first few names, and a count of the others. */
export function firstFew(names: readonly string[]): string {
  const rest = names.length - MAX_LISTED;
  return names.slice(0, MAX_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function assumptionsOf(warehouse: Warehouse, seen: Observations): string[] {
  const { definitions, site, owners, nameNodes, script } = warehouse;
  const unowned = [...seen.before.values()]
    .filter(({ table }) => {
      const after = seen.after?.get(qualifiedName(table))?.table;
      const isConverted = after && kindOf(after) !== kindOf(table) && kindOf(after) !== "external";
      return isConverted && owners.of(table.sd.location) === undefined;
    })
    .map(({ table }) => qualifiedName(table));
  const guessed = definitions.filter((each) => each.isDatabaseAssumed).flatMap((each) => createdName(each) ?? []);
  const schemas = [...seen.before.values()]
    .filter(
      ({ table }) => (table.parameters["avro.schema.url"] ?? table.sd.serdeParameters["avro.schema.url"]) !== undefined,
    )
    .map(({ table }) => qualifiedName(table));
  const converted = definitions.flatMap((definition) => {
    const { text } = definition;
    const table = seen.before.get(createdName(definition) ?? "")?.table;
    const isPrintedPlain = text.includes("'transient_lastDdlTime'") && !/'transactional'=/.test(text);
    return table && isPrintedPlain && isTransactional(table) ? qualifiedName(table) : [];
  });
  const doAsRemark = site.impersonates
    ? " With hive.server2.enable.doAs=true, as in the site file, that is likely."
    : "";
  const policy = seen.includesExternalTables ? "with" : "without";
  return [
    unowned.length > 0 &&
      `The user ${HIVE_USER} owns the directory of ${firstFew(unowned)}. The upgrade makes a table external if another user does.${doAsRemark} Give the output of hdfs dfs -ls to --owners.`,
    guessed.length > 0 &&
      `The database of ${firstFew(guessed)} was guessed, from locations or else as default. Put a USE before their definitions to say it.`,
    converted.length > 0 &&
      `The DDL does not show ${firstFew(converted)} as transactional, but this version creates such a table so. If it comes from an older version, give that to --from.`,
    `Each database has one policy for all its tables, ${policy} external tables, and every write goes through Hive.`,
    site === NO_SITE
      ? "Both clusters have the version's installed settings. Give your hive-site.xml to --site."
      : `Both clusters have the settings of the site file${seen.after ? ", and keep them through the upgrade" : ""}.`,
    nameNodes.others.length > 0 &&
      `${nameNodes.main} is the cluster's own HDFS, and both clusters can reach ${firstFew(nameNodes.others)} too.`,
    schemas.length > 0 && `The Avro schema file of ${firstFew(schemas)} has the printed columns.`,
    script?.some(({ text }) => /^set\s+hive\./i.test(text)) === true &&
      "A hive.* setting in the script exists on both versions, unless hivesim knows that one of them lacks it.",
  ].filter((assumption) => assumption !== false);
}

/** A syntax error quotes the text, which may be a shell command with a password. */
function reasonOf({ error }: Refusal): string {
  return error.kind === "syntax" ? "It is not HiveQL of this version." : sentence(error);
}

/** A CREATE TABLE or CREATE VIEW that does not parse, or that fails and has no name to give a verdict to. */
function isUnread({ definition, error }: Refusal): boolean {
  return createsTableOrView(definition) && (error.kind === "syntax" || !definition.subject);
}

/** Each place where a definition is, or should be, and was not read. */
export function unreadOf({ unread }: Warehouse, { refused, skipped }: Observations): string[] {
  const failures = [...refused.values(), ...skipped].filter(isUnread).map(({ definition, error }) => {
    const hint = definition.text.includes("${") ? " Give its variables to --hivevar." : "";
    return `${placeOf(definition)}: ${sentence(error)}${hint}`;
  });
  return [...unread, ...failures];
}

/** The tables and views that the DDL creates, and then drops or renames. */
export function vanishedOf({ definitions }: Warehouse, { before, refused, setAside }: Observations): string[] {
  const names = new Set(definitions.flatMap((each) => createdName(each) ?? []));
  return [...names].filter((name) => ![before, refused, setAside].some((known) => known.has(name)));
}

export function noticesOf(warehouse: Warehouse, seen: Observations): string[] {
  const { notices, site } = warehouse;
  const { standstills, formerBlockers } = seen;
  const skipped = seen.skipped.filter((refusal) => !isUnread(refusal));
  const vanished = vanishedOf(warehouse, seen);
  const gone = vanished.length > 0 ? [`The DDL itself drops or renames ${firstFew(vanished)}.`] : [];
  const skips = [...groupBy(skipped, reasonOf)].map(
    ([reason, refusals]) => `${firstFew(refusals.map(({ definition }) => placeOf(definition)))}: Skipped: ${reason}`,
  );
  const ignored = `The emulator does not read ${plural(site.ignored.length, "setting")} of the site file: ${firstFew(site.ignored)}.`;
  const pauses = [...standstills].map(
    ([version, error]) => `Nothing replicates while only the replica is on ${version}: ${sentence(error)}`,
  );
  const onTheWay = [...groupBy([...formerBlockers], ([, quirk]) => quirk)].map(
    ([quirk, tables]) =>
      `Before the last upgrade, the policy fails for ${firstFew(tables.map(([name]) => name))}. See hivesim explain ${quirk}.`,
  );
  return [...onTheWay, ...pauses, ...gone, ...notices, ...skips, ...(site.ignored.length > 0 ? [ignored] : [])];
}
