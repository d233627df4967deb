import fc from "fast-check";
import { expect, test } from "vitest";
import { IdSet } from "../../src/collections/id-set.js";

const id = fc.oneof(fc.integer({ min: -1, max: 40 }), fc.constantFrom(2 ** 32 + 3, 10 ** 15));
const sorted = (ids) => [...ids].sort((a, b) => a - b);

test("every version of a set keeps its ids, and compares with any other as a plain set does", () => {
  const changes = fc.array(fc.tuple(fc.boolean(), id), { minLength: 20, maxLength: 60 });
  const property = fc.property(changes, id, id, (changes, min, max) => {
    const versions = [{ set: IdSet.EMPTY, ids: [] }];
    for (const [adds, id] of changes) {
      const { set, ids } = versions.at(-1);
      const others = ids.filter((other) => other !== id);
      versions.push(adds ? { set: set.with(id), ids: sorted([...others, id]) } : { set: set.without(id), ids: others });
    }
    for (const [index, { set, ids }] of versions.entries()) {
      const other = versions[index >> 1];
      const only = ids.filter((id) => !other.ids.includes(id));
      expect([[...set], set.size, set.lowest, set.highest, set.has(min), [...set.between(min, max)]]).toEqual([
        ids,
        ids.length,
        ids[0],
        ids.at(-1),
        ids.includes(min),
        ids.filter((id) => id >= min && id <= max),
      ]);
      expect([...set.minus(other.set)]).toEqual(only);
      expect([...set.minus(IdSet.from(other.ids))]).toEqual(only);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
