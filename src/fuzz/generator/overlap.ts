// A compound move: a dump that bootstraps tables is held, and one table changes several times before the dump goes on.
// Single moves seldom add up to this, and many of Hive's replication bugs need it.
import type { PointName } from "../../scenario/format/points.js";
import type { OperatorAction, TableAction } from "../cases/actions.js";
import { pointsOf } from "../operator/workload.js";
import type { Chooser } from "./chooser.js";

const POINTS: readonly [PointName, ...PointName[]] = [
  "dump.database",
  "dump.table",
  "dump.table",
  "dump.files",
  "dump.files",
  "dump.checksum",
];
const LOAD_POINTS: readonly PointName[] = [
  "load.database",
  "load.drop-table",
  "load.table",
  "load.partition",
  "load.write-ids",
  "load.checkpoint",
  "load.external-copy",
  "load.function",
  "load.constraints",
  "load.stamp",
];

export function overlap(chooser: Chooser): OperatorAction[] {
  const { rng, operator } = chooser;
  const link = chooser.link();
  const table = chooser.table();
  if (!table) return [];
  const at = rng.pick(POINTS);
  const name = chooser.taskName();
  const cause = rng.pick<OperatorAction>([
    { type: "rebuild", link },
    { type: "rebuild", link },
    { type: "rebuild", link },
    { type: "patterns", link, ...chooser.patterns() },
    { type: "external-tables", link },
  ]);
  const changes = Array.from({ length: rng.pick([1, 2, 2, 3]) }, (_, index) => change(chooser, table, index));
  const { hold, fault } = chooser.mode(LOAD_POINTS, 0.3);
  const load: OperatorAction[] = operator.harness.setup.options.manual
    ? [
        { type: "continue", name },
        { type: "replicate", link, as: hold && chooser.taskName(), hold, fault },
      ]
    : [{ type: "continue", name, hold, fault }];
  return [
    cause,
    { type: "replicate", link, as: name, hold: at === "dump.database" ? { at } : { at, table } },
    ...changes.flat(),
    ...load,
  ];
}

/** The first change is mostly an insert, so that a later drop or truncate has rows to remove. */
function change(chooser: Chooser, table: string, index: number): TableAction[] {
  const { rng } = chooser;
  const insert: TableAction = { type: "insert", table, rows: chooser.rows(), dynamic: rng.flag(0.4) };
  const drop: TableAction = { type: "drop-table", table };
  if (index === 0 && rng.chance(0.6)) return [{ ...insert, ...chooser.mode(pointsOf("insert")) }];
  return rng.pick<TableAction[]>([
    [insert],
    [drop],
    [drop, { type: "create-table", table, ...chooser.definition() }],
    [{ type: "rename-table", table, to: chooser.newName(1) }],
    [{ type: "truncate", table }],
    [{ type: "insert-overwrite", table, rows: chooser.rows() }],
    [{ type: "delete", table, ...chooser.filter() }],
    [{ type: "drop-partition", table, p: chooser.partition() }],
  ]);
}
