import fc from "fast-check";
import { expect, test } from "vitest";
import { Hdfs } from "../../../src/emulator/hdfs/hdfs.js";
import { Namespace } from "../../../src/emulator/hdfs/namespace.js";
import { freeNameIn } from "../../../src/emulator/storage/free-names.js";
import { Budget } from "../../../src/sim/budget.js";

const nameOf = (copy) => (copy === 0 ? "a.txt" : `a_copy_${copy}.txt`);

test("a new file gets the first free name, whatever has come and gone", () => {
  const move = fc.tuple(fc.constantFrom("insert", "insert", "insert", "put", "delete"), fc.nat(8));
  const property = fc.property(fc.array(move, { minLength: 20, maxLength: 40 }), (moves) => {
    const namespace = new Namespace("hdfs://a:8020", () => 0, new Budget());
    const hdfs = new Hdfs(namespace.uri, () => namespace);
    for (const [kind, copy] of moves) {
      let free = 0;
      while (hdfs.exists(`/t/${nameOf(free)}`)) free++;
      expect(freeNameIn(hdfs, "/t", nameOf(0))).toBe(nameOf(free));
      if (kind === "delete") hdfs.delete(`/t/${nameOf(copy)}`);
      else hdfs.write(`/t/${nameOf(kind === "put" ? copy : free)}`, "");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
