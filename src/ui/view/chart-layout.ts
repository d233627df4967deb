// Where things lie on the timeline. Work takes no virtual time and waiting takes hours, so the axis is the order
// of the moments, with a labelled gap wherever the clock moves.
import type { Job, TxnSpan } from "../../scenario/recording/recording.js";
import type { Run } from "./run.js";

export interface Lane {
  readonly cluster: string;
  /** In rows from the top. A lane is a row of events, rows of transactions, and a row of dumps and loads. */
  readonly top: number;
  readonly jobsRow: number;
  readonly txns: readonly { readonly span: TxnSpan; readonly row: number }[];
  readonly jobs: readonly Job[];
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

export function layOut(run: Run): Layout {
  const { moments } = run;
  const places = new Float64Array(moments.length);
  for (let index = 1; index < moments.length; index++) {
    const hasClockMoved = moments[index]?.atMs !== moments[index - 1]?.atMs;
    places[index] = (places[index - 1] as number) + (hasClockMoved ? CLOCK_GAP : 1);
  }
  let rowCount = 0;
  const lanes = run.clusters.map((cluster) => {
    const top = rowCount;
    const busyUntil = [-1];
    const txns = run.txns
      .filter((span) => span.cluster === cluster)
      .map((span) => {
        let row = busyUntil.findIndex((last) => last < span.first);
        if (row < 0) row = Math.min(busyUntil.length, MAX_TXN_ROWS - 1);
        busyUntil[row] = Math.max(busyUntil[row] ?? 0, span.last ?? moments.length);
        return { span, row: top + 1 + row };
      });
    rowCount += busyUntil.length + 2;
    return { cluster, top, jobsRow: rowCount - 1, txns, jobs: run.jobs.filter((job) => job.cluster === cluster) };
  });
  return { places, length: Math.max(1, places.at(-1) ?? 0), lanes, rowCount };
}
