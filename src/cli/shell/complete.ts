// What Tab offers. It only reads the clusters, so it leaves no trace in the run.
import * as z from "zod";
import type { Cluster } from "../../emulator/cluster/cluster.js";
import { isEmulatedFailure } from "../../emulator/values/failures.js";
import { INVARIANTS } from "../../invariants/verdicts/invariant-names.js";
import { POINTS } from "../../scenario/format/points.js";
import { BACKGROUND_STEP } from "../../scenario/state/bindings.js";
import type { Action } from "../../scenario/steps/action.js";
import { actionOf } from "../../scenario/write/step-data.js";
import { printable } from "../terminal/terminal.js";
import { COMMAND_NAMES, HELP_TOPICS } from "./help.js";
import { actionNamed, isFailpoint, keysOf, POINT_SPEC_KEYS, splitCommand } from "./syntax.js";
import type { UndoableRun } from "./undoable-run.js";

const OPENERS =
  "ABORT ALTER CREATE DELETE DESCRIBE DROP INSERT LOAD MERGE REPL SELECT SET SHOW TRUNCATE UPDATE USE WITH".split(" ");
const KEYWORDS = `ADD AND AS BETWEEN BIGINT BOOLEAN BUCKETS BY CASCADE CASE CLUSTERED COLUMNS COMPACT COMPACTIONS DATA
  DATABASE DATABASES DATE DBPROPERTIES DECIMAL DESC DISTINCT DOUBLE DUMP ELSE END EXISTS EXTENDED EXTERNAL FORMATTED FROM
  GROUP HAVING IF IN INPATH INT INTO JOIN LEFT LIKE LIMIT LOCATION LOCKS MATCHED NOT NULL ON OR ORC ORDER OVERWRITE
  PARTITION PARTITIONED PARTITIONS RENAME STATUS STORED STRING TABLE TABLES TBLPROPERTIES TEXTFILE THEN TIMESTAMP TO
  TRANSACTIONS UNION USING VALUES VIEW WAIT WHEN WHERE`.split(/\s+/);

interface CompletionContext {
  readonly run: UndoableRun;
  readonly cluster: Cluster;
  /** An earlier line has begun a statement. */
  readonly isContinued: boolean;
}

/** For the line up to the cursor: what its last word could become, and that word. */
export function complete(line: string, where: CompletionContext): [matches: string[], word: string] {
  const variable = /\$\{[\w.-]*$/.exec(line)?.[0];
  const word = variable ?? /[^\s=(),;'"[\]]*$/.exec(line)?.[0] ?? "";
  const cluster = where.run.world.clusters.get(/\bon=(\S+)\s/.exec(line)?.[1] ?? "") ?? where.cluster;
  const before = line.slice(0, line.length - word.length);
  const all = variable ? variables(where.run) : candidates(before, word, { ...where, cluster });
  const matches = all.filter((match) => match.startsWith(word) && printable(match) === match);
  return [[...new Set(matches)].sort(), word];
}

function candidates(before: string, word: string, place: CompletionContext): string[] {
  const { run, cluster, isContinued } = place;
  if (word.startsWith("/")) return paths(word, cluster);
  if (isContinued) return sqlWords(word, cluster);
  if (word.startsWith("!")) return COMMAND_NAMES.map((name) => `!${name} `);
  const { name, rest } = splitCommand(before);
  if (name === "help") return HELP_TOPICS;
  if (name === "connect") return [...run.world.clusters.keys()];
  if (name === "trace") return ["on", "off"];
  const action = actionNamed(name);
  if (!action) return [];
  const hasBegunSql = action.takesSql && /(^|\s)[^\s=]+(\s|$)/.test(rest);
  if (hasBegunSql || (keysOf(action).has("steps") && rest !== "")) {
    return name === "metastore" ? [...keywords(word, KEYWORDS), ...backendTables(cluster)] : sqlWords(word, cluster);
  }
  const key = /([\w-]+)=\[?$/.exec(before)?.[1];
  if (key !== undefined) return values(action, key, place);
  const keys = [...keysOf(action).keys(), ...(/\b(hold|fault)\b/.test(before) ? POINT_SPEC_KEYS : [])];
  const options = keys.filter((each) => each !== name && each !== "cluster").map((each) => `${each}=`);
  if (action.takesSql) return [...keywords(word, OPENERS), ...options];
  const wantsValue = rest === "" || (action.clusterKeys?.includes(name) && name.endsWith("connect"));
  return wantsValue ? values(action, name, place) : options;
}

function values(action: Action, key: string, { run, cluster }: CompletionContext): string[] {
  const spaced = (words: Iterable<string>): string[] => [...words].map((word) => `${word} `);
  if (key === "on" || action.clusterKeys?.includes(key)) return spaced(run.world.clusters.keys());
  if (isFailpoint(key)) return spaced(Object.keys(POINTS));
  if (key === "breaks") return Object.keys(INVARIANTS);
  if (key === "kind") return spaced(["crash", "error"]);
  if (key === "table") return tableNames(cluster);
  const schema = keysOf(action).get(key);
  const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  if (inner instanceof z.ZodEnum) return spaced(inner.options.map(String));
  const kinds = action.refersTo ?? (action.declares ? [action.declares] : undefined);
  if (key === action.name && kinds) return spaced(namesOf(run, kinds));
  return /database/i.test(schema?.description ?? "") ? spaced(cluster.catalog.databases.names()) : [];
}

function namesOf(run: UndoableRun, kinds: readonly string[]): string[] {
  return run.steps.flatMap((step) => {
    const action = actionOf(step);
    const declared = action?.declares && kinds.includes(action.declares) ? [String(step[action.name])] : [];
    return "as" in step && kinds.includes(BACKGROUND_STEP) ? [...declared, String(step.as)] : declared;
  });
}

function variables(run: UndoableRun): string[] {
  const txnIds = namesOf(run, [BACKGROUND_STEP, "stream"]).map((name) => `${name}.txn`);
  return [...run.variables, ...txnIds].map((name) => `\${${name}}`);
}

/** Offers keywords in the letter case of the word that is being typed. */
function keywords(word: string, known: readonly string[]): string[] {
  return known.map((keyword) => `${/^[a-z]/.test(word) ? keyword.toLowerCase() : keyword} `);
}

function sqlWords(word: string, cluster: Cluster): string[] {
  const { databases, tables } = cluster.catalog;
  const columns = databases.names().flatMap((name) => tables.list(name).flatMap((table) => table.sd.cols));
  const names = [...databases.names(), ...tableNames(cluster), ...columns.map((column) => column.name)];
  return word === "" ? tableNames(cluster) : [...keywords(word, [...OPENERS, ...KEYWORDS]), ...names];
}

function tableNames({ catalog }: Cluster): string[] {
  return catalog.databases
    .names()
    .flatMap((database) => catalog.tables.names(database).flatMap((table) => [table, `${database}.${table}`]));
}

function backendTables(cluster: Cluster): string[] {
  return cluster.backend.column("SELECT name FROM sqlite_master WHERE type = 'table'");
}

function paths(word: string, cluster: Cluster): string[] {
  const folder = word.slice(0, word.lastIndexOf("/") + 1);
  try {
    return cluster.inspector.list(folder).map((child) => `${folder}${child.name}${child.isDirectory ? "/" : ""}`);
  } catch (error) {
    if (isEmulatedFailure(error)) return [];
    throw error;
  }
}
