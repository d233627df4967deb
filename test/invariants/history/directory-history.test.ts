import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { loadEngine } from "../../../src/emulator/cluster/world.js";
import { ValidWriteIds } from "../../../src/emulator/metastore/objects/valid-write-ids.js";
import { acidFiles } from "../../../src/emulator/storage/acid/acid-files.js";
import { ACID_V2 } from "../../../src/emulator/storage/acid/acid-v2.js";
import { acidState } from "../../../src/emulator/storage/acid-state.js";
import { DELETE, INSERT, UPDATE } from "../../../src/emulator/storage/codec.js";
import { withFileStatistics } from "../../../src/emulator/storage/file-statistics.js";
import { baseDirectory, COMPACTED_MARKER, deltaDirectory } from "../../../src/emulator/storage/layout.js";
import { plainFiles } from "../../../src/emulator/storage/writer.js";
import { DirectoryHistory } from "../../../src/invariants/history/directory-history.js";
import { Locations } from "../../../src/invariants/history/locations.js";
import { hidesFiles } from "../../../src/invariants/history/visibility.js";
import { snapshotPartition } from "../../../src/invariants/snapshot/snapshot.js";
import { StepRunner } from "../../../src/scenario/run/step-runner.js";
import { Budget } from "../../../src/sim/budget.js";

beforeAll(() => loadEngine());

/** The three write ids after this one are those of a stream's batch. */
const LAST_ID = 8;
const id = fc.integer({ min: 1, max: LAST_ID });
const statement = fc.option(fc.nat(4), { nil: undefined, freq: 15 });
const often = (weight, kind, fields) => ({ weight, arbitrary: fc.record({ kind: fc.constant(kind), ...fields }) });

// Far wilder than Hive: write ids end in any order and open again, and any file can come or go at any time.
const change = fc.oneof(
  often(30, "insert", { id, statement, value: fc.nat(3) }),
  often(20, "delete", { id, statement, victim: id, rowId: fc.nat(1) }),
  often(15, "end", {
    id: fc.integer({ min: 1, max: LAST_ID + 3 }),
    state: fc.constantFrom(...Array(8).fill("committed"), "aborted", "open"),
  }),
  often(4, "stream", { count: fc.integer({ min: 1, max: 3 }) }),
  often(2, "update", { id, victim: id }),
  often(1, "watermark", { id: fc.integer({ min: 1, max: LAST_ID + 3 }) }),
  often(1, "wide", { id }),
  often(1, "base", { id, isCompacted: fc.boolean() }),
  often(1, "loaded", { id, isOriginal: fc.boolean() }),
  often(1, "mkdir", { id }),
  often(1, "remove", { index: fc.nat() }),
  often(1, "damage", { id, path: fc.constantFrom("", "/bucket_00000") }),
);

function apply(change, hdfs, table, ids) {
  const { sd } = table;
  const { id } = change;
  const write = (files) => {
    for (const { relativePath, text } of files) hdfs.write(`${sd.location}/${relativePath}`, text);
  };
  const record = (operation, originalTransaction, rowId, row, currentTransaction = originalTransaction) => ({
    row,
    acid: { operation, originalTransaction, bucket: 2 ** 29, rowId, currentTransaction },
  });
  const inserts = (id, value) => [0, 1].map((rowId) => record(INSERT, id, rowId, [value + rowId]));
  const writeAcid = (name, records) => write(acidFiles(ACID_V2, table, sd, name, records, new Budget()));
  const delta = deltaDirectory("delta", id, id, "statement" in change ? change.statement : 0);
  const actions = {
    insert: () => writeAcid(delta, inserts(id, change.value)),
    delete: () => writeAcid(`delete_${delta}`, [record(DELETE, change.victim, change.rowId, [], id)]),
    update: () => writeAcid(delta, [record(UPDATE, change.victim, 0, [50], id)]),
    stream: () => {
      const batch = [1, 2, 3].slice(0, change.count).flatMap((offset) => inserts(LAST_ID + offset, 60));
      writeAcid(deltaDirectory("delta", LAST_ID + 1, LAST_ID + 3), batch);
    },
    end: () => ids.states.set(id, change.state),
    watermark: () => Object.assign(ids, { highWatermark: id }),
    wide: () => writeAcid(deltaDirectory("delta", 1, id), [...inserts(1, 10), ...inserts(id, 20)]),
    base: () => {
      writeAcid(baseDirectory(id), inserts(id, 30));
      if (change.isCompacted) write([{ relativePath: `${baseDirectory(id)}/${COMPACTED_MARKER}`, text: "" }]);
    },
    loaded: () => write(plainFiles(table, sd, change.isOriginal ? "" : `${delta}/`, [[40]], new Budget())),
    mkdir: () => hdfs.mkdirs(`${sd.location}/${baseDirectory(id)}`),
    remove: () => {
      const children = hdfs.list(sd.location);
      if (children.length > 0) hdfs.delete(`${sd.location}/${children[change.index % children.length].name}`);
    },
    damage: () => write([{ relativePath: delta + change.path, text: "not ORC" }]),
  };
  const isReplaced = ["insert", "update", "loaded", "damage"].includes(change.kind);
  if (isReplaced) hdfs.delete(`${sd.location}/${delta}`);
  actions[change.kind]();
}

