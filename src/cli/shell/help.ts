// Help on actions comes from their definitions. Only the examples are written here.

import { INVARIANTS } from "../../invariants/verdicts/invariant-names.js";
import { ALWAYS, MODIFIERS, type Modifier } from "../../scenario/format/modifiers.js";
import { POINTS } from "../../scenario/format/points.js";
import { Mistake, unknown } from "../../scenario/format/problem.js";
import type { Action } from "../../scenario/steps/action.js";
import { style, wrap, wrapAfter } from "../terminal/terminal.js";
import { ACTION_NAMES, actionNamed, keysOf } from "./syntax.js";

type HelpEntry = readonly [term: string, meaning: string];

/** The shell's own commands, which are no steps. */
export const COMMANDS = {
  connect: ["!connect CLUSTER", "Switches to another cluster."],
  steps: ["!steps", "Lists the steps so far."],
  undo: ["!undo [N]", "Takes back the last step, or the last N."],
  save: ["!save FILE [--force]", "Writes the steps so far as a scenario."],
  trace: ["!trace on|off", "Shows every event, or only the main ones."],
  help: ["!help [TOPIC]", "Explains an action, or: actions, modifiers, points, invariants."],
  quit: ["!quit", "Leaves. So does Ctrl-D."],
} as const satisfies Record<string, HelpEntry>;

export const EXAMPLES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    sql: "as=etl hold=txn.commit INSERT INTO orders VALUES (1);",
    "sql-file": "!sql-file schema.sql",
    metastore: "!metastore SELECT * FROM TXNS",
    ls: "!ls /warehouse/tablespace/managed/hive",
    cat: "!cat /data/shops/first.txt",
    put: '!put /data/shops/first.txt text="Oslo\\nLima"',
    diff: "!diff sales",
    health: "!health sales on=replica",
    advance: "!advance 1h30m",
    configure: "!configure hive.txn.timeout=10m",
    quirks: "!quirks HIVE-27797=true",
    continue: "!continue etl",
    kill: "!kill etl",
    cancel: "!cancel etl",
    close: "!close app",
    status: "!status etl",
    stream: "!stream feed table=web.clicks write=[[1, home]] end=commit",
    policy: "!policy dr database=sales every=1h",
    replicate: "!replicate dr fault=load.event nth=2",
    runs: "!runs dr",
    suspend: "!suspend dr",
    resume: "!resume dr",
    promote: "!promote sales on=replica",
    stop: "!stop replica",
    start: "!start replica",
    upgrade: "!upgrade source to=hdp-3.1",
    disconnect: "!disconnect source replica",
    reconnect: "!reconnect source replica",
    repeat: "!repeat 12 INSERT INTO orders VALUES (${i});",
    fault: "!fault load.copy-file kind=error times=3",
    ask: "!ask What does the replica show?",
    note: "!note The job hangs here.",
  }),
);

const FIRST_STEPS: readonly HelpEntry[] = [
  ["CREATE DATABASE sales;", "HiveQL runs on the cluster in the prompt."],
  ["!policy dr database=sales", "Sets up replication to the second cluster."],
  ["!replicate dr", "Dumps and loads, once."],
  ["on=replica SHOW DATABASES;", "Modifiers go before a statement."],
  ["as=job hold=txn.commit INSERT …;", "Freezes a statement, until !continue job."],
  ["!replicate dr fault=load.event", "Crashes a load."],
  ["!advance 1h", "Moves the clock."],
];

const FAILPOINT_ENTRIES: readonly HelpEntry[] = [
  ["nth=N", "After hold or fault: which time the point is reached."],
  ["table=NAME", "After hold or fault: counts only this table's points."],
  ["kind=error", "After fault: an error that Hive's own handling sees, and no crash."],
  ["times=N", "After fault: hits this many matches in a row."],
];

const TOPICS = new Map<string, () => readonly HelpEntry[]>([
  ["actions", () => ACTION_NAMES.map((name) => [`!${name}`, describeKey(actionNamed(name) as Action, name)])],
  ["modifiers", () => [...Object.keys(MODIFIERS).map((key) => modifierEntry(key as Modifier)), ...FAILPOINT_ENTRIES]],
  ["points", () => Object.entries(POINTS)],
  ["invariants", () => Object.entries(INVARIANTS)],
]);

export const COMMAND_NAMES = [...Object.keys(COMMANDS), ...ACTION_NAMES];
export const HELP_TOPICS = [...TOPICS.keys(), ...COMMAND_NAMES];

export function help(topic: string | undefined): string[] {
  if (topic === undefined) {
    return [
      style.bold("Try, with Tab to complete"),
      ...list(FIRST_STEPS),
      style.bold("The shell"),
      ...list(Object.values(COMMANDS)),
      style.bold("Actions"),
      ...wrapAfter("  ", ACTION_NAMES.map((name) => `!${name}`).join(" ")),
    ];
  }
  const name = topic.toLowerCase().replace(/^!|=$/g, "");
  const action = actionNamed(name);
  const entries = [...(TOPICS.get(name)?.() ?? [])];
  if (Object.hasOwn(COMMANDS, name)) entries.push(COMMANDS[name as keyof typeof COMMANDS]);
  if (Object.hasOwn(MODIFIERS, name)) entries.push(modifierEntry(name as Modifier));
  if (action) return [...helpOn(action), ...list(entries)];
  if (entries.length === 0) throw new Mistake(unknown("topic", topic, HELP_TOPICS));
  return list(entries);
}

function helpOn(action: Action): string[] {
  const keys = [...keysOf(action).keys()].filter((key) => key !== action.name && key !== "steps");
  const own = keys.filter((key) => !Object.hasOwn(MODIFIERS, key));
  const modifiers = keys.filter((key) => !own.includes(key) && key !== "cluster");
  const takesModifiers = !ALWAYS.some((key) => key === action.name);
  return [
    style.bold(EXAMPLES.get(action.name) ?? `!${action.name} VALUE`),
    ...wrap(describeKey(action, action.name)),
    ...list(own.map((key) => [`${key}=`, describeKey(action, key)])),
    ...(takesModifiers ? wrap(`Modifiers: ${modifiers.join(", ")}.`) : []),
  ];
}

function describeKey(action: Action, key: string): string {
  return keysOf(action).get(key)?.description ?? "";
}

function modifierEntry(key: Modifier): HelpEntry {
  return [`${key}=`, MODIFIERS[key].description ?? ""];
}

function list(entries: readonly HelpEntry[]): string[] {
  const width = Math.max(0, ...entries.map(([term]) => term.length));
  return entries.flatMap(([term, meaning]) => wrapAfter(`  ${style.cyan(term.padEnd(width))}  `, meaning));
}
