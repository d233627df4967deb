// Turns moves into the steps of a conformance scenario. It runs them in the emulator as it goes, to know the tables.
import type { Cluster } from "../../src/emulator/cluster/cluster.js";
import { isTransactional } from "../../src/emulator/metastore/objects/kinds.js";
import type { Storage } from "../../src/fuzz/cases/actions.js";
import { DATABASE, REPLICA, SOURCE } from "../../src/fuzz/cases/setup.js";
import { plan } from "../../src/fuzz/operator/statements/plan-statement.js";
import type { DataMap } from "../../src/scenario/format/data.js";
import { StepRunner } from "../../src/scenario/run/step-runner.js";
import { RELEASES, type Release } from "../hive/releases.js";
import { Causes } from "./causes.js";
import type { Move } from "./moves.js";
import type { Registered } from "./registered.js";

/** What is compared about a step. */
export type Aspect = "outcome" | "rows" | "directories" | "events";

export interface ScriptStep {
  readonly step: DataMap;
  /** The index of the move that it belongs to. */
  readonly move: number;
  readonly aspect?: Aspect;
  /** The departures whose causes are present, and which may show here. */
  readonly foreseen?: readonly Registered[];
}

interface Dialect {
  readonly storages: readonly Storage[];
  readonly setup: readonly DataMap[];
  readonly cycle: readonly DataMap[];
  readonly comparesEvents: boolean;
  /** Whether the write ids in the names of directories must agree. */
  readonly comparesWriteIds: boolean;
}

const TRANSACTIONAL: readonly Storage[] = ["full-acid", "full-acid", "insert-only"];
const ROOT = `'hive.repl.rootdir'='hdfs://${SOURCE}:8020/apps/hive/repl'`;

/** Neither release that stands in for HDP takes a write id for just the statements that HDP does. */
export const DIALECTS: Readonly<Record<Release, Dialect>> = {
  // This release replicates ACID rows only in a bootstrap, and logs fewer events than HDP.
  "3.1.3": {
    storages: TRANSACTIONAL,
    setup: [],
    cycle: [
      { sql: `DROP DATABASE IF EXISTS ${DATABASE} CASCADE`, on: REPLICA },
      { sql: `REPL DUMP ${DATABASE}`, save: "dump" },
      { sql: `REPL LOAD ${DATABASE} FROM '\${dump.dump_dir}'`, on: REPLICA },
    ],
    comparesEvents: false,
    comparesWriteIds: false,
  },
  "4.0.1": {
    storages: TRANSACTIONAL,
    setup: [{ policy: "dr", database: DATABASE, retries: 0 }],
    cycle: [{ replicate: "dr" }],
    comparesEvents: true,
    comparesWriteIds: false,
  },
  "hive-4.0": {
    storages: [...TRANSACTIONAL, "external"],
    setup: [],
    cycle: [
      { sql: `REPL DUMP ${DATABASE} WITH (${ROOT}, 'hive.repl.include.external.tables'='false')` },
      { sql: `REPL LOAD ${DATABASE} INTO ${DATABASE} WITH (${ROOT})`, on: REPLICA },
    ],
    comparesEvents: true,
    comparesWriteIds: true,
  },
};

const MARK = { metastore: "SELECT MAX(EVENT_ID) AS EVENT_ID FROM NOTIFICATION_LOG", save: "mark" };
const EVENTS = {
  metastore: "SELECT EVENT_TYPE, TBL_NAME FROM NOTIFICATION_LOG WHERE EVENT_ID > ${mark} ORDER BY EVENT_ID",
};

/** The rows of a table, and the names in its directory and in those of its partitions. */
function* looksAt(cluster: Cluster, name: string): Generator<[DataMap, Aspect, Registered[]?]> {
  const table = cluster.catalog.tables.get({ dbName: DATABASE, tableName: name });
  if (!table) return;
  const on: DataMap = cluster.name === SOURCE ? {} : { on: cluster.name };
  yield [{ sql: `SELECT * FROM ${DATABASE}.${name}`, ...on }, "rows"];
  for (const { sd } of [table, ...cluster.catalog.partitions.list(table)]) {
    const foreseen: Registered[] = !isTransactional(table) && sd.numBuckets > 0 ? ["mapreduce-writes-empty-files"] : [];
    yield [{ ls: sd.location.replace(/^hdfs:\/\/[^/]+/, ""), ...on }, "directories", foreseen];
  }
}

/** `loadEngine` must have finished. */
export function scriptOf(release: Release, moves: readonly Move[]): ScriptStep[] {
  const { setup, cycle, comparesEvents } = DIALECTS[release];
  const clusters = [SOURCE, REPLICA].map((name) => ({ name, version: RELEASES[release].emulated }));
  const runner = new StepRunner({ clusters, ignores: "all" });
  const [source, replica] = [runner.world.cluster(SOURCE), runner.world.cluster(REPLICA)];
  const script: ScriptStep[] = [];
  const causes = new Causes(source);
  let move = -1;
  const add = (step: DataMap, aspect?: Aspect, foreseen?: readonly Registered[]): void => {
    runner.execute(step);
    script.push({ step, move, aspect, foreseen });
  };
  add({ sql: `CREATE DATABASE ${DATABASE} WITH DBPROPERTIES ('repl.source.for'='dr')` });
  for (const step of setup) add(step);
  for (const action of moves) {
    move++;
    if (action.type === "cycle") {
      const mayFail = release === "3.1.3" && causes.hasOrphanedConstraint;
      const foreseen: Registered[] = mayFail ? ["column-change-orphans-constraints"] : [];
      for (const step of cycle) add(step, "outcome", step === cycle.at(-1) ? foreseen : []);
      add({ sql: `SHOW TABLES IN ${DATABASE}`, on: REPLICA }, "rows");
      for (const { tableName } of replica.catalog.tables.list(DATABASE)) {
        for (const look of looksAt(replica, tableName)) add(...look);
      }
      continue;
    }
    const planned = plan(action, { cluster: source, database: DATABASE, serial: move });
    if (!planned) continue;
    if (planned.prelude) add({ sql: planned.prelude }, "outcome");
    if (comparesEvents) add(MARK);
    add({ sql: planned.sql }, "outcome");
    causes.notice(action);
    const changed = new Set([action.type === "rename-table" ? action.to : action.table]);
    if (action.type === "multi-insert") changed.add(action.also);
    const foreseen = [...changed].flatMap((name) => causes.ofStatistics(name) ?? []).slice(0, 1);
    if (action.type === "multi-insert") foreseen.push("multi-insert-interleaves-events");
    if (comparesEvents) add(EVENTS, "events", foreseen);
    for (const name of changed) for (const look of looksAt(source, name)) add(...look);
  }
  runner.close();
  return script;
}
