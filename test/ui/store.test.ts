import { deflateSync } from "node:zlib";
import { beforeAll, expect, test, vi } from "vitest";
import { loadEngine } from "../../src/emulator/cluster/world.js";
import { answer } from "../../src/ui/engine/answer.js";
import { draftOn, sessionAt } from "../../src/ui/playground/session.js";
import { PlaygroundStore } from "../../src/ui/playground/store.js";
import { formatFragment, parseFragment } from "../../src/ui/playground/url-fragment.js";
import { momentAt, placeOf } from "../../src/ui/view/place.js";

vi.hoisted(() =>
  Object.assign(globalThis, { BUNDLED_LESSONS: [{ id: "01-first", name: "First", text: "steps: []" }] }),
);
beforeAll(() => loadEngine());

const TEXT = "steps:\n  - sql: CREATE TABLE t (id INT)\n";

/** The engine never answers a request that has "forever" in it. */
async function open(session) {
  const ask = vi.fn(async (request) =>
    /forever/.test(JSON.stringify(request)) ? new Promise(() => {}) : answer(request),
  );
  const store = new PlaygroundStore({ ask, stop() {} });
  await store.open(session);
  return { store, ask, type: (sql) => store.perform({ kind: "sql", cluster: "source", sql }) };
}

const atEnd = () => open(sessionAt({ text: TEXT, place: { step: 1 } }));
const reload = ({ sessionToKeep }) => open(JSON.parse(JSON.stringify(sessionToKeep)));

test("statements that are typed while the engine works run in their order", async () => {
  const { store, type } = await atEnd();
  await Promise.all([type("INSERT INTO t VALUES (1)"), type("SELECT * FROM t")]);
  const { steps, moments } = store.state.shown.run;
  expect(steps[moments[store.at].step].result.rows).toEqual([["1"]]);
});

test("a refused statement goes back into its prompt, with those that waited for it", async () => {
  const { store, type } = await atEnd();
  const typed = [type("SELEC 1;"), type("SELECT 2")];
  store.type("source", "SELECT");
  await Promise.all(typed);
  expect(draftOn(store.state.session, "source")).toBe("SELEC 1;\nSELECT 2;\nSELECT");
  expect([store.text, store.state.notice.isError]).toEqual([TEXT, true]);
});

test("a reload keeps the moment, what can be undone, and a statement that was still running", async () => {
  const { store, type } = await atEnd();
  await type("INSERT INTO t VALUES (1)");
  store.pick(store.at - 3);
  void type("SELECT 'forever'");
  const { store: again } = await reload(store);
  expect([again.text, again.at, draftOn(again.state.session, "source")]).toEqual([
    store.text,
    store.at,
    "SELECT 'forever'",
  ]);
  await again.undo();
  expect([again.text, again.state.session.place]).toEqual([TEXT, { step: 1 }]);
});

test("a stopped run keeps its text, drops the mistakes of an older one, and does not start again at a reload", async () => {
  const { store } = await open(sessionAt({ text: "steps: [{ advanse: forv }]" }));
  expect(store.state.problems).not.toEqual([]);
  store.edit("steps: [{ note: forever }]");
  void store.run();
  store.stop();
  expect(store.state).toMatchObject({ problems: [], isBusy: false });
  const { store: again, ask } = await reload(store);
  expect(again.text).toBe("steps: [{ note: forever }]");
  expect(ask).not.toHaveBeenCalled();
});

test("the cursor returns to its step when an edit that ended the run early is mended", async () => {
  const text = (first) => `steps: [{ sql: ${first} }, { sql: SELECT 2 }, { sql: SELECT 3 }]`;
  const { store } = await open(sessionAt({ text: text("SELECT 1"), place: { step: 2 } }));
  for (const typed of ["SELECT", "SELECT 7"]) {
    store.edit(text(typed));
    await store.run();
  }
  expect(placeOf(store.state.shown.run, store.at)).toEqual({ step: 2 });
});

test("an action on another version takes that version's scenario, and Undo gives the comparison back", async () => {
  const { store, type } = await open(sessionAt({ text: TEXT, version: "hive-4.0" }));
  expect([store.state.session.text, store.text]).toEqual([TEXT, expect.stringContaining("hive-4.0")]);
  await type("SELECT 1");
  expect(store.state.session).toMatchObject({ text: expect.stringMatching(/hive-4.0.*SELECT 1/s), version: undefined });
  await store.undo();
  expect(store.state.shown.run.comparison.version).toBe("hive-4.0");
});

test("every moment has a place, also in a repeat", () => {
  const run = JSON.parse(answer({ text: `${TEXT}  - { repeat: 2, steps: [{ sql: SELECT 1 }] }` }).json);
  expect(run.moments.map((_, at) => momentAt(run, placeOf(run, at)))).toEqual([...run.moments.keys()]);
  expect(momentAt(run, { step: 99 })).toBe(run.moments.length - 1);
});

test("an address gives back what went into it, and one of release 0.1.0 still opens", async () => {
  const bookmark = { text: "name: Café ???>>>\nsteps: []", version: "hdp-3.1.5", place: { step: 3, line: 7 } };
  expect(await parseFragment(formatFragment(bookmark))).toEqual({ bookmark });
  expect(await parseFragment(`#scenario=${deflateSync(TEXT).toString("base64url")}`)).toEqual({
    bookmark: { text: TEXT },
  });
  expect(await parseFragment("#lesson=01-first")).toEqual({ bookmark: { text: "steps: []" } });
  expect((await parseFragment(formatFragment({ text: TEXT, version: "9" }))).bookmark).toEqual({ text: TEXT });
  for (const fragment of ["#lesson=none", "#lesson=01-first&hive=9", "#scenario=eJw"])
    expect((await parseFragment(fragment)).problem).toBeDefined();
});
