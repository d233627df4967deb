// The differences that the registry of departures has, and that generated scripts meet. Each takes out of the two
// answers just what it explains, so that whatever else differs at that step is still found.
import type { CONFORMANCE } from "../../src/emulator/versions/departures/conformance.js";
import type { Answer } from "../answer.js";

export interface Answers {
  readonly hive: Answer;
  readonly hivesim: Answer;
}

type Rows = NonNullable<Answer["rows"]>;

export const linesOf = ({ rows = [] }: Answer): string[] => rows.map(([first]) => first ?? "NULL");

/** The multiset difference: `items` less `others`. */
export function surplus(items: readonly string[], others: readonly string[]): string[] {
  const left = [...items];
  for (const other of others) if (left.includes(other)) left.splice(left.indexOf(other), 1);
  return left;
}

export function withRows({ hive, hivesim }: Answers, change: (rows: Rows) => Rows): Answers {
  const changed = (answer: Answer): Answer => ({ ...answer, rows: answer.rows && change(answer.rows) });
  return { hive: changed(hive), hivesim: changed(hivesim) };
}

const withoutColumnStatistics = (events: Answers): Answers =>
  withRows(events, (rows) => rows.filter(([type]) => type !== "UPDATE_PART_COL_STAT_EVENT"));

/** The events of the transaction and its write ids keep their places. */
function withTasksSorted(rows: Rows): Rows {
  const isOfTask = ([type]: Rows[number]): boolean => !/_TXN$|^ALLOC_/.test(type ?? "");
  const sorted = rows.filter(isOfTask).sort();
  return rows.map((row) => (isOfTask(row) && sorted.shift()) || row);
}

/** An empty file takes a name, so the next one of its bucket is a copy. */
function withoutEmptyFiles(listings: Answers): Answers {
  const { hive, hivesim } = withRows(listings, (rows) =>
    rows.map(([name]) => [name?.replace(/_copy_\d+$/, "") ?? null]),
  );
  const empty = surplus(linesOf(hive), linesOf(hivesim)).filter((name) => /^\d{6}_0$/.test(name));
  return { hive: { ...hive, rows: hive.rows && surplus(linesOf(hive), empty).map((name) => [name]) }, hivesim };
}

export const REGISTERED = {
  "column-change-orphans-constraints": ({ hive, hivesim }) => ({
    hive: /DDLTask.*NullPointerException/.test(hive.message ?? "") ? {} : hive,
    hivesim,
  }),
  "column-statistics-cross-partitions": withoutColumnStatistics,
  "multi-insert-gathers-once": withoutColumnStatistics,
  "multi-insert-interleaves-events": (events) => withRows(events, withTasksSorted),
  "mapreduce-writes-empty-files": withoutEmptyFiles,
} satisfies Partial<Record<keyof typeof CONFORMANCE, (answers: Answers) => Answers>>;

export type Registered = keyof typeof REGISTERED;
