// A scenario cannot expect one round of a repeat to fail, so a crash there needs the rounds written out.
import { isAlias, isMap, isScalar, isSeq, visit, type YAMLMap } from "yaml";
import type { Recording } from "../../scenario/record/recording.js";
import { inRound, isUnplaced } from "../../scenario/write/step-data.js";
import { crashBreakpoint } from "./breakpoints.js";
import { NARRATION, ScenarioDocument } from "./scenario-document.js";

/** A longer unrolled repeat would crowd the rest of the scenario out of the editor. */
const MAX_STEPS = 100;

/** Unrolls the outermost repeat around the statement that a crash would hit. Undefined if there is none to unroll. */
export function withoutRepeatAt(text: string, recording: Recording, at: number): string | undefined {
  const step = recording.steps[recording.moments[crashBreakpoint(recording, at) ?? -1]?.step ?? -1];
  if (step?.action !== "sql") return undefined;
  const draft = new ScenarioDocument(text);
  const repeat = draft.mapAt(["steps", step.top]);
  const body = repeat?.get("steps", true);
  // A `fault` or `breaks` on a repeat is about all its rounds.
  if (!repeat || !isSeq(body) || repeat.has("fault") || repeat.has("breaks") || sharesNodes(repeat)) return undefined;
  const rounds = Number(repeat.get("repeat"));
  if (!(rounds * body.items.length <= MAX_STEPS)) return undefined;

  const cluster = repeat.get("on") ?? repeat.get("cluster");
  const steps = NARRATION.flatMap((key) => (repeat.has(key) ? draft.create({ [key]: String(repeat.get(key)) }) : []));
  for (let round = 1; round <= rounds; round++) {
    for (const inner of body.items.filter(isMap)) {
      const copy = copyForRound(inner, round);
      if (cluster !== undefined && isUnplaced(copy.toJSON())) draft.set(copy, "on", String(cluster));
      steps.push(copy);
    }
  }
  draft.steps.splice(step.top, 1, ...steps);
  return draft.toString();
}

/** Where the point that a crash would hit lies in another recording of the same work. */
export function sameBreakpoint(before: Recording, at: number, after: Recording): number {
  const pointsOf = ({ moments }: Recording): number[] => moments.flatMap(({ point }, index) => (point ? index : []));
  return pointsOf(after)[pointsOf(before).indexOf(crashBreakpoint(before, at) ?? -1)] ?? at;
}

function copyForRound(step: YAMLMap, round: number): YAMLMap {
  const copy = step.clone() as YAMLMap;
  visit(copy, {
    // An inner repeat has an `${i}` of its own.
    Pair: (_, { key }, path) => (path.length === 1 && isScalar(key) && key.value === "steps" ? visit.SKIP : undefined),
    Scalar(place, scalar) {
      if (place !== "key" && typeof scalar.value === "string") scalar.value = inRound(scalar.value, round);
    },
  });
  return copy;
}

function sharesNodes(map: YAMLMap): boolean {
  let shares = false;
  visit(map, {
    Node(_, node) {
      shares ||= isAlias(node) || node.anchor !== undefined;
    },
  });
  return shares;
}
