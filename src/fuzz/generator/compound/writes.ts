// Compound moves on the source: writes that fail or last, and what compaction and statistics make of them.
import type { OperatorAction, StepFailpoint, TableAction } from "../../cases/actions.js";
import type { Chooser } from "../chooser.js";
import {
  type Actions,
  COMPACTED,
  COMPACTOR_PASS,
  change,
  cycle,
  insert,
  insertInto,
  lull,
  MINUTE_MS,
  replacement,
  TRANSACTIONAL,
  tableLike,
} from "../phrases.js";

/** Long enough for a dead transaction to time out, and for the initiator to forget an aborted one. */
const HOUSEKEEPING: OperatorAction = { type: "advance", durationMs: 20 * MINUTE_MS };

/** A write fails with its files in place, and housekeeping then has time to deal with it. */
export function* abortedWrite(chooser: Chooser): Actions {
  const { rng } = chooser;
  const table = yield* tableLike(chooser, { storage: rng.pick(TRANSACTIONAL), partitioned: rng.chance(0.6) });
  const rows = chooser.rows();
  if (rng.chance(0.7))
    yield { type: "insert", table, rows: rows.map((row) => ({ ...row, v: chooser.word() })), dynamic: true };
  const fault: StepFailpoint = {
    at: rng.pick(["write.log", "txn.commit"]),
    kind: rng.pick([undefined, "error"]),
  };
  yield rng.pick<OperatorAction>([
    { type: "insert", table, rows, dynamic: rng.flag(0.5), fault },
    { type: "insert", table, rows, dynamic: true, fault },
    { type: "insert-overwrite", table, rows, dynamic: rng.flag(0.5), fault },
    { type: "self-insert", table, rows, fault },
    { type: "stream", name: chooser.taskName(), table, rows, dynamic: rng.flag(0.7), end: "kill" },
  ]);
  if (!fault.kind || rng.chance(0.5)) yield HOUSEKEEPING;
  if (rng.chance(0.3)) yield insert(chooser, table);
  if (rng.chance(0.8)) yield { type: "compact", on: chooser.source, table, p: rows[0]?.p, minor: rng.flag(0.3) };
  yield* [HOUSEKEEPING, { type: "select", table, counts: true }];
}

/** A write aborts and its table is compacted, and a bootstrap comes before the cleaner has finished. */
export function* uncleanedBootstrap(chooser: Chooser): Actions {
  const { rng, source, main } = chooser;
  const table = yield* tableLike(chooser, { storage: rng.pick(COMPACTED), sorted: undefined });
  const [p, name] = [chooser.partition(), chooser.taskName()];
  yield* [insertInto(chooser, table, p), insertInto(chooser, table, p)];
  yield { ...insertInto(chooser, table, p), fault: { at: "txn.commit", kind: "error" } };
  yield { type: "compact", on: source, table, p, minor: rng.flag(0.2) };
  yield { type: "advance", durationMs: MINUTE_MS, as: name, hold: { at: "compact.clean" } };
  yield { type: "rebuild", link: main.name };
  yield* cycle(chooser);
  yield { type: "continue", name };
}

/** An old partition takes a value for a column that it lacks, is compacted, and only then gets the column. */
export function* hiddenColumn(chooser: Chooser): Actions {
  const table = yield* tableLike(chooser, { storage: "insert-only", partitioned: true, text: true });
  const p = chooser.partition();
  yield insertInto(chooser, table, p);
  yield* cycle(chooser);
  yield* [{ type: "add-column", table }, insertInto(chooser, table, p)];
  yield* [{ type: "compact", on: chooser.source, table, p }, COMPACTOR_PASS];
  yield { type: "add-column", table, cascade: true };
  yield* cycle(chooser);
}

/** A write stays open while statistics are gathered, replication runs or a replica is rebuilt. */
export function* longWrite(chooser: Chooser): Actions {
  const { rng } = chooser;
  const table = yield* tableLike(chooser, { storage: chooser.definition().storage });
  const name = chooser.taskName();
  const link = chooser.link();
  const analyze: TableAction = { type: "analyze", table };
  const rebuild: OperatorAction[] = [{ type: "rebuild", link }];
  const meanwhile = rng.pick<Actions[]>([
    [[analyze, analyze]],
    [[insert(chooser, table), analyze]],
    [cycle(chooser), rebuild],
    [cycle(chooser), rebuild, cycle(chooser, link)],
    [rebuild, cycle(chooser, link), cycle(chooser, link)],
    [lull(chooser)],
    [lull(chooser)],
  ]);
  yield* cycle(chooser);
  yield { ...insert(chooser, table), as: name, hold: { at: rng.pick(["write.log", "txn.commit"]) } };
  for (const actions of meanwhile) yield* actions;
  yield { type: "continue", name };
  yield { type: "select", table, counts: true };
}

