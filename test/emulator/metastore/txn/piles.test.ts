// Snapshots and lock checks do not look at every transaction. These tests hold them to the simple ways that do.
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../../../src/emulator/cluster/world.js";
import { purgeAbortedTxns, purgeWriteIds } from "../../../../src/emulator/metastore/operations/purge.js";
import { TXN_TO_WRITE_ID, TXNS } from "../../../../src/emulator/metastore/schema/txn-tables.js";
import { tryLocks } from "../../../../src/emulator/metastore/txn/locks.js";
import { takeSnapshot, validWriteIds } from "../../../../src/emulator/metastore/txn/snapshot.js";
import { forgetTxnRecords, moveTxnRecords } from "../../../../src/emulator/metastore/txn/table-records.js";
import { abortTxn, commitTxn, openTxnIds, openTxns } from "../../../../src/emulator/metastore/txn/txns.js";
import {
  allocateWriteIds,
  isOfTable,
  mapWriteId,
  nextWriteId,
  RESERVED_TXN_ID,
} from "../../../../src/emulator/metastore/txn/write-ids.js";
import { StepRunner } from "../../../../src/scenario/run/step-runner.js";

beforeAll(() => loadEngine());

function onCluster(work) {
  const runner = new StepRunner({ clusters: [{ name: "source" }] });
  work(runner.world.cluster("source"));
  runner.close();
}

const TABLES = ["a", "b"].map((tableName) => ({ dbName: "default", tableName }));

/** `states` has the rows that TXNS had below the reader. */
function writeIdsFromRows(cluster, table, lastTxnId, states) {
  const rows = cluster.backend.table(TXN_TO_WRITE_ID).where();
  const ids = { highWatermark: nextWriteId(cluster, table) - 1, o: [], a: [] };
  for (const { txnId, writeId } of rows.filter((row) => isOfTable(row, table)).reverse()) {
    if (txnId > lastTxnId && writeId === ids.highWatermark) ids.highWatermark--;
    else ids[txnId > lastTxnId || txnId === RESERVED_TXN_ID ? "o" : states.get(txnId)]?.unshift(writeId);
  }
  return ids;
}

test("every snapshot, however old, has the write ids that the backend's rows give", () => {
  const kinds = ["open", "open", "write", "write", "write", "commit", "abort", "reserve", "purge", "rename", "drop"];
  const move = fc.tuple(fc.constantFrom(...kinds), fc.nat(9), fc.constantFrom(...TABLES));
  const property = fc.property(fc.array(move, { minLength: 25, maxLength: 30 }), (moves) =>
    onCluster((cluster) => {
      const readers = [];
      for (const [kind, pick, table] of moves) {
        const open = [...openTxnIds(cluster)];
        const txnId = open[pick % open.length];
        if (kind === "open" || txnId === undefined) {
          const states = new Map(
            cluster.backend
              .table(TXNS)
              .where()
              .map(({ id, state }) => [id, state]),
          );
          readers.push({ states, snapshot: takeSnapshot(cluster, openTxns(cluster)[0]) });
        } else if (kind === "write") allocateWriteIds(cluster, table, [txnId]);
        else if (kind === "commit") commitTxn(cluster, txnId);
        else if (kind === "abort") abortTxn(cluster, txnId, "rollback");
        else if (kind === "reserve") mapWriteId(cluster, table, RESERVED_TXN_ID, pick + 1);
        else if (kind === "rename") moveTxnRecords(cluster, TABLES[0], TABLES[1]);
        else if (kind === "drop") forgetTxnRecords(cluster, table);
        else for (const purge of [purgeAbortedTxns, purgeWriteIds]) purge(cluster);
        for (const { snapshot, states } of readers) {
          const { highWatermark, open, aborted } = validWriteIds(cluster, table, snapshot);
          const expected = writeIdsFromRows(cluster, table, snapshot.highWatermark, states);
          expect({ highWatermark, o: [...open], a: [...aborted] }).toEqual(expected);
        }
      }
    }),
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});

function conflicts(mine, other) {
  if (mine.dbName !== other.dbName) return false;
  if ([mine, other].some(({ tableName, type }) => !tableName && type === "EXCLUSIVE")) return true;
  if (!mine.tableName || mine.tableName !== other.tableName) return false;
  if (mine.partition && other.partition && mine.partition !== other.partition) return false;
  const types = [mine.type, other.type];
  return types.includes("EXCLUSIVE") || !types.includes("SHARED_READ");
}

test("a request waits for the earliest lock of another transaction that conflicts with it", () => {
  const resource = fc.constantFrom(["d"], ["e"], ["d", "a"], ["d", "b"], ["d", "a", "p=1"], ["d", "a", "p=2"]);
  const lock = fc
    .tuple(fc.constantFrom("SHARED_READ", "SHARED_READ", "SHARED_WRITE", "EXCLUSIVE"), resource)
    .map(([type, names]) => ({ type, names, dbName: names[0], tableName: names[1], partition: names[2] }));
  const request = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.array(lock, { minLength: 1, maxLength: 2 }));
  const property = fc.property(fc.array(request, { minLength: 10, maxLength: 15 }), (requests) =>
    onCluster((cluster) => {
      const held = [];
      for (const [txnId, locks] of requests) {
        const other = held.find((other) => other.txnId !== txnId && locks.some((mine) => conflicts(mine, other)));
        const obstacle = other && `a lock on ${other.names.join(".")}, behind transaction ${other.txnId}`;
        expect(tryLocks(cluster, txnId, locks)).toBe(obstacle);
        if (!other) held.push(...locks.map((granted) => ({ ...granted, txnId })));
      }
    }),
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});
