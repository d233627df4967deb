// The top level of a scenario file. Its steps are validated one by one, by their action.
import * as z from "zod";
import { QUIRKS } from "../../emulator/versions/quirks.js";
import { VERSIONS } from "../../emulator/versions/versions.js";
import {
  duration,
  flag,
  integer,
  keyOf,
  listOf,
  mapOf,
  name,
  oneOf,
  record,
  settings,
  text,
} from "../format/fields.js";
import { invariantNames } from "../format/modifiers.js";
import { stepList } from "../steps/script.js";

/** The newest version of the scenario format that this build reads. */
export const FORMAT_VERSION = 1;

const clusterName = z
  .string()
  .regex(/^[A-Za-z][\w-]*$/, 'A cluster\'s name is its host name: letters, digits, "_" and "-", a letter first.');

const cluster = record({
  version: keyOf("version", VERSIONS).optional().describe("The Hive that it runs. hdp-3.1 by default."),
  conf: settings.optional().describe("Hive settings that differ from the version's defaults."),
  quirks: mapOf(flag, keyOf("quirk", QUIRKS)).optional().describe("Ways of real Hive builds, switched on or off."),
  cost: record({
    "per-file": duration.optional().describe("For each file that a query opens."),
    "per-backend-row": duration.optional().describe("For each row in the transaction tables."),
  })
    .optional()
    .describe("The virtual time that a query takes. None by default."),
});

export const scenarioSchema = record({
  $schema: z.string().optional().describe("Tells an editor where this schema is."),
  hivesim: integer(1, FORMAT_VERSION).optional().describe("The version of the scenario format."),
  name: text.optional().describe("The situation, in a line."),
  about: text.optional().describe("Free text for the reader."),
  covers: listOf(text).optional().describe("The rules, quirks or upstream tests (Suite.test) that it shows."),
  vars: mapOf(text, name).optional().describe("Defines ${NAME}. --var NAME=VALUE overrides it."),
  clusters: mapOf(cluster.nullable(), clusterName)
    .refine((clusters) => clusters.size > 0, "Name at least one cluster.")
    .optional()
    .describe("Replaces the default pair, source and replica."),
  breaks: invariantNames.optional().describe("Invariants that must be violated somewhere in the run."),
  ignores: z
    .union([oneOf("word", ["all"]), invariantNames])
    .optional()
    .describe("Invariants that may be violated. all covers those that are in no breaks."),
  steps: stepList.describe("What happens, in order."),
});
