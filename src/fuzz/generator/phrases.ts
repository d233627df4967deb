// Short sequences of actions that several moves share.
import type { Table } from "../../emulator/metastore/objects/objects.js";
import {
  ALTER_FORMS,
  type ExecutionMode,
  type LinkName,
  type OperatorAction,
  type Storage,
  type TableAction,
  type TableDefinition,
} from "../cases/actions.js";
import { pointsOf } from "../operator/workload.js";
import type { Chooser } from "./chooser.js";

export type Actions = Iterable<OperatorAction>;

export const MINUTE_MS = 60_000;
/** Long enough for a compaction and its cleaning. */
export const COMPACTOR_PASS: OperatorAction = { type: "advance", durationMs: MINUTE_MS };

export const TRANSACTIONAL: readonly [Storage, ...Storage[]] = ["full-acid", "full-acid", "insert-only"];
/** Mostly insert-only, whose compaction has the fewer safeguards. */
export const COMPACTED: readonly [Storage, ...Storage[]] = ["full-acid", "insert-only", "insert-only", "insert-only"];
export const EXTERNAL: readonly [Storage, ...Storage[]] = ["external", "purged-external"];

/** Gives the name of a table that is as `wanted` says, and makes one if there is none. */
export function* tableLike(chooser: Chooser, wanted: Partial<TableDefinition>): Generator<OperatorAction, string> {
  const isFit = ({ tableName, sd }: Table): boolean => {
    const { storage, partitioned = false } = chooser.definitionLike(tableName);
    const isText = sd.inputFormat.includes("Text") && sd.numBuckets <= 0;
    const hasKind = (wanted.storage ?? storage) === storage && (wanted.partitioned ?? partitioned) === partitioned;
    return hasKind && (isText || !wanted.text);
  };
  const found = chooser.table(isFit);
  if (found) return found;
  const table = chooser.newName(2);
  const layout = wanted.text && { bucketed: undefined, sorted: undefined };
  yield { type: "create-table", table, ...chooser.definition(), ...wanted, ...layout };
  return table;
}

/** The main link takes in external tables, if this is one. */
export function* include(chooser: Chooser, table: string): Actions {
  if (chooser.definitionLike(table).storage.endsWith("external"))
    yield { type: "external-tables", link: chooser.main.name };
}

export function retentions({ operator, source }: Chooser, share: number): number {
  return operator.harness.retentionMs(source) * share;
}

export function insert(chooser: Chooser, table: string): TableAction {
  return { type: "insert", table, rows: chooser.rows(), dynamic: chooser.rng.flag(0.4) };
}

export function insertInto(chooser: Chooser, table: string, p: string): TableAction {
  return { type: "insert", table, rows: chooser.rows().map((row) => ({ ...row, p })) };
}

export function alteration(chooser: Chooser, table: string): TableAction {
  const { rng } = chooser;
  return { type: "alter-table", table, form: rng.pick(ALTER_FORMS), p: rng.pick([undefined, chooser.partition()]) };
}

/** A dump and its load. `mode` applies to the load. */
export function* cycle(chooser: Chooser, link: LinkName = chooser.main.name, mode: ExecutionMode = {}): Actions {
  if (chooser.operator.links.get(link)?.mustDumpFirst) yield { type: "replicate", link };
  yield { type: "replicate", link, ...mode };
}

/** More than the retention passes, while replication runs in good time. */
export function* lull(chooser: Chooser): Actions {
  yield* cycle(chooser);
  for (let round = 0; round < 2; round++) {
    const table = chooser.rng.chance(0.5) ? chooser.table() : undefined;
    if (table) yield insert(chooser, table);
    yield { type: "other-database" };
    yield { type: "advance", durationMs: retentions(chooser, 0.75) };
    yield* cycle(chooser);
  }
}

/** Another table of the same name and kind takes the table's place. */
export function replacement(chooser: Chooser, table: string, changed?: Partial<TableDefinition>): TableAction[] {
  const create: TableAction = { type: "create-table", table, ...chooser.definitionLike(table), ...changed };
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
    [alteration(chooser, table)],
    [{ type: "insert-overwrite", table, rows: chooser.rows() }],
    [{ type: "delete", table, ...chooser.filter() }],
    [{ type: "drop-partition", table, p: chooser.partition() }],
  ]);
}
