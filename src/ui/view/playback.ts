// A recording, made ready to be looked at from any moment.
import { groupBy } from "../../collections/group-by.js";
import { printable } from "../../scenario/narration/printable.js";
import { applyPatches } from "../../scenario/record/patch.js";
import type { Moment, Recording, WorldView } from "../../scenario/record/recording.js";
import { splitNote } from "../engine/amendments.js";
import type { ComparedRecording } from "../engine/messages.js";

export interface Playback extends ComparedRecording {
  readonly worldViews: readonly WorldView[];
  /** The indexes of the moments at which each cluster logged an event. */
  readonly logs: ReadonlyMap<string, readonly number[]>;
  readonly violations: readonly number[];
  /** What the playground has changed, with the index of the first step that tells of it. */
  readonly amendments: readonly { readonly step: number; readonly text: string }[];
  /** For each pace, the moments at which playing stops. */
  readonly stops: Readonly<Record<Pace, readonly number[]>>;
}

/** The moment on show, and the function that moves to another. */
export interface Cursor {
  readonly run: Playback;
  readonly at: number;
  readonly onPick: (at: number) => void;
}

export type Pace = "step" | "point";

/** The number of lane colours that base.css defines. */
const LANE_COLOURS = 4;
const TURNING_POINTS: readonly Moment["type"][] = ["point", "waiting", "killed", "violation"];

/** Prose or SQL that is printable, but keeps its lines and tabs. */
export function visible(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, printable);
}

/** Makes every text printable. A text in a list is a cell or a name, so its line breaks and tabs are escaped too. */
function revive(this: unknown, _key: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  return Array.isArray(this) ? printable(value) : visible(value);
}

export function openPlayback(json: string): Playback {
  const recording: ComparedRecording = JSON.parse(json, revive);
  const worldViews = applyPatches<WorldView>(recording.moments.map(({ change }) => change));
  const logs = new Map(recording.clusters.map((name) => [name, [] as number[]]));
  const violations: number[] = [];
  const stops = { step: [] as number[], point: [] as number[] };
  for (const [index, moment] of recording.moments.entries()) {
    if (moment.logged) logs.get(moment.cluster ?? "")?.push(index);
    if (moment.violation) violations.push(index);
    const isEdge = index === 0 || index === recording.moments.length - 1;
    const endsStep = isEdge || moment.type === "step-ended" || isQuestion(recording, index);
    if (endsStep) stops.step.push(index);
    if (endsStep || TURNING_POINTS.includes(moment.type)) stops.point.push(index);
  }
  return { ...recording, worldViews, logs, violations, stops, amendments: amendmentsOf(recording) };
}

function amendmentsOf({ steps }: Recording): Playback["amendments"] {
  const all = steps.flatMap(({ note, top }, step) => splitNote(note).amendments.map((text) => ({ step, top, text })));
  // A step in a repeat has its amendments in every round.
  return [...groupBy(all, ({ top, text }) => `${top} ${text}`).values()].flatMap((rounds) =>
    rounds.slice(0, 1).map(({ step, text }) => ({ step, text })),
  );
}

/** Whether a step has asked its question here, and not yet shown the answer. */
export function isQuestion({ moments, steps }: Recording, at: number): boolean {
  const step = steps[moments[at]?.step ?? -1];
  return step?.first === at && step.ask !== undefined && step.action !== "ask";
}

/** How many of the ascending numbers are at most `limit`. */
export function countUpTo(ascending: ArrayLike<number>, limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ascending[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function nextStop(run: Playback, at: number, pace: Pace, direction: 1 | -1): number {
  const stops = run.stops[pace];
  return stops[direction > 0 ? countUpTo(stops, at) : countUpTo(stops, at - 1) - 1] ?? at;
}

/** The `data-lane` that gives a cluster its colour. */
export function laneOf({ clusters }: Recording, cluster: string | undefined): number {
  return clusters.indexOf(cluster ?? "") % LANE_COLOURS;
}

export function toneOf({ type, text, mark }: Moment): "bad" | "warn" | "plain" {
  if (["fault", "killed", "statement-failed", "violation", "attempt-failed"].includes(type)) return "bad";
  return mark === "quirk" || type === "held" || type === "waiting" || (type === "txn" && text.includes("aborted"))
    ? "warn"
    : "plain";
}
