// The parts of differential fuzzing that need no Java.
import { beforeAll, expect, test } from "vitest";
import { judge } from "../../conformance/fuzz/differences.js";
import { drawMoves, type Move } from "../../conformance/fuzz/moves.js";
import { DIALECTS, type ScriptStep, scriptOf } from "../../conformance/fuzz/script.js";
import { shrinkMoves } from "../../conformance/fuzz/shrink.js";
import { loadEngine } from "../../src/emulator/cluster/world.js";

beforeAll(() => loadEngine());

test("a seed gives one script, which looks at outcomes, rows, directories and events on both clusters", () => {
  const script = () => scriptOf("4.0.1", drawMoves(DIALECTS["4.0.1"].storages, 1, 20));
  const looks = new Set(script().map(({ aspect, step }) => `${aspect} ${step.on ?? "source"}`));
  expect(script()).toEqual(script());
  expect([...looks]).toEqual(
    expect.arrayContaining(["outcome source", "events source", "rows replica", "directories replica"]),
  );
});

const pair = (hive: string[], hivesim: string[]) => ({
  hive: { rows: hive.map((line) => [line]) },
  hivesim: { rows: hivesim.map((line) => [line]) },
});

test("differences are named without their numbers, and end where the rows differ", () => {
  const moves = [{ type: "truncate", table: "t1" }] as const;
  const script = ["directories", "directories", "events", "rows", "events"].map(
    (aspect) => ({ step: {}, move: 0, aspect }) as ScriptStep,
  );
  const answers = [pair(["base_02"], []), pair(["base_03"], []), pair(["A"], ["A"]), pair(["1"], []), pair(["A"], [])];
  expect(judge(moves, script, answers).differences).toEqual([
    { kind: "directories after truncate: Hive has base_N more, hivesim nothing", index: 0 },
    { kind: "rows after truncate: they differ", index: 3 },
  ]);
});

const [EMPTY, MIXED, ONCE] = [
  "mapreduce-writes-empty-files",
  "multi-insert-interleaves-events",
  "multi-insert-gathers-once",
];
const COLUMNS = "UPDATE_PART_COL_STAT_EVENT";

test.each([
  [[EMPTY], "000000_0 000001_0", "000001_0", [EMPTY], undefined],
  [[EMPTY], "000000_0 000000_0_copy_1", "000000_0", [EMPTY], undefined],
  [[], "000000_0 000001_0", "000001_0", [], "Hive has N_N more, hivesim nothing"],
  [[EMPTY], "000000_0 000001_0 tmp", "000001_0", [EMPTY], "Hive has tmp more, hivesim nothing"],
  [[EMPTY], "000000_0", "000001_0", [EMPTY], "Hive has nothing more, hivesim N_N"],
  [[ONCE, MIXED], "B A", "A B", [MIXED], undefined],
  [[ONCE, MIXED], "B A", `A ${COLUMNS} B`, [ONCE, MIXED], undefined],
  [[ONCE, MIXED], "B A A", `A ${COLUMNS} B`, [ONCE], "Hive has A more, hivesim nothing"],
  [[MIXED], "COMMIT_TXN A", "A COMMIT_TXN", [], "Hive has nothing more, hivesim nothing"],
])("the departures %j explain only their part of %s against %s", (foreseen, hive, hivesim, shown, rest) => {
  const script = [{ step: {}, move: 0, aspect: "events", foreseen }] as ScriptStep[];
  const { departures, differences } = judge([{ type: "cycle" }], script, [pair(hive.split(" "), hivesim.split(" "))]);
  expect(departures).toEqual(shown);
  expect(differences.map(({ kind }) => kind)).toEqual(rest ? [`events after cycle: ${rest}`] : []);
});

test("a load that fails for a registered cause hides only the looks at its replica", () => {
  const table = "t1";
  const moves: Move[] = [
    { type: "create-table", table, storage: "full-acid" },
    { type: "add-constraint", table, constraint: "primary-key" },
    { type: "cycle" },
    { type: "add-column", table },
    { type: "cycle" },
    { type: "truncate", table },
  ];
  const script = scriptOf("3.1.3", moves);
  const failure = { error: 1, message: "DDLTask. MetaException(message:java.lang.NullPointerException)" };
  const failingAt = (move: number) =>
    script.map((each) => ({
      hive: each.move === move && /^REPL LOAD/.test(String(each.step.sql)) ? failure : {},
      hivesim: {},
    }));
  const { departures, differences, compared } = judge(moves, script, failingAt(4));
  expect([departures, differences]).toEqual([["column-change-orphans-constraints"], []]);
  expect(compared.filter(({ move }) => move >= 4).map(({ move, aspect }) => `${move} ${aspect}`)).toEqual([
    ...Array(3).fill("4 outcome"),
    "5 outcome",
    "5 rows",
    "5 directories",
  ]);
  expect(judge(moves, script, failingAt(2)).differences).toHaveLength(1);
});

test("shrinking keeps only the moves that the difference needs, within its budget", async () => {
  const needed: Move[] = [
    { type: "create-table", table: "t1", storage: "full-acid" },
    { type: "delete", table: "t1" },
    { type: "truncate", table: "t1" },
  ];
  const moves = needed.flatMap((move) => [...drawMoves(["full-acid"], 3, 4), move]);
  let tries = 0;
  const differs = async (candidate: readonly Move[]) => ++tries > 0 && needed.every((move) => candidate.includes(move));
  expect(await shrinkMoves(moves, 100, differs)).toEqual(needed);
  tries = 0;
  await shrinkMoves(moves, 3, differs);
  expect(tries).toBe(3);
});
