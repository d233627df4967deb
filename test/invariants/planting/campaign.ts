// Plants every kind of harm equally often, each at a random moment of a fuzzed run at which a replica is fit for it.

import { generateRun } from "../../../src/fuzz/generator/generate-run.js";
import { HARMS } from "./harms.js";
import { Replica } from "./replica.js";
import { seededRng } from "./seeded-rng.js";
import { tryHarm } from "./trial.js";

const OUTCOMES = ["reported", "failed", "gone", "exempt", "missed"];
/** Generating a run costs more than a trial, so each serves for several. */
const HARMS_PER_RUN = 6;

/** Generates a run, and gives the moments at which each of the harms fits it. */
function scout(seed, number, harms) {
  const places = new Map(harms.map((harm) => [harm, new Map()]));
  const run = generateRun({ seed, steps: 50, quirks: [], breaksRules: false }, number, ({ harness, links }, moment) => {
    for (const [linkName, link] of links) {
      // The spare link is metadata-only, and a promoted replica follows nothing.
      if (linkName === "spare" || !link.replica || link.needsRebuild || !harness.cluster(link.route.to).running)
        continue;
      const replica = new Replica(harness, link);
      for (const harm of harms) {
        if (harm.targetsOn(replica).length > 0) places.get(harm).set(`${moment} ${linkName}`, { moment, linkName });
      }
    }
  });
  if (run.finding) throw new Error(`Run ${number} of seed ${seed} fails with no harm in it: ${run.finding.message}`);
  return { run, places };
}

export function plantHarms(seed, count) {
  const rng = seededRng(seed);
  const due = new Map(HARMS.map((harm, index) => [harm, Math.ceil((count - index) / HARMS.length)]));
  const results = [];
  for (let number = 1; results.length < count; number++) {
    if (number > 10 * count) throw new Error(`No run fits: ${HARMS.filter((it) => due.get(it)).map((it) => it.name)}`);
    const wanted = HARMS.filter((harm) => due.get(harm) > 0);
    const { run, places } = scout(seed, number, wanted);
    for (let tries = 0; tries < HARMS_PER_RUN; tries++) {
      // The kinds that are furthest behind go first, as few runs fit them.
      const fit = wanted.filter((harm) => due.get(harm) > 0 && places.get(harm).size > 0);
      const most = Math.max(...fit.map((harm) => due.get(harm)));
      const harm = rng.pick(fit.filter((each) => due.get(each) === most));
      if (!harm) break;
      const [key, place] = rng.pick([...places.get(harm)]);
      places.get(harm).delete(key);
      const result = tryHarm({ run, harm, ...place, roll: rng.below(2 ** 31) });
      if (!result) continue;
      due.set(harm, due.get(harm) - 1);
      results.push({ harm: harm.name, run: number, ...place, ...result });
    }
  }
  return results;
}

export function tableOf(results) {
  const line = (name, cells) => name.padEnd(34) + cells.map((cell) => String(cell).padStart(12)).join("");
  const counts = (some) => OUTCOMES.map((outcome) => some.filter((each) => each.outcome === outcome).length);
  const reasons = results.flatMap(({ outcome, detail }) =>
    outcome === "gone" || outcome === "exempt" ? `${outcome}, ${detail}` : [],
  );
  return [
    line("", OUTCOMES),
    ...HARMS.map(({ name }) => line(name, counts(results.filter(({ harm }) => harm === name)))),
    line(`all ${results.length}, in ${new Set(results.map(({ run }) => run)).size} runs`, counts(results)),
    ...[...new Set(reasons)].sort().map((name) => `${name}: ${reasons.filter((each) => each === name).length}`),
  ].join("\n");
}
