// What runs really exercised, counted from their traces.
import { CONSTRAINT_EVENTS, type EventMessage } from "../emulator/metastore/events.js";
import { POINTS } from "../emulator/points.js";
import type { TraceEvent } from "../sim/trace.js";
import { ACTION_TYPES } from "./generator/moves.js";

const CATEGORIES = [
  "versions",
  "actions",
  "steps",
  "points",
  "holds",
  "faults",
  "errors",
  "events",
  "replayed",
] as const;

export type Category = (typeof CATEGORIES)[number];
export type Coverage = Record<Category, Record<string, number>>;

const EVENT_TYPES: readonly EventMessage["type"][] = [
  "CREATE_DATABASE",
  "ALTER_DATABASE",
  "DROP_DATABASE",
  "CREATE_TABLE",
  "ALTER_TABLE",
  "DROP_TABLE",
  "ADD_PARTITION",
  "ALTER_PARTITION",
  "DROP_PARTITION",
  "INSERT",
  "UPDATE_TBL_COL_STAT_EVENT",
  "UPDATE_PART_COL_STAT_EVENT",
  "OPEN_TXN",
  "ALLOC_WRITE_ID_EVENT",
  "COMMIT_TXN",
  "ABORT_TXN",
  "CREATE_FUNCTION",
  "DROP_FUNCTION",
  "DROP_CONSTRAINT",
  ...Object.values(CONSTRAINT_EVENTS),
];

export function emptyCoverage(): Coverage {
  // Without a prototype V8 keeps an object as a hash table, which suits keys that come in any order.
  return Object.fromEntries(CATEGORIES.map((category) => [category, Object.create(null)])) as Coverage;
}

export function count(counts: Record<string, number>, key: string, times = 1): void {
  counts[key] = (counts[key] ?? 0) + times;
}

export function addCoverage(total: Coverage, more: Coverage): void {
  for (const category of CATEGORIES) {
    for (const [key, times] of Object.entries(more[category])) count(total[category], key, times);
  }
}

export function countEvent(coverage: Coverage, event: TraceEvent): void {
  const { type } = event;
  if (type === "point") count(coverage.points, event.point);
  else if (type === "event-logged") count(coverage.events, event.eventType);
  else if (type === "step") count(coverage.steps, event.action);
  else if (type === "event-replayed" && !event.skipped) count(coverage.replayed, event.dumpType);
  else if (type === "held") count(coverage.holds, event.point);
  else if (type === "fault") count(coverage.faults, `${event.kind} at ${event.point}`);
  else if (type === "statement-failed") count(coverage.errors, String(event.code ?? "no code"));
}

/** For each category that has a full list. */
export function neverExercised(coverage: Coverage): Partial<Record<Category, string[]>> {
  const points = Object.keys(POINTS);
  const missing = (category: Category, all: readonly string[]): string[] =>
    all.filter((key) => !coverage[category][key]);
  return {
    actions: missing("actions", ACTION_TYPES),
    points: missing("points", points),
    holds: missing("holds", points),
    faults: missing(
      "faults",
      points.flatMap((point) => [`crash at ${point}`, `error at ${point}`]),
    ),
    events: missing("events", EVENT_TYPES),
  };
}
