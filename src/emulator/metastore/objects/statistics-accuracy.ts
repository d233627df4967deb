// Hive's StatsSetupConst: the basic statistics in a table's or partition's parameters, and the flag that vouches for them.
import { memoized } from "../../../collections/memo.js";
import { type FieldSchema, type Partition, type Table, withParameters } from "./objects.js";
import type { ValidWriteIds } from "./valid-write-ids.js";

/** What has statistics of its own: a partition, or an unpartitioned table. */
export type Holder = Table | Partition;

export const BASIC_STATISTICS = ["numFiles", "numRows", "rawDataSize", "totalSize"] as const;
export const STATS_ACCURATE = "COLUMN_STATS_ACCURATE";

interface Accuracy {
  readonly basic: boolean;
  readonly columns: readonly string[];
}

const STALE: Accuracy = { basic: false, columns: [] };

/** It is an ordinary parameter, so a user may have put anything there. */
const parseAccuracy = memoized((text): Accuracy => {
  try {
    const { BASIC_STATS, COLUMN_STATS } = JSON.parse(text) ?? {};
    return { basic: BASIC_STATS === "true", columns: Object.keys(COLUMN_STATS ?? {}) };
  } catch {
    return STALE;
  }
});

export function accuracyOf({ parameters }: Holder): Accuracy {
  const text = parameters[STATS_ACCURATE];
  return text === undefined ? STALE : parseAccuracy(text);
}

function accuracyText({ basic, columns }: Accuracy): string | undefined {
  const parts = basic ? ['"BASIC_STATS":"true"'] : [];
  const entries = [...new Set(columns)].sort().map((name) => `${JSON.stringify(name)}:"true"`);
  if (entries.length > 0) parts.push(`"COLUMN_STATS":{${entries}}`);
  return parts.length > 0 ? `{${parts}}` : undefined;
}

/** The same object, if that changes nothing. */
export function withAccuracy<T extends Holder>(holder: T, change: Partial<Accuracy>): T {
  const before = accuracyOf(holder);
  const { basic = before.basic, columns = before.columns } = change;
  const isSame = columns.length === before.columns.length && columns.every((name) => before.columns.includes(name));
  if (isSame && basic === before.basic) return holder;
  return withParameters(holder, { [STATS_ACCURATE]: accuracyText({ basic, columns }) });
}

/** The figures stay, and nothing vouches for them. */
export function asStale<T extends Holder>(holder: T): T {
  return withAccuracy(holder, STALE);
}

/** Accurately empty, in its basic statistics and in these columns. */
export function asEmpty<T extends Holder>(holder: T, columns: readonly FieldSchema[]): T {
  return withParameters(holder, {
    numFiles: "0",
    numRows: "0",
    rawDataSize: "0",
    totalSize: "0",
    [STATS_ACCURATE]: accuracyText({ basic: true, columns: columns.map(({ name }) => name) }),
  });
}

export function basicStatistic({ parameters }: Holder, key: (typeof BASIC_STATISTICS)[number]): number | undefined {
  const text = parameters[key];
  return text !== undefined && /^-?\d{1,15}$/.test(text) ? Number(text) : undefined;
}

/** Statistics are not versioned: they hold only for a snapshot that sees the write that left them. */
export function asSeenBy<T extends Holder>(holder: T, writeIds: ValidWriteIds | undefined): T {
  return !holder.writeId || !writeIds || writeIds.isValid(holder.writeId) ? holder : asStale(holder);
}
