// Where things lie on the timeline. Work takes no virtual time and waiting takes hours, so the axis is the order
// of the moments, with a labelled gap wherever the clock moves.
import type { ConditionView, ReplJobSpan, TxnSpan } from "../../scenario/record/recording.js";
import type { Playback } from "./playback.js";

export interface Lane {
  readonly cluster: string;
  /** In rows from the top. Dumps and loads lie towards the next lane, which keeps their arrows short. */
  readonly top: number;
  readonly height: number;
  readonly eventsRow: number;
  readonly jobsRow: number;
  readonly txns: readonly { readonly span: TxnSpan; readonly row: number }[];
  readonly jobs: readonly ReplJobSpan[];
  readonly troubles: readonly { readonly span: TroubleSpan; readonly row: number }[];
}

/** The moments during which a cluster, its network, a policy or a scheduled query was not well. */
export interface TroubleSpan extends ConditionView {
  readonly first: number;
  last?: number;
}

export interface Layout {
  /** Each moment's place along the axis. */
  readonly places: Float64Array;
  readonly length: number;
  readonly lanes: readonly Lane[];
  readonly rowCount: number;
}

const CLOCK_GAP = 7;
const MAX_TXN_ROWS = 3;
const MAX_TROUBLE_ROWS = 3;

function troublesOf({ worldViews }: Playback): TroubleSpan[] {
  const spans: TroubleSpan[] = [];
  let open: TroubleSpan[] = [];
  for (const [at, { conditions }] of worldViews.entries()) {
    if (conditions === worldViews[at - 1]?.conditions) continue;
    const before = open;
    open = conditions
      .filter(({ kind }) => kind !== "well")
      .map((now) => before.find(({ name, text }) => name === now.name && text === now.text) ?? { ...now, first: at });
    for (const span of before) if (!open.includes(span)) span.last = at;
    spans.push(...open.filter(({ first }) => first === at));
  }
  return spans;
}

export function layOut(run: Playback): Layout {
  const { moments } = run;
  const places = new Float64Array(moments.length);
  for (let index = 1; index < moments.length; index++) {
    const hasClockMoved = moments[index]?.atMs !== moments[index - 1]?.atMs;
    places[index] = (places[index - 1] as number) + (hasClockMoved ? CLOCK_GAP : 1);
  }
  const allTroubles = troublesOf(run);
  let rowCount = 0;
  const lanes = run.clusters.map((cluster) => {
    const top = rowCount;
    const eventsRow = top === 0 ? 0 : top + 1;
    const busyUntil = [-1];
    const txns = run.txns
      .filter((span) => span.cluster === cluster)
      .map((span) => {
        let row = busyUntil.findIndex((last) => last < span.first);
        if (row < 0) row = Math.min(busyUntil.length, MAX_TXN_ROWS - 1);
        busyUntil[row] = Math.max(busyUntil[row] ?? 0, span.last ?? moments.length);
        return { span, row: eventsRow + 1 + row };
      });
    const ownTroubles = allTroubles.filter((span) => span.cluster === cluster);
    const subjects = [...new Set(ownTroubles.map(({ name }) => name))];
    const troubles = ownTroubles.map((span) => ({
      span,
      row: eventsRow + 1 + busyUntil.length + (subjects.indexOf(span.name) % MAX_TROUBLE_ROWS),
    }));
    const height = busyUntil.length + 2 + Math.min(subjects.length, MAX_TROUBLE_ROWS);
    rowCount += height;
    const jobs = run.jobs.filter((job) => job.cluster === cluster);
    return { cluster, top, height, eventsRow, jobsRow: top === 0 ? height - 1 : top, txns, jobs, troubles };
  });
  return { places, length: Math.max(1, places.at(-1) ?? 0), lanes, rowCount };
}
