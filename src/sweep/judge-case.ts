// A case with its faults. A run that has survived one fault is a scenario like any other, so it is the next one's baseline.
import { groupBy } from "../collections/group-by.js";
import type { FaultKind } from "../sim/failpoint.js";
import { Random } from "../sim/random.js";
import { type Baseline, type BaselineStep, type Hit, recordBaseline } from "./baseline.js";
import { Case, type CaseVerdict, verdictOnError } from "./case.js";

export const KINDS: readonly FaultKind[] = ["crash", "error"];

export interface Fault {
  readonly hit: Hit;
  readonly kind: FaultKind;
}

export interface CasePlan extends Fault {
  /** Counts the cases of a scenario over all shards, from 1. */
  readonly number: number;
  /** How many faults follow the first. */
  readonly laterCount: number;
  /** Chooses those faults. */
  readonly seed: number;
}

export interface PlacedFault extends Fault {
  /** The line of the step during which the fault came. */
  readonly line: number;
  readonly iteration?: number;
}

export interface SweptCase extends PlacedFault {
  readonly number: number;
  /** Fewer than were planned if the case did not pass before them, or reached no further point. */
  readonly later: readonly PlacedFault[];
  readonly verdict: CaseVerdict;
}

export function judgeCase(first: Baseline, plan: CasePlan): SweptCase {
  const random = new Random(plan.seed);
  const later: PlacedFault[] = [];
  let { hit } = plan;
  let played = new Case(first, hit, plan.kind);
  let verdict = played.judge();
  try {
    while (verdict.status === "passed" && later.length < plan.laterCount) {
      const { baseline, hits } = recordBaseline(first.setup, played.steps);
      const fault = drawFault(hits.slice(hit.index), played.recoveryEnd, random);
      if (!fault) break;
      later.push(placed(baseline, fault));
      hit = fault.hit;
      played = new Case(baseline, hit, fault.kind);
      verdict = played.judge();
    }
  } catch (error) {
    const steps = played.steps.map(({ data }) => data);
    verdict = verdictOnError(error, steps);
  }
  return { ...placed(first, plan), number: plan.number, later, verdict };
}

function placed({ steps }: Baseline, { hit, kind }: Fault): PlacedFault {
  const { line, iteration } = steps[hit.stepIndex] as BaselineStep;
  return { hit, kind, line, iteration };
}

/** Half of the faults are aimed at the recovery from the one before. A rare point is as likely as a common one. */
function drawFault(hits: readonly Hit[], recoveryEnd: number, random: Random): Fault | undefined {
  if (hits.length === 0) return undefined;
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random.next() * items.length)] as T;
  const inRecovery = hits.filter(({ stepIndex }) => stepIndex <= recoveryEnd);
  const candidates = inRecovery.length > 0 ? pick([inRecovery, hits]) : hits;
  return { hit: pick(pick([...groupBy(candidates, ({ point }) => point).values()])), kind: pick(KINDS) };
}
