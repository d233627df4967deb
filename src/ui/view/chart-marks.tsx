// What the timeline draws at single moments: moves of the clock, events, and the signs of what went wrong.
import type { VNode } from "preact";
import type { Moment } from "../../scenario/record/recording.js";
import { formatDuration } from "../../sim/duration.js";
import { type Frame, rowTop, textWidth, thinner } from "./chart-frame.js";
import type { Layout } from "./chart-layout.js";
import { laneOf, type Playback } from "./playback.js";

const LETTERS = { violation: "!", failure: "×", quirk: "Q", parting: "≠" };
const BOLT = "M1.5,-6L-4,1H-0.5L-1.5,6L4,-1H0.5Z";

export function drawClock({ moments }: Playback, { rowCount }: Layout, frame: Frame): VNode[] {
  const { x, rowHeight, width } = frame;
  const isNew = thinner(3);
  const labels: VNode[] = [];
  let [jumps, labelledTo] = ["", 0];
  for (let index = Math.max(1, frame.first); index <= frame.last; index++) {
    const { atMs } = moments[index] as Moment;
    const middle = (x(index - 1) + x(index)) / 2;
    if (atMs === moments[index - 1]?.atMs || !isNew("clock", middle)) continue;
    jumps += `M${middle},${rowHeight}v${rowCount * rowHeight}`;
    const label = formatDuration(atMs);
    const half = textWidth(label, frame) / 2;
    const centre = Math.max(half, Math.min(middle, width - half));
    if (centre - half < labelledTo) continue;
    labelledTo = centre + half + rowHeight;
    labels.push(
      <text class="clock" x={centre} y={rowHeight / 2}>
        {label}
      </text>,
    );
  }
  return [<path class="jumps" d={jumps} />, ...labels];
}

/** A violation names no cluster. It is drawn on that of its step, or else on that of the latest load. */
function clusterOf({ moments, steps, jobs }: Playback, at: number): string {
  const { cluster, step } = moments[at] as Moment;
  return (
    cluster ??
    steps[step]?.cluster ??
    jobs.findLast(({ action, first }) => action === "load" && first <= at)?.cluster ??
    ""
  );
}

export function drawMarks(run: Playback, { lanes }: Layout, frame: Frame): VNode[] {
  const { x, rowHeight } = frame;
  const [isNewTick, isNewSign] = [thinner(3), thinner(rowHeight)];
  const partings = new Set(run.comparison?.partings.map(({ step }) => run.steps[step]?.last));
  const ticks = lanes.map(() => "");
  const signs: VNode[] = [];
  /** The middle of each lane's last sign. A sign of another kind moves aside for it. */
  const taken = lanes.map(() => Number.NEGATIVE_INFINITY);
  for (let index = frame.first; index <= frame.last; index++) {
    const moment = run.moments[index] as Moment;
    const { logged, mark: ownMark } = index <= frame.known ? moment : ({} as Partial<Moment>);
    const mark = partings.has(index) ? "parting" : ownMark;
    if (!logged && !mark) continue;
    const lane = Math.max(0, run.clusters.indexOf(clusterOf(run, index)));
    const top = rowTop(lanes[lane]?.eventsRow ?? 0, frame);
    if (logged && isNewTick(lane, x(index))) ticks[lane] += `M${x(index)},${top + 3}v${rowHeight - 8}`;
    if (!mark || !isNewSign(`${lane} ${mark}`, x(index))) continue;
    taken[lane] = Math.min(Math.max(x(index), (taken[lane] as number) + rowHeight), x(index) + rowHeight);
    signs.push(
      <g class={`sign ${mark}`} transform={`translate(${taken[lane]},${top + rowHeight / 2 - 1})`}>
        <title>{mark === "parting" ? "The two runs differ here" : moment.text}</title>
        <circle r={rowHeight * 0.55} />
        {mark === "fault" ? <path d={BOLT} transform={`scale(${rowHeight / 15})`} /> : <text>{LETTERS[mark]}</text>}
      </g>,
    );
  }
  return [
    ...ticks.map((path, lane) => <path class="ticks" data-lane={laneOf(run, lanes[lane]?.cluster)} d={path} />),
    ...signs,
  ];
}
