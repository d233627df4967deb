import fc from "fast-check";
import { expect, test } from "vitest";
import { IOException } from "../../../src/emulator/hdfs/errors.js";
import { Hdfs } from "../../../src/emulator/hdfs/hdfs.js";
import { Namespace } from "../../../src/emulator/hdfs/namespace.js";
import { Budget } from "../../../src/sim/budget.js";

function fileSystem() {
  const clock = { nowMs: 1000 };
  const namespace = new Namespace("hdfs://nn:8020", () => clock.nowMs, new Budget());
  return { hdfs: new Hdfs(namespace.uri, () => namespace), volume: namespace.store.volume, clock };
}

/** What the index lists, in the form of memfs's `toJSON`: a file's text, or null for an empty directory. */
function listed(status, path = "") {
  if (!status.isDirectory) return { [path]: status.read() };
  if (status.children.length === 0 && path) return { [path]: null };
  return Object.assign({}, ...status.children.map((child) => listed(child, `${path}/${child.name}`)));
}

test("the directories and the bytes are in the volume, and a read comes from there", () => {
  const { hdfs, volume } = fileSystem();
  hdfs.mkdirs("/empty");
  hdfs.write("/staging/delta/bucket", "é");
  hdfs.append("/staging/delta/bucket", "1");
  hdfs.rename("/staging", "/warehouse/t");
  expect(volume.readdirSync("/")).toEqual(["empty", "warehouse"]);
  expect([...volume.readFileSync("/warehouse/t/delta/bucket")]).toEqual([0xc3, 0xa9, 0x31]);

  volume.writeFileSync("/warehouse/t/delta/bucket", "new");
  expect(hdfs.read("/warehouse/t/delta/bucket")).toBe("new");
});