const rowsOf = (files) => files.flatMap(({ uri, records }) => records.map((record) => JSON.stringify([uri, record])));

function filesByListing(hdfs, location, writeIds) {
  if (!writeIds) return hdfs.walk(location);
  const { base, deltas, originals } = acidState(hdfs, location, writeIds);
  const names = [...originals, ...[base ?? [], deltas].flat().map(({ name }) => name)];
  return names.flatMap((name) => hdfs.walk(`${location}/${name}`));
}

function outcomeOf(work) {
  try {
    return work();
  } catch (error) {
    return error.message;
  }
}

function expectStatistics(hdfs, table, writeIds) {
  const listed = outcomeOf(() => {
    const files = filesByListing(hdfs, table.sd.location, writeIds);
    return [files.length, files.reduce((sum, { status }) => sum + status.length, 0)];
  });
  const counted = outcomeOf(() => {
    const { numFiles, totalSize } = withFileStatistics(hdfs, table, writeIds).parameters;
    return [Number(numFiles), Number(totalSize)];
  });
  expect(counted).toEqual(listed);
}

test.each([
  ["acid-v2", 80],
  ["acid-v1", 30],
  ["plain", 20],
])(
  "following a directory gives the rows and file statistics that reading it from scratch does: %s",
  (format, numRuns) => {
    let followed = 0;
    const states = fc.array(fc.constantFrom("open", "committed"), { minLength: LAST_ID + 3, maxLength: LAST_ID + 3 });
    const rounds = fc.array(fc.array(change, { maxLength: 3 }), { minLength: 10, maxLength: 25 });
    const property = fc.property(states, rounds, (states, rounds) => {
      const runner = new StepRunner({ clusters: [{ name: "source" }] });
      runner.execute({ sql: "CREATE TABLE t (n INT)" });
      const cluster = runner.world.cluster("source");
      const table = cluster.catalog.tables.get({ dbName: "default", tableName: "t" });
      const locations = new Locations();
      runner.world.fileObservers.push((fileSystem, path) => locations.changed(fileSystem, path));
      const history = new DirectoryHistory("", cluster, locations, { stale() {}, written() {} });
      const ids = { highWatermark: LAST_ID + 3, states: new Map(states.map((state, index) => [index + 1, state])) };

      const pairs = rounds.map((changes, at) => {
        for (const change of changes) apply(change, cluster.inspector, table, ids);
        const idsIn = (state) =>
          [...ids.states.keys()].filter((id) => id <= ids.highWatermark && ids.states.get(id) === state);
        const writeIds =
          format === "plain"
            ? undefined
            : new ValidWriteIds(ids.highWatermark, idsIn("open"), idsIn("aborted"), format);
        history.read(at, table, table, writeIds);
        expect(history.isUnsettled).toBe(!!writeIds && hidesFiles(cluster.inspector.list(table.sd.location), writeIds));
        expectStatistics(cluster.inspector, table, writeIds);
        return [history.part, snapshotPartition(cluster, table, undefined, writeIds)];
      });
      runner.close();

      for (const [part, scratch] of pairs) {
        expect([part.fingerprint, part.error, part.files]).toEqual([scratch.fingerprint, scratch.error, scratch.files]);
        const old = new Set(rowsOf(part.earlier?.files ?? []));
        expect(rowsOf(part.gained).sort()).toEqual(
          rowsOf(scratch.files)
            .filter((row) => !old.has(row))
            .sort(),
        );
        if (part.earlier) followed++;
      }
    });
    fc.assert(property, { seed: 9, numRuns });
    expect(followed).toBeGreaterThan(2 * numRuns);
  },
);
