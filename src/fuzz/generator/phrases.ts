// Short sequences of actions that several moves share.
import type { ExecutionMode, LinkName, OperatorAction, TableAction } from "../cases/actions.js";
import { retentionMsOf } from "../cases/setup.js";
import { pointsOf } from "../operator/workload.js";
import type { Chooser } from "./chooser.js";

export const MINUTE_MS = 60_000;

export function retentions({ operator }: Chooser, share: number): number {
  return retentionMsOf(operator.harness.setup.options) * share;
}

export function insert(chooser: Chooser, table: string): TableAction {
  return { type: "insert", table, rows: chooser.rows(), dynamic: chooser.rng.flag(0.4) };
}

/** A dump and its load. `mode` applies to the load. */
export function* cycle(chooser: Chooser, link: LinkName = "dr", mode: ExecutionMode = {}): Iterable<OperatorAction> {
  if (chooser.operator.links.get(link)?.mustDumpFirst) yield { type: "replicate", link };
  yield { type: "replicate", link, ...mode };
}

/** More than the retention passes, while replication runs in good time. */
export function* lull(chooser: Chooser): Iterable<OperatorAction> {
  yield* cycle(chooser);
  for (let round = 0; round < 2; round++) {
    if (chooser.rng.chance(0.5)) yield insert(chooser, chooser.table());
    yield { type: "other-database" };
    yield { type: "advance", durationMs: retentions(chooser, 0.75) };
    yield* cycle(chooser);
  }
}

/** Another table of the same name and kind takes the table's place. */
export function replacement(chooser: Chooser, table: string): TableAction[] {
  const create: TableAction = { type: "create-table", table, ...chooser.definitionLike(table) };
  return [{ type: "drop-table", table }, create, insert(chooser, table)];
}

/** One to three changes to a table. The first is mostly an insert, so that a drop or truncate has rows to remove. */
export function changes(chooser: Chooser, table: string): TableAction[] {
  const { rng } = chooser;
  const first = rng.chance(0.6)
    ? [{ ...insert(chooser, table), ...chooser.mode(pointsOf("insert")) }]
    : change(chooser, table);
  return [first, ...Array.from({ length: rng.pick([0, 1, 1, 2]) }, () => change(chooser, table))].flat();
}

export function change(chooser: Chooser, table: string): TableAction[] {
  const drop: TableAction = { type: "drop-table", table };
  const create: TableAction = { type: "create-table", table, ...chooser.definition() };
  return chooser.rng.pick<TableAction[]>([
    [insert(chooser, table)],
    [drop],
    [drop, create],
    [drop, create, insert(chooser, table)],
    [{ type: "rename-table", table, to: chooser.newName(1) }],
    [{ type: "truncate", table }],
    [{ type: "insert-overwrite", table, rows: chooser.rows() }],
    [{ type: "delete", table, ...chooser.filter() }],
    [{ type: "drop-partition", table, p: chooser.partition() }],
  ]);
}
