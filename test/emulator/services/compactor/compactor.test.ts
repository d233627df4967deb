import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { loadEngine, World } from "../../../../src/emulator/cluster/world.js";
import { Session } from "../../../../src/emulator/hiveql/session.js";
import { requestCompaction } from "../../../../src/emulator/metastore/txn/compaction-queue.js";
import { StreamingConnection } from "../../../../src/emulator/services/streaming/connection.js";
import { isEmulatedFailure } from "../../../../src/emulator/values/failures.js";
import { atomically, type Operation } from "../../../../src/sim/operation.js";
import type { Process } from "../../../../src/sim/process.js";

beforeAll(() => loadEngine());

const table = { dbName: "default", tableName: "t" };

function setUp(create: string, conf: Record<string, string>) {
  const world = new World([{ name: "source", conf }], () => {
    throw new Error("Nothing here replicates");
  });
  const { sim } = world;
  const cluster = world.cluster("source");
  const spawn = <T>(work: Operation<T>) => sim.spawn(work, { name: "test", host: "source" });
  const start = (text: string) => spawn(new Session(cluster).execute(text));
  const sql = (text: string) => sim.finish(start(text));
  sql(create);
  return { world, sim, cluster, spawn, start, sql };
}

const MOVES = [
  ...["insert", "update", "delete", "overwrite", "hold-insert", "hold-update", "hold-read", "release", "abort", "kill"],
  ...["stream-commit", "stream-commit", "stream-abort", "stream-open", "stream-close", "stream-kill"],
  ...["major", "minor", "minor", "hold-worker", "hold-cleaner", "crash-worker", "release-compactor"],
  ...["seconds", "seconds", "minutes", "day"],
];

/** Everything that readers see during the moves. Without `compacts`, the moves of the compactor do nothing. */
function play(moves: readonly string[], isFullAcid: boolean, batchSize: number, compacts: boolean) {
  const { world, sim, cluster, spawn, start, sql } = setUp(
    `CREATE TABLE t (id INT, n INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ${isFullAcid ? "ORC" : "TEXTFILE"}`,
    {
      "hive.compactor.worker.threads": compacts ? "2" : "0",
      "hive.compactor.max.num.delta": "3",
      "hive.compactor.delta.num.threshold": "4",
      "hive.compactor.delta.pct.threshold": "3",
      "hive.compactor.abortedtxn.threshold": "2",
      "hive.lock.numretries": "0",
    },
  );
  const read = `SELECT id, n${isFullAcid ? ", ROW__ID" : ""} FROM t ORDER BY id`;
  const seen: unknown[] = [];
  const held: Process[] = [];
  let stream: StreamingConnection | undefined;
  let cleanings = 0;
  sim.listeners.push((event) => void (event.type === "cleaned" && cleanings++));

  const collect = (process: Process) => {
    sim.release(process);
    sim.settle();
    if (process.state === "failed" && !isEmulatedFailure(process.error)) throw process.error;
    seen.push([process.state, process.value]);
  };
  const hold = (text: string, at: string) => {
    const process = start(text);
    const failpoint = sim.arm({ effect: "hold", at, catches: (caught) => caught === process });
    sim.settle();
    sim.disarm(failpoint);
    held.push(process);
  };
  function* streamRow(id: number, end: string): Operation {
    if (!stream || ["closed", "dead"].includes(stream.state)) {
      stream = new StreamingConnection(cluster, { table, batchSize });
    }
    stream.beginTransaction();
    stream.write([[String(id), "0"]]);
    if (end === "stream-commit") yield* stream.commitTransaction();
    if (end === "stream-abort") stream.abortTransaction();
  }

  try {
    for (const [id, move] of moves.entries()) {
      const insert = `INSERT INTO t VALUES (${id}, 0), (${id + 1001}, 0)`;
      const update = `UPDATE t SET n = ${id} WHERE id % 3 = ${id % 3}`;
      if (move === "insert") collect(start(insert));
      else if (move === "update") collect(start(update));
      else if (move === "delete") collect(start(`DELETE FROM t WHERE id % 4 = ${id % 4}`));
      else if (move === "overwrite") collect(start(`INSERT OVERWRITE TABLE t VALUES (${id}, 0)`));
      else if (move === "hold-insert") hold(insert, "txn.commit");
      else if (move === "hold-update") hold(update, "txn.commit");
      else if (move === "hold-read") hold(read, "query.read");
      else if (move === "release" || move === "abort" || move === "kill") {
        const [process] = held.splice(id % Math.max(1, held.length), 1);
        if (!process) continue;
        const fault = sim.arm({ effect: "error", catches: (caught) => caught === process && move === "abort" });
        if (move === "kill") sim.kill(process, "test");
        collect(process);
        sim.disarm(fault);
      } else if (move === "stream-close") collect(spawn(atomically(() => stream?.close())));
      else if (move === "stream-kill") stream?.kill("test");
      else if (move.startsWith("stream")) collect(spawn(streamRow(id, move)));
      else if (move === "major" || move === "minor") requestCompaction(cluster, table, undefined, move);
      else if (move === "hold-worker") sim.arm({ effect: "hold", at: "compact.write" });
      else if (move === "hold-cleaner") sim.arm({ effect: "hold", at: "compact.clean" });
      else if (move === "crash-worker") sim.arm({ effect: "crash", at: "compact.write" });
      else if (move === "release-compactor") for (const process of sim.live) process.daemon && sim.release(process);
      else sim.advance({ seconds: 5000, minutes: 900_000, day: 90_000_000 }[move] ?? 0);
      sim.settle();
      seen.push(sql(read).rows);
    }
    for (const process of held) collect(process);
    sim.advance(900_000);
    seen.push(sql(read).rows);
    const failures = cluster.backend.column("SELECT CC_META_INFO FROM COMPLETED_COMPACTIONS WHERE CC_STATE = 'f'");
    return { seen, cleanings, failures };
  } finally {
    world.close();
  }
}

test("compaction never changes what a reader sees, whatever is written, aborted or held meanwhile", () => {
  let cleanings = 0;
  const moves = fc.array(fc.constantFrom(...MOVES), { maxLength: 60, size: "max" });
  const isFullAcid = fc.constantFrom(true, true, true, false);
  const property = fc.property(moves, isFullAcid, fc.constantFrom(1, 3), (...run) => {
    const compacted = play(...run, true);
    expect(compacted.seen).toEqual(play(...run, false).seen);
    expect(compacted.failures).toEqual([]);
    cleanings += compacted.cleanings;
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
  expect(cleanings).toBeGreaterThan(10);
}, 120_000);

test("a month in which nothing can be compacted moves the clock only a few times", () => {
  const conf = { "hive.compactor.abortedtxn.threshold": "0", "hive.compactor.delta.num.threshold": "0" };
  const { world, sim, cluster, spawn, sql } = setUp("CREATE TABLE t (id INT)", conf);
  sql("INSERT INTO t VALUES (1)");
  const stream = new StreamingConnection(cluster, { table, batchSize: 1 });
  const abortOne = () => {
    stream.beginTransaction();
    stream.write([["2"]]);
    stream.abortTransaction();
  };
  sim.finish(spawn(atomically(abortOne)));
  let moves = 0;
  sim.clockListeners.push(() => moves++);
  sim.advance(30 * 86_400_000);
  expect(cluster.backend.value("SELECT count(*) FROM TXN_COMPONENTS")).toBe(1);
  expect(moves).toBeLessThan(20);
  world.close();
});
