// What a differential run does: statements on a few tables, and replication cycles between them.
import fc from "fast-check";
import { ALTER_FORMS, PARTITIONS, type Storage, type TableAction } from "../../src/fuzz/cases/actions.js";

export type Move = TableAction | { readonly type: "cycle" };

const table = fc.constantFrom("t1", "t2", "t3");
const p = fc.constantFrom(...PARTITIONS.slice(0, 2));
const v = fc.constantFrom("tea", "jam", "oat");
const flag = fc.boolean();
const rows = fc.uniqueArray(fc.record({ id: fc.nat(9), v, p }), {
  minLength: 1,
  maxLength: 3,
  selector: ({ id }) => id,
});
const filter = { modulus: fc.integer({ min: 1, max: 3 }), remainder: fc.nat(2), p: fc.option(p, { nil: undefined }) };

function weighted(weight: number, type: Move["type"], fields: Record<string, fc.Arbitrary<unknown>> = {}) {
  return { weight, arbitrary: fc.record({ type: fc.constant(type), table, ...fields }) as fc.Arbitrary<Move> };
}

/** A move that does not apply to its table is passed over, so that any part of a list is a valid run too. */
export function drawMoves(storages: readonly Storage[], seed: number, length: number): Move[] {
  const storage = fc.constantFrom(...storages);
  const definition = { storage, partitioned: flag, bucketed: fc.nat(4).map((n) => n === 0), text: flag };
  const move = fc.oneof(
    weighted(6, "cycle"),
    weighted(4, "create-table", definition),
    weighted(2, "create-as-select", { storage, from: table }),
    weighted(8, "insert", { rows, dynamic: flag }),
    weighted(3, "insert-overwrite", { rows, dynamic: flag }),
    weighted(1, "self-insert", { rows }),
    weighted(2, "multi-insert", { rows, also: table, overwrites: flag }),
    weighted(4, "update", { v, ...filter }),
    weighted(4, "delete", filter),
    weighted(2, "merge", { rows }),
    weighted(2, "truncate", { p: filter.p }),
    weighted(1, "drop-table", { purge: flag }),
    weighted(2, "rename-table", { to: table }),
    weighted(2, "add-partition", { p }),
    weighted(2, "drop-partition", { p }),
    weighted(2, "rename-partition", { p, to: p }),
    weighted(1, "add-column", { cascade: flag }),
    weighted(3, "alter-table", { form: fc.constantFrom(...ALTER_FORMS), p: filter.p }),
    weighted(1, "table-properties"),
    weighted(1, "analyze", { columns: flag, noscan: flag }),
    weighted(1, "add-constraint", { constraint: fc.constantFrom("primary-key", "unique", "not-null") }),
    weighted(1, "drop-constraint"),
  );
  const first = fc.sample(weighted(1, "create-table", definition).arbitrary, { seed, numRuns: 3, unbiased: true });
  return [...first, ...fc.sample(move, { seed: seed + 1, numRuns: length, unbiased: true }), { type: "cycle" }];
}
