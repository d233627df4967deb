// Compound moves that change a replicated table between two runs.
import { isPartitioned, kindOf } from "../../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../../emulator/metastore/objects/objects.js";
import { isOlder } from "../../../emulator/versions/profile.js";
import { DEFAULT_VERSION, VERSIONS } from "../../../emulator/versions/versions.js";
import type { PointName } from "../../../scenario/format/points.js";
import type { OperatorAction, StepFailpoint, TableAction } from "../../cases/actions.js";
import { pointsOf } from "../../operator/workload.js";
import type { Chooser } from "../chooser.js";
import {
  type Actions,
  alteration,
  change,
  changes,
  cycle,
  EXTERNAL,
  include,
  insert,
  insertInto,
  MINUTE_MS,
  replacement,
  retentions,
  tableLike,
} from "../phrases.js";

/** A table that has been replicated with its rows gets a new definition. */
export function* redefinedTable(chooser: Chooser): Actions {
  const { rng } = chooser;
  const table = yield* tableLike(chooser, { partitioned: rng.chance(0.7) });
  yield insert(chooser, table);
  yield* include(chooser, table);
  yield* cycle(chooser);
  yield rng.pick<OperatorAction>([{ type: "add-column", table, cascade: rng.flag(0.8) }, alteration(chooser, table)]);
  if (rng.chance(0.5)) yield insert(chooser, table);
  yield* cycle(chooser);
}

/** An external table that has been replicated is made again, or moves to another database. */
export function* externalChange(chooser: Chooser): Actions {
  const { rng } = chooser;
  const table = yield* tableLike(chooser, { storage: rng.pick(EXTERNAL), constrained: undefined });
  yield insert(chooser, table);
  yield* include(chooser, table);
  yield* cycle(chooser);
  yield* rng.chance(0.5) ? replacement(chooser, table) : [{ type: "move-table", table } as const];
  yield* cycle(chooser);
}

/** A directory lands in an external table, and MSCK or partition discovery finds it. */
export function* discovery(chooser: Chooser): Actions {
  const { rng } = chooser;
  const table = yield* tableLike(chooser, { storage: rng.pick(EXTERNAL), partitioned: true });
  yield insertInto(chooser, table, chooser.partition());
  yield* include(chooser, table);
  if (rng.chance(0.5)) yield* cycle(chooser);
  yield { type: "land-files", table, p: chooser.partition() };
  yield rng.pick<OperatorAction>([
    { type: "repair-table", table },
    { type: "advance", durationMs: 6 * MINUTE_MS },
  ]);
}

/** A table is dropped and made again between two runs. */
export function* replacedTable(chooser: Chooser): Actions {
  const table = yield* tableLike(chooser, {});
  yield* include(chooser, table);
  yield* cycle(chooser);
  yield* replacement(chooser, table);
  yield* cycle(chooser);
}

/** Chance seldom gives two alike tables with a partition to exchange, so this move prepares them. */
export function* exchangePartition(chooser: Chooser): Actions {
  const isFit = (table: Table): boolean => isPartitioned(table) && kindOf(table) === "managed";
  const giver = chooser.rng.pick(chooser.operator.maintenance.tablesOn().filter(isFit));
  if (!giver) return;
  const { tableName: from, sd } = giver;
  const table = chooser.table((other) => isFit(other) && other.tableName !== from) ?? chooser.newName(1);
  const layout = { bucketed: sd.numBuckets > 0 || undefined, text: sd.inputFormat.includes("Text") || undefined };
  const p = chooser.partition();
  // The operator skips this if the table exists.
  yield { type: "create-table", table, storage: "managed", partitioned: true, ...layout };
  yield insertInto(chooser, from, p);
  yield { type: "exchange-partition", table, from, p, ...chooser.statementMode(pointsOf("exchange-partition"), table) };
}

/** A write's events expire, or nearly, and nothing else is logged before the next run. */
export function* expiry(chooser: Chooser): Actions {
  yield* cycle(chooser);
  const table = chooser.table();
  if (!table) return;
  yield insert(chooser, table);
  yield { type: "advance", durationMs: retentions(chooser, chooser.rng.pick([0.75, 1.25, 1.25])) };
  yield* cycle(chooser);
}

const WAY_BACK_POINTS: readonly PointName[] = [
  "dump.event",
  "dump.table",
  "dump.finish",
  "load.event",
  "load.table",
  "load.copy-file",
  "load.stamp",
  "load.acknowledge",
];

/** The source gets ahead of its replica, which takes over and changes tables of its own. */
export function* failover(chooser: Chooser): Actions {
  const { rng, main } = chooser;
  const table = yield* tableLike(chooser, {});
  yield insert(chooser, table);
  yield* cycle(chooser);
  const meanwhile = [table, chooser.table()].flatMap((each) => (each && rng.chance(0.7) ? change(chooser, each) : []));
  const ahead = rng.chance(0.7) ? chooser.table() : undefined;
  if (ahead) yield* changes(chooser, ahead);
  const fault = rng.chance(0.4) ? chooser.fault(WAY_BACK_POINTS) : undefined;
  yield { type: "failover", link: main.name, planned: rng.flag(0.4), meanwhile, fault };
}

/** A write to an ACID table dies or fails, before or after an update of that table. */
function* unfinishedWrite(chooser: Chooser): Actions {
  const { rng } = chooser;
  const table = yield* tableLike(chooser, { storage: "full-acid" });
  const fault: StepFailpoint = { at: "txn.commit", kind: rng.pick([undefined, "error"]) };
  const failed: TableAction = { type: "insert", table, rows: chooser.rows(), fault };
  const update: TableAction = { type: "update", table, v: "before the upgrade" };
  yield insert(chooser, table);
  yield* rng.chance(0.5) ? [failed, update] : [update, failed];
}

/** Replication catches up, every cluster is upgraded, and a table changes before the first run on the new version. */
export function* migration(chooser: Chooser): Actions {
  const { rng, operator } = chooser;
  const { harness } = operator;
  const isOld = (): boolean => isOlder(harness.source.profile, VERSIONS[DEFAULT_VERSION]);
  if (!harness.setup.options.upgrades || !isOld() || harness.tasks.size > 0) return;
  const table = yield* tableLike(chooser, rng.chance(0.6) ? { storage: "managed" } : {});
  const links = chooser.links.map(({ name }) => name);
  yield insert(chooser, table);
  for (const link of [...links, ...links]) yield* cycle(chooser, link);
  if (rng.chance(0.4)) yield insert(chooser, table);
  if (rng.chance(0.4)) yield* unfinishedWrite(chooser);
  const disowns = rng.chance(0.3) ? chooser.table((each) => kindOf(each) === "managed") : undefined;
  for (let left = harness.runner.world.clusters.size; left > 0; left--) yield { type: "upgrade", disowns };
  if (isOld()) return;
  if (!disowns) {
    const alter: TableAction[] = [{ type: "add-column", table }];
    yield* rng.pick<TableAction[]>([
      alter,
      [{ type: "rename-table", table, to: chooser.newName(2) }],
      changes(chooser, table),
    ]);
    return;
  }
  // Hive's documentation has the operator include the tables that have turned external.
  yield* cycle(chooser);
  for (const link of links) yield { type: "external-tables", link };
  for (const link of links) yield* cycle(chooser, link);
}
