import { HiveException } from "../../emulator/values/errors.js";
import { textResult } from "../../emulator/values/result.js";
import { diffDatabases } from "../../invariants/compare/diff.js";
import { filledText, name } from "../format/fields.js";
import { RETURNS_ROWS } from "../format/modifiers.js";
import { Mistake } from "../format/problem.js";
import { defineAction } from "./action.js";

export interface Sides {
  readonly database: string;
  readonly from: string;
  readonly to: string;
  readonly into: string;
}

type DiffStep = Partial<Sides> & { readonly diff: string };

export function sidesOf(step: DiffStep, [first = "", second = first]: readonly string[]): Sides {
  const { from = first, to = second } = step;
  const [database, into] = [step.diff.toLowerCase(), (step.into ?? step.diff).toLowerCase()];
  if (from === to && database === into) {
    throw new Mistake(`This compares ${database} on ${from} with itself. Name another with from, to or into.`, [
      "diff",
    ]);
  }
  return { database, from, to, into };
}

/** A database that neither side has is an error. Otherwise a misspelt name would pass for a perfect match. */
export function neitherExists({ database, from, into, to }: Sides): HiveException {
  return new HiveException(`Database does not exist: ${database} on ${from}, nor ${into} on ${to}`, 10072);
}

export const diff = defineAction({
  name: "diff",
  keys: {
    diff: filledText.describe(
      "Compares a database with its copy, and gives a row for each table or function that differs.",
    ),
    from: name.optional().describe("The cluster of the database. The first by default."),
    to: name.optional().describe("The cluster of the copy. The second by default."),
    into: filledText.optional().describe("The name of the copy, if it has another."),
  },
  modifiers: [...RETURNS_ROWS, "error"],
  clusterKeys: ["from", "to"],
  check: (step, { clusterNames }) => void sidesOf(step, clusterNames),
  run(step, { world, state }) {
    const sides = sidesOf(step, state.clusterNames);
    const { database, into } = sides;
    const [from, to] = [world.cluster(sides.from), world.cluster(sides.to)];
    if (!from.catalog.databases.get(database) && !to.catalog.databases.get(into)) throw neitherExists(sides);
    const { links } = state;
    const differences = diffDatabases(
      links,
      [links.history.of(from.name), database],
      [links.history.of(to.name), into],
    );
    for (const { name: table, predicate, rows } of differences) {
      world.sim.emit({ type: "difference", database: into, table, predicate, rows }, to.name);
    }
    return textResult(
      ["table", "difference"],
      differences.map(({ name: table, kind }) => [table, kind]),
    );
  },
});