/** A TRUNCATE overtakes an insert, which commits while a dump waits to bootstrap their table. */
export function* overtakenWrite(chooser: Chooser): Actions {
  const { rng, main } = chooser;
  const table = yield* tableLike(chooser, { storage: rng.pick(TRANSACTIONAL), partitioned: false });
  const writer = chooser.taskName();
  yield { ...insert(chooser, table), as: writer, hold: { at: "txn.commit" } };
  yield { type: "truncate", table };
  yield { type: "rebuild", link: main.name };
  const dumper = chooser.taskName();
  yield { type: "replicate", link: main.name, as: dumper };
  yield { type: "continue", name: writer };
  yield { type: "continue", name: dumper };
  yield* cycle(chooser);
}

/** A transaction from before a bootstrap dump writes after one that began during the dump. */
export function* lateWrite(chooser: Chooser): Actions {
  const { harness } = chooser.operator;
  if (harness.tasks.size > 0 || !harness.source.capabilities.txnPerStatement) return;
  const table = yield* tableLike(chooser, { storage: chooser.rng.pick(TRANSACTIONAL) });
  const name = chooser.taskName();
  yield { type: "rebuild", link: chooser.main.name };
  yield { type: "transaction", table };
  yield { type: "replicate", link: chooser.main.name, as: name };
  yield insert(chooser, table);
  yield { type: "transaction", table, rows: chooser.rows() };
  yield { type: "continue", name };
  yield* cycle(chooser);
}

/** A compaction overlaps a query, a transaction that has yet to read, or changes to its table. */
export function* compactionRace(chooser: Chooser): Actions {
  const table = yield* tableLike(chooser, { storage: chooser.rng.pick(TRANSACTIONAL) });
  const name = chooser.taskName();
  const resume: OperatorAction = { type: "continue", name };
  const lateRead: OperatorAction = { type: "transaction", table };
  const request: OperatorAction[] = [insert(chooser, table), { type: "compact", on: chooser.source, table }];
  const worker: OperatorAction = { type: "advance", durationMs: MINUTE_MS, as: name, hold: { at: "compact.write" } };
  yield insert(chooser, table);
  yield* chooser.rng.pick<OperatorAction[]>([
    [{ type: "select", table, as: name, hold: { at: "query.read" } }, ...request, COMPACTOR_PASS, resume],
    [lateRead, ...request, COMPACTOR_PASS, lateRead],
    [...request, worker, ...change(chooser, table), resume],
    [...request, worker, ...replacement(chooser, table), resume],
  ]);
}

/** Rows arrive in a way that does not count them, and a query then asks what statistics may answer. */
export function* uncountedWrite(chooser: Chooser): Actions {
  const { rng } = chooser;
  const streams = rng.chance(0.5);
  const table = yield* tableLike(chooser, streams ? { storage: "full-acid" } : { storage: "insert-only", text: true });
  const p = chooser.partition();
  const rows = chooser.rows().map((row) => ({ ...row, p }));
  yield insertInto(chooser, table, p);
  yield streams ? { type: "stream", name: "feed1", table, rows, end: "commit" } : { type: "load-data", table, rows };
  if (rng.chance(0.6)) yield { type: "analyze", table, noscan: rng.flag(0.8) };
  yield { type: "select", table, counts: true };
}

/** A partition of an external table is dropped, which may leave its files, and is written again. */
export function* refilledPartition(chooser: Chooser): Actions {
  const table = yield* tableLike(chooser, { storage: "external", partitioned: true });
  const p = chooser.partition();
  yield* [insertInto(chooser, table, p), insertInto(chooser, table, p), { type: "drop-partition", table, p }];
  const rows = chooser.rows().map((row) => ({ ...row, p }));
  yield { type: chooser.rng.pick(["insert", "insert-overwrite"]), table, rows, dynamic: chooser.rng.flag(0.5) };
}
