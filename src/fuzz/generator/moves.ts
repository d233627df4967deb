// The kinds of move, how often each is drawn, and the actions that each stands for.
import { isMaterializedView, isTransactional, kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { PointName } from "../../scenario/format/points.js";
import type { ExecutionMode, LinkName, OperatorAction, TableAction } from "../cases/actions.js";
import type { BreakableRule, SetupOptions } from "../cases/setup.js";
import { pointsOf } from "../operator/workload.js";
import type { Chooser } from "./chooser.js";
import {
  discovery,
  exchangePartition,
  expiry,
  externalChange,
  failover,
  migration,
  redefinedTable,
  replacedTable,
} from "./compound/between-runs.js";
import { overlap } from "./compound/overlap.js";
import {
  busyMiddle,
  failedBootstrap,
  failedCopy,
  lateLog,
  racedLoad,
  replacedInBootstrap,
  retriedLoad,
  statisticsInBootstrap,
  swappedTable,
} from "./compound/troubled-runs.js";
import {
  abortedWrite,
  compactionRace,
  hiddenColumn,
  lateWrite,
  longWrite,
  overtakenWrite,
  refilledPartition,
  uncleanedBootstrap,
  uncountedWrite,
} from "./compound/writes.js";
import { alteration, lull, MINUTE_MS, retentions } from "./phrases.js";

interface MoveKind {
  readonly weight: number;
  /** No run's mix leaves this move out. */
  readonly isEssential?: boolean;
  /** The move's weight among those that a run may begin with, while nothing is broken or held. */
  readonly featured?: number;
  /** The options of a run that begins with the move, which would seldom apply without them. */
  readonly suits?: SetupOptions;
  /** The same for its versions, unless the campaign names one. */
  readonly versions?: "newest" | "upgraded";
  /** Only a campaign on Hive 4 with the fuzzer's own links has the move. */
  readonly needsHive4?: boolean;
  /** A run that breaks this rule draws the move often. */
  readonly serves?: BreakableRule;
  /** A generator sees the effect of each action before it chooses the next. */
  choose(chooser: Chooser): OperatorAction | Iterable<OperatorAction>;
}

const COMPACTOR_POINTS: readonly PointName[] = ["compact.write", "compact.clean"];

const BY_HAND_WITHOUT_NAME: SetupOptions = {
  manual: true,
  unnamedLoads: true,
  into: undefined,
  third: undefined,
  plainTables: "everywhere",
};

function withMode(chooser: Chooser, action: TableAction): TableAction {
  return { ...action, ...chooser.statementMode(pointsOf(action.type), action.table) };
}

function statement(weight: number, choose: (chooser: Chooser) => TableAction): MoveKind {
  return { weight, choose: (chooser) => withMode(chooser, choose(chooser)) };
}

/** A statement that needs a table. The move does nothing if `find` gives none. */
function onTable(
  weight: number,
  choose: (chooser: Chooser, table: string) => TableAction,
  find = (chooser: Chooser): string | undefined => chooser.table(),
): MoveKind {
  return {
    weight,
    choose(chooser) {
      const table = find(chooser);
      return table ? withMode(chooser, choose(chooser, table)) : [];
    },
  };
}

const ACID = (chooser: Chooser): string | undefined => chooser.acidTable();
const PARTITIONED = (chooser: Chooser): string | undefined => chooser.partitionedTable();

function replicate(
  chooser: Chooser,
  link: LinkName,
  mode: ExecutionMode = chooser.replicationMode(link),
): OperatorAction {
  return { type: "replicate", link, ...mode, abandons: chooser.rng.flag(0.5), repeats: chooser.rng.flag(0.05) };
}

function advance(chooser: Chooser, durationMs: number): OperatorAction {
  const { main, rng } = chooser;
  const scheduled = main.isScheduled && rng.chance(0.5) ? main.points() : undefined;
  return { type: "advance", durationMs, ...chooser.mode(scheduled ?? COMPACTOR_POINTS) };
}

function anyTask({ rng, operator }: Chooser): string {
  return rng.pick([...operator.harness.tasks.keys()]) ?? "";
}

const KINDS = {
  "create-table": {
    ...statement(6, (c) => ({ type: "create-table", table: c.newName(), ...c.definition() })),
    isEssential: true,
  },
  "create-as-select": onTable(2, (c, from) => ({
    type: "create-as-select",
    table: c.newName(1),
    from,
    storage: c.definition().storage,
  })),
  insert: {
    ...onTable(14, (c, table) => ({ type: "insert", table, rows: c.rows(), dynamic: c.rng.flag(0.4) })),
    isEssential: true,
  },
  "insert-overwrite": onTable(3, (c, table) => ({
    type: "insert-overwrite",
    table,
    rows: c.rows(),
    dynamic: c.rng.flag(0.4),
  })),
  "self-insert": onTable(
    1,
    (c, table) => ({ type: "self-insert", table, rows: c.rows() }),
    (c) => c.table(isTransactional),
  ),
  "multi-insert": onTable(3, (c, table) => ({
    type: "multi-insert",
    table,
    also: c.table() ?? table,
    rows: c.rows(2),
    overwrites: c.rng.flag(0.3),
  })),
  "load-data": onTable(2, (c, table) => ({ type: "load-data", table, rows: c.rows() })),
  update: onTable(4, (c, table) => ({ type: "update", table, v: c.word(), ...c.filter() }), ACID),
  delete: onTable(3, (c, table) => ({ type: "delete", table, ...c.filter() }), ACID),
  merge: onTable(2, (c, table) => ({ type: "merge", table, rows: [c.oldRow(), ...c.rows()] }), ACID),
  select: { ...onTable(4, (c, table) => ({ type: "select", table, counts: c.rng.flag(0.25) })), isEssential: true },
  analyze: {
    weight: 2,
    choose(c) {
      const table = c.table();
      if (!table) return [];
      const mode = c.statementMode(pointsOf("analyze"), table);
      const analyze: TableAction = {
        type: "analyze",
        table,
        columns: c.rng.flag(0.4),
        noscan: c.rng.flag(0.6),
        ...mode,
      };
      return mode.as ? analyze : [analyze, { type: "select", table, counts: true }];
    },
  },
  concatenate: onTable(1, (c, table) => ({ type: "concatenate", table, p: c.partition() })),
  import: onTable(1, (c, from) => ({ type: "import", table: c.newName(1), from })),
  "exchange-partition": { weight: 3, choose: exchangePartition },
  truncate: onTable(2, (c, table) => ({ type: "truncate", table, p: c.rng.pick([undefined, c.partition()]) })),
  "drop-table": {
    ...onTable(2, (c, table) => ({ type: "drop-table", table, purge: c.rng.flag(0.3) })),
    serves: "switch-left-on",
  },
  "rename-table": onTable(3, (c, table) => ({ type: "rename-table", table, to: c.newName(1) })),
  "move-table": onTable(
    1,
    (_, table) => ({ type: "move-table", table }),
    (c) => c.table((table) => kindOf(table) === "external"),
  ),
  "add-partition": onTable(
    2,
    (c, table) => ({
      type: "add-partition",
      table,
      p: c.partition(),
      elsewhere: c.rng.flag(0.5),
    }),
    PARTITIONED,
  ),
  "drop-partition": onTable(2, (c, table) => ({ type: "drop-partition", table, p: c.partition() }), PARTITIONED),
  "rename-partition": onTable(
    3,
    (c, table) => ({
      type: "rename-partition",
      table,
      p: c.partition(),
      to: c.partition(),
    }),
    PARTITIONED,
  ),
  "add-column": onTable(1, (c, table) => ({ type: "add-column", table, cascade: c.rng.flag(0.6) })),
  "table-properties": onTable(1, (_, table) => ({ type: "table-properties", table })),
  "alter-table": onTable(4, alteration),
  "repair-table": onTable(1, (_, table) => ({ type: "repair-table", table }), PARTITIONED),
  "land-files": { weight: 1, featured: 1, choose: discovery },
  materialize: statement(3, (c) => ({
    type: "materialize",
    table: c.object(isMaterializedView, "m1"),
    from: c.table(),
    partitioned: c.rng.flag(0.3),
    transactional: c.rng.flag(0.5),
    drops: c.rng.flag(0.3),
  })),
  "add-constraint": onTable(1, (c, table) => ({
    type: "add-constraint",
    table,
    constraint: c.rng.pick(["primary-key", "unique", "not-null"] as const),
  })),
  "add-foreign-key": onTable(2, (c, table) => ({ type: "add-foreign-key", table, parent: c.table() ?? table })),
  "drop-constraint": onTable(2, (_, table) => ({ type: "drop-constraint", table })),
  view: {
    weight: 2,
    choose: (c) => ({
      type: "view",
      name: c.object((table) => kindOf(table) === "view", "v1"),
      table: c.table(),
      partitioned: c.rng.flag(0.4),
      alters: c.rng.flag(0.6),
    }),
  },
  function: { weight: 1, choose: (c) => ({ type: "function", name: "f1", withJar: c.rng.flag(0.8) }) },
  "database-properties": { weight: 1, choose: (c) => ({ type: "database-properties", owner: c.rng.flag(0.3) }) },
  "other-database": { weight: 1, choose: (c) => ({ type: "other-database", ...c.mode(["txn.commit"]) }) },
  stream: {
    weight: 4,
    serves: "large-batch",
    choose: (c) => ({
      type: "stream",
      name: c.rng.pick(["feed1", "feed1", "feed2"]),
      table: c.acidTable(),
      rows: c.rng.chance(0.8) ? c.rows() : undefined,
      end: c.rng.pick([
        undefined,
        undefined,
        "commit",
        "commit",
        "commit",
        "commit",
        "abort",
        "close",
        "kill",
      ] as const),
      dynamic: c.rng.flag(0.5),
      batchSize: c.rng.pick([2, 3, 5]),
      fault: c.mode(["txn.commit"], 0).fault,
    }),
  },
  compact: {
    weight: 3,
    choose(c) {
      const on = c.cluster();
      const table = c.table(isTransactional, on);
      if (!table) return [];
      const request: OperatorAction = { type: "compact", on, table, minor: c.rng.flag(0.4) };
      return c.rng.chance(0.7) ? [request, advance(c, MINUTE_MS)] : request;
    },
  },
  "read-replica": {
    weight: 2,
    choose(c) {
      const on = c.replica();
      const table = c.table(undefined, on);
      if (!table) return [];
      const aggregates = c.rng.flag(0.4);
      const mode = aggregates ? {} : c.mode(["query.read"], 0.7);
      return { type: "read-replica", on, table, aggregates, ...mode };
    },
  },
  "drop-source": { weight: 1, choose: () => ({ type: "drop-source" }) },
  advance: {
    weight: 3,
    isEssential: true,
    choose: (c) => advance(c, c.rng.pick([0.25, 1, 6, 10, 10, 10, 70]) * MINUTE_MS),
  },
  /** Time passes until events and files have nearly expired, or have expired. */
  lapse: { weight: 1, choose: (c) => advance(c, retentions(c, c.rng.pick([0.5, 0.75, 1.25]))) },
  /** The database is idle for longer than the retention, while replication runs in good time. */
  lull: { weight: 1, featured: 2, choose: lull },
  overlap: { weight: 3, featured: 5, isEssential: true, choose: overlap },
  "aborted-write": { weight: 2, featured: 7, choose: abortedWrite },
  "uncleaned-bootstrap": { weight: 1, featured: 1, versions: "newest", choose: uncleanedBootstrap },
  "hidden-column": { weight: 1, featured: 1, versions: "newest", choose: hiddenColumn },
  "long-write": { weight: 2, featured: 6, choose: longWrite },
  "compaction-race": { weight: 2, featured: 2, choose: compactionRace },
  "overtaken-write": { weight: 1, featured: 1, needsHive4: true, choose: overtakenWrite },
  "late-write": { weight: 1, featured: 1, versions: "newest", choose: lateWrite },
  "uncounted-write": { weight: 1, featured: 2, versions: "newest", choose: uncountedWrite },
  "refilled-partition": { weight: 1, featured: 1, choose: refilledPartition },
  "redefined-table": { weight: 1, featured: 2, choose: redefinedTable },
  "external-change": { weight: 1, featured: 3, versions: "newest", choose: externalChange },
  "replaced-table": { weight: 1, choose: replacedTable },
  "swapped-table": { weight: 1, featured: 2, suits: BY_HAND_WITHOUT_NAME, choose: swappedTable },
  expiry: { weight: 1, featured: 1, choose: expiry },
  "failed-bootstrap": { weight: 1, featured: 2, choose: failedBootstrap },
  "statistics-in-bootstrap": {
    weight: 1,
    featured: 1,
    suits: { plainTables: "everywhere" },
    versions: "newest",
    choose: statisticsInBootstrap,
  },
  "replaced-in-bootstrap": { weight: 1, featured: 2, versions: "newest", choose: replacedInBootstrap },
  "late-log": { weight: 1, featured: 2, versions: "upgraded", choose: lateLog },
  "busy-middle": {
    weight: 1,
    featured: 2,
    suits: { third: "chain", unnamedLoads: undefined },
    versions: "newest",
    choose: busyMiddle,
  },
  "raced-load": { weight: 1, featured: 4, versions: "newest", choose: racedLoad },
  "retried-load": { weight: 2, featured: 2, choose: retriedLoad },
  migration: { weight: 6, featured: 5, versions: "upgraded", isEssential: true, choose: migration },
  "failed-copy": { weight: 1, featured: 3, needsHive4: true, choose: failedCopy },
  failover: { weight: 3, featured: 8, needsHive4: true, suits: { manual: undefined }, choose: failover },
  replicate: { weight: 14, isEssential: true, choose: (c) => replicate(c, c.link()) },
  "metadata-only": { weight: 1, choose: (c) => [replicate(c, "spare"), replicate(c, "spare", {})] },
  patterns: { weight: 1, choose: (c) => ({ type: "patterns", link: c.link(), ...c.patterns() }) },
  "external-tables": {
    weight: 3,
    serves: "switch-left-on",
    choose: (c) => ({ type: "external-tables", link: c.link() }),
  },
  suspend: { weight: 1, choose: (c) => ({ type: "suspend", link: c.link() }) },
  rebuild: { weight: 1, choose: (c) => ({ type: "rebuild", link: c.link() }) },
  promote: { weight: 1, choose: (c) => (c.rng.chance(0.3) ? { type: "promote", link: c.link() } : []) },
  "abort-replayed": {
    weight: 2,
    serves: "abort-replayed",
    choose: (c) => ({ type: "abort-replayed", link: c.link() }),
  },
  upgrade: { weight: 6, isEssential: true, choose: () => ({ type: "upgrade" }) },
  continue: {
    weight: 16,
    isEssential: true,
    choose(c) {
      const name = anyTask(c);
      const points = c.operator.harness.tasks.get(name)?.handler.points?.() ?? [];
      const { hold, fault } = c.mode(points, points.length > 6 ? 0.4 : 0.1);
      return { type: "continue", name, hold, fault };
    },
  },
  kill: { weight: 2, choose: (c) => ({ type: "kill", name: anyTask(c) }) },
  abort: { weight: 2, choose: (c) => ({ type: "abort", name: c.rng.pick([anyTask(c), anyTask(c), "feed1"]) }) },
  stop: { weight: 1, choose: (c) => ({ type: "stop", on: c.cluster() }) },
  disconnect: {
    weight: 1,
    choose(c) {
      const { from, to } = c.anyLink().route;
      return from === to ? [] : { type: "disconnect", between: [from, to] };
    },
  },
  repair: { weight: 20, isEssential: true, choose: () => ({ type: "repair" }) },
} satisfies Record<Exclude<OperatorAction["type"], "transaction">, MoveKind> & Record<string, MoveKind>;

export type MoveName = keyof typeof KINDS;

export const MOVES: Readonly<Record<MoveName, MoveKind>> = KINDS;