test("after any changes, refused ones too, the index lists exactly what the volume holds", () => {
  const path = fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 3 }).map((names) => `/${names.join("/")}`);
  const change = fc.oneof(
    fc.tuple(fc.constantFrom("write", "append"), path, fc.string()),
    fc.tuple(fc.constantFrom("rename", "copy", "copyFile"), path, path),
    fc.tuple(fc.constantFrom("mkdirs", "delete", "trash"), path),
  );
  const property = fc.property(fc.array(change, { maxLength: 30, size: "max" }), (changes) => {
    const { hdfs, volume } = fileSystem();
    for (const [method, ...parameters] of changes) {
      try {
        hdfs[method](...parameters);
      } catch (error) {
        expect(error).toBeInstanceOf(IOException);
      }
    }
    const inUse = Object.entries(volume.toJSON()).filter(([path]) => !path.startsWith("/%spare"));
    expect(listed(hdfs.stat("/"))).toEqual(Object.fromEntries(inUse));
    for (const { status } of hdfs.walk("/", () => false)) expect(status.length).toBe(Buffer.byteLength(status.read()));
    for (const each of fc.sample(path, { seed: 1, numRuns: 20 }))
      expect(hdfs.exists(each)).toBe(volume.existsSync(each));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("directories that come and go take no new nodes of the volume, which would never free them", () => {
  const { hdfs, volume } = fileSystem();
  const nodes = new Set();
  for (let round = 0; round < 10; round++) {
    hdfs.write(`/staging${round}/task/file`, "1");
    for (const path of [`/staging${round}`, `/staging${round}/task`]) nodes.add(volume.statSync(path).ino);
    hdfs.delete(`/staging${round}`);
  }
  expect(nodes.size).toBe(2);
});

test.each([
  ["a file onto a file", "/f", "/d/g", "it exists"],
  ["a file onto a directory", "/f", "/d", "it exists"],
  ["a directory onto a file", "/d", "/f", "it exists"],
  ["a directory into itself", "/d", "/d/e/d", "it is inside the source"],
])("a rename of %s is refused, and loses nothing", (_what, from, to, reason) => {
  const { hdfs, volume } = fileSystem();
  hdfs.write("/f", "1");
  hdfs.write("/d/g", "2");
  expect(() => hdfs.rename(from, to)).toThrow(reason);
  expect(volume.toJSON()).toEqual({ "/f": "1", "/d/g": "2" });
});

test.each([
  ["", "", 0],
  ["\ufeffmarked", "\ufeffmarked", 9],
  ["\0\u0001\r\n\u00ff", "\0\u0001\r\n\u00ff", 6],
  ["😀", "😀", 4],
  ["half \ud83d", "half \ufffd", 8],
])("the text %j reads back as %j, of %i bytes", (text, stored, length) => {
  const { hdfs } = fileSystem();
  hdfs.write("/f", "a longer text, to be replaced");
  hdfs.write("/f", text);
  hdfs.append("/f", text);
  expect([hdfs.read("/f"), hdfs.stat("/f").length]).toEqual([stored + stored, 2 * length]);
});

test("every name is a file of its own", () => {
  const { hdfs } = fileSystem();
  const names = [
    "\0",
    "%00",
    "%2500",
    "a\\b",
    "a%5Cb",
    "c:",
    "...",
    " ",
    "\ud83d",
    "\ufffd",
    "é",
    "e\u0301",
    "__proto__",
  ];
  for (const [index, name] of names.entries()) hdfs.write(`/in/${name}/${name}`, String(index));
  hdfs.rename("/in", "/out");
  expect(hdfs.list("/out").map(({ name }) => name)).toEqual(names.toSorted());
  for (const [index, name] of names.entries()) expect(hdfs.read(`/out/${name}/${name}`)).toBe(String(index));
  expect(hdfs.delete("/out")).toBe(true);
});

test("a watcher hears how the visible children differ from what it saw last", () => {
  const { hdfs } = fileSystem();
  for (const name of ["same", "grown/a", "replaced", "moved"]) hdfs.write(`/d/${name}`, "1");
  const takeChanges = hdfs.stat("/d").watchChildren();
  for (const name of ["grown/b", "passing", "_hidden"]) hdfs.write(`/d/${name}`, "2");
  for (const name of ["passing", "replaced"]) hdfs.delete(`/d/${name}`);
  hdfs.write("/d/replaced", "2");
  hdfs.rename("/d/moved", "/d/new");
  expect(Object.fromEntries(takeChanges())).toEqual({
    grown: "changed",
    replaced: "changed",
    moved: "gone",
    new: "added",
  });
  expect([takeChanges().size, hdfs.stat("/d").visibleChildCount]).toEqual([0, 4]);
});

test("a directory may lie 1000 levels deep, and a deeper one is refused before any part is made", () => {
  const { hdfs } = fileSystem();
  for (const depth of [1001, 50_000]) expect(() => hdfs.mkdirs("/a".repeat(depth))).toThrow("Pathname too long");
  expect(hdfs.exists("/a")).toBe(false);
  hdfs.mkdirs("/a".repeat(1000));
  expect(hdfs.exists("/a".repeat(1000))).toBe(true);
});

test("times come from the virtual clock", () => {
  const { hdfs, clock } = fileSystem();
  hdfs.write("/d/f", "1");
  clock.nowMs = 2000;
  hdfs.append("/d/f", "2");
  expect(["/d", "/d/f"].map((path) => hdfs.stat(path).modifiedMs)).toEqual([1000, 2000]);
});

test("a copy shares its original's decoded rows until one of them changes", () => {
  const { hdfs } = fileSystem();
  const decoder = { decode: (text) => [...text], sizeOf: (text) => text.length };
  const rows = (path) => hdfs.stat(path).decode(decoder, path);
  hdfs.write("/original", "a");
  hdfs.copyFile("/original", "/copy");
  expect(rows("/copy")).toBe(rows("/original"));
  expect(hdfs.checksum("/copy")).toBe(hdfs.checksum("/original"));

  hdfs.append("/original", "b");
  expect([rows("/original"), rows("/copy")]).toEqual([["a", "b"], ["a"]]);
  expect(hdfs.checksum("/copy")).not.toBe(hdfs.checksum("/original"));
});

test("a file that two decoders read in turn is decoded once by each", () => {
  const { hdfs } = fileSystem();
  const decoders = [1, 2].map((id) => ({ decode: (text) => [id, text], sizeOf: (text) => text.length }));
  const readByBoth = () => decoders.map((decoder) => hdfs.stat("/f").decode(decoder, "/f"));
  hdfs.write("/f", "a");
  const first = readByBoth();
  expect(first.map(String)).toEqual(["1,a", "2,a"]);
  for (const [index, rows] of readByBoth().entries()) expect(rows).toBe(first[index]);
});

test("a deleted file never reads as the file that took its path", () => {
  const { hdfs } = fileSystem();
  hdfs.write("/d/f", "old");
  const old = hdfs.stat("/d/f");
  hdfs.delete("/d");
  hdfs.write("/d/f", "new");
  expect(() => old.read()).toThrow("after it was deleted");
});
