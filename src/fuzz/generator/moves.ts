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

function statement(weight: number, choose: (chooser: Chooser) => TableAction, isEssential = false): MoveKind {
  return {
    weight,
    isEssential,
    choose(chooser) {
      const action = choose(chooser);
      return { ...action, ...chooser.statementMode(pointsOf(action.type), action.table) };
    },
  };
}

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
  "create-table": statement(6, (c) => ({ type: "create-table", table: c.newName(), ...c.definition() }), true),
  "create-as-select": statement(2, (c) => ({
    type: "create-as-select",
    table: c.newName(1),
    from: c.table(),
    storage: c.definition().storage,
  })),
  insert: statement(14, (c) => ({ type: "insert", table: c.table(), rows: c.rows(), dynamic: c.rng.flag(0.4) }), true),
  "insert-overwrite": statement(3, (c) => ({
    type: "insert-overwrite",
    table: c.table(),
    rows: c.rows(),
    dynamic: c.rng.flag(0.4),
  })),
  "self-insert": statement(1, (c) => ({ type: "self-insert", table: c.table(isTransactional), rows: c.rows() })),
  "multi-insert": statement(3, (c) => ({
    type: "multi-insert",
    table: c.table(),
    also: c.table(),
    rows: c.rows(2),
    overwrites: c.rng.flag(0.3),
  })),
  "load-data": statement(2, (c) => ({ type: "load-data", table: c.table(), rows: c.rows() })),
  update: statement(4, (c) => ({ type: "update", table: c.acidTable(), v: c.word(), ...c.filter() })),
  delete: statement(3, (c) => ({ type: "delete", table: c.acidTable(), ...c.filter() })),
  merge: statement(2, (c) => ({ type: "merge", table: c.acidTable(), rows: [c.oldRow(), ...c.rows()] })),
  select: statement(4, (c) => ({ type: "select", table: c.table(), counts: c.rng.flag(0.25) }), true),
  analyze: {
    weight: 2,
    choose(c) {
      const table = c.table();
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
  concatenate: statement(1, (c) => ({ type: "concatenate", table: c.table(), p: c.partition() })),
  import: statement(1, (c) => ({ type: "import", table: c.newName(1), from: c.table() })),
  "exchange-partition": { weight: 3, choose: exchangePartition },
  truncate: statement(2, (c) => ({ type: "truncate", table: c.table(), p: c.rng.pick([undefined, c.partition()]) })),
  "drop-table": {
    ...statement(2, (c) => ({ type: "drop-table", table: c.table(), purge: c.rng.flag(0.3) })),
    serves: "switch-left-on",
  },
  "rename-table": statement(3, (c) => ({ type: "rename-table", table: c.table(), to: c.newName(1) })),
  "move-table": statement(1, (c) => ({ type: "move-table", table: c.table((table) => kindOf(table) === "external") })),
  "add-partition": statement(2, (c) => ({
    type: "add-partition",
    table: c.partitionedTable(),
    p: c.partition(),
    elsewhere: c.rng.flag(0.5),
  })),
  "drop-partition": statement(2, (c) => ({ type: "drop-partition", table: c.partitionedTable(), p: c.partition() })),
  "rename-partition": statement(3, (c) => ({
    type: "rename-partition",
    table: c.partitionedTable(),
    p: c.partition(),
    to: c.partition(),
  })),
  "add-column": statement(1, (c) => ({ type: "add-column", table: c.table(), cascade: c.rng.flag(0.6) })),
  "table-properties": statement(1, (c) => ({ type: "table-properties", table: c.table() })),
  "alter-table": statement(4, (c) => alteration(c, c.table())),
  "repair-table": statement(1, (c) => ({ type: "repair-table", table: c.partitionedTable() })),
  "land-files": { weight: 1, featured: 1, choose: discovery },
  materialize: statement(3, (c) => ({
    type: "materialize",
    table: c.object(isMaterializedView, "m1"),
    from: c.table(),
    partitioned: c.rng.flag(0.3),
    transactional: c.rng.flag(0.5),
    drops: c.rng.flag(0.3),
  })),
  "add-constraint": statement(1, (c) => ({
    type: "add-constraint",
    table: c.table(),
    constraint: c.rng.pick(["primary-key", "unique", "not-null"] as const),
  })),
  "add-foreign-key": statement(2, (c) => ({ type: "add-foreign-key", table: c.table(), parent: c.table() })),
  "drop-constraint": statement(2, (c) => ({ type: "drop-constraint", table: c.table() })),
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
      const request: OperatorAction = {
        type: "compact",
        on,
        table: c.table(isTransactional, on),
        minor: c.rng.flag(0.4),
      };
      return request.table && c.rng.chance(0.7) ? [request, advance(c, MINUTE_MS)] : request;
    },
  },
  "read-replica": {
    weight: 2,
    choose(c) {
      const on = c.replica();
      const aggregates = c.rng.flag(0.4);
      const mode = aggregates ? {} : c.mode(["query.read"], 0.7);
      return { type: "read-replica", on, table: c.table(undefined, on), aggregates, ...mode };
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
