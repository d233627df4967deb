// The timeline's drawing. Of shapes that would cover each other only the first is drawn, so its size is bounded
// by the screen's and not by the run's.
import type { VNode } from "preact";
import type { Moment, ReplJobSpan } from "../../scenario/record/recording.js";
import { formatDuration } from "../../sim/duration.js";
import type { Lane, Layout } from "./chart-layout.js";
import { laneOf, type Playback } from "./playback.js";

export interface Frame {
  /** A moment's distance from the left edge, in pixels. */
  readonly x: (at: number) => number;
  readonly width: number;
  readonly rowHeight: number;
  /** The moments in view. */
  readonly first: number;
  readonly last: number;
  /** The outcome of a span that ends after this moment is hidden, so that a lesson does not give its answer away. */
  readonly known: number;
}

const SIGNS: Partial<Record<Moment["type"], string>> = { fault: "fault", killed: "fault", violation: "violation" };

/** Tells whether a shape adds anything to those that came before it in its row. */
function thinner(gap: number): (row: unknown, right: number) => boolean {
  const reached = new Map<unknown, number>();
  return (row, right) => {
    if (Math.abs(right - (reached.get(row) ?? Number.NEGATIVE_INFINITY)) < gap) return false;
    reached.set(row, right);
    return true;
  };
}

export function drawShapes(run: Playback, layout: Layout, frame: Frame): VNode {
  return (
    <g>
      {layout.lanes.map((lane) => (
        <g data-lane={laneOf(run, lane.cluster)}>
          <rect
            class="lane"
            y={rowTop(lane.top, frame) - 1}
            width={frame.width}
            height={lane.height * frame.rowHeight - 1}
          />
          {drawBars(run, lane, frame)}
        </g>
      ))}
      {drawArrows(run, layout, frame)}
      {drawMarks(run, layout, frame)}
    </g>
  );
}

/** The clock's labels take the row above the lanes. */
export function rowTop(row: number, { rowHeight }: Pick<Frame, "rowHeight">): number {
  return (row + 1) * rowHeight + 1;
}

function drawBars(run: Playback, lane: Lane, frame: Frame): VNode[] {
  const { x, rowHeight, width } = frame;
  const isNew = thinner(4);
  const end = run.moments.length - 1;
  const bar = (first: number, last: number, row: number, kind: string, labels: readonly string[]): VNode[] => {
    if (last < frame.first || first > frame.last) return [];
    const [left, right] = [Math.max(x(first), 0), Math.min(x(last), width)];
    if (!isNew(`${row} ${kind}`, right) && right - left < 4) return [];
    const label = labels.find((text) => text.length * rowHeight * 0.43 + 6 < right - left);
    const top = rowTop(row, frame);
    return [
      <g class={`bar ${kind}`}>
        <title>{labels[0]}</title>
        <rect x={left} y={top} width={Math.max(2, right - left)} height={rowHeight - 3} rx={3} />
        {label && (
          <text x={left + 4} y={top + (rowHeight - 3) / 2}>
            {label}
          </text>
        )}
      </g>,
    ];
  };
  return [
    ...lane.txns.flatMap(({ span: { id, first, last = end, state, purpose }, row }) => {
      if (first > frame.known) return bar(first, last, row, "later", []);
      const shown = last <= frame.known ? state : "open";
      const name = `txn ${id} ${purpose}`.trim();
      return bar(first, last, row, shown, [`${name}, ${shown}`, name, `txn ${id}`, `${id}`]);
    }),
    ...lane.jobs.flatMap(({ action, label, first, last = end, hasFailed }) =>
      hasFailed && last <= frame.known
        ? bar(first, last, lane.jobsRow, "job failed", [`${label}, failed`, `${action} failed`, "failed"])
        : bar(first, last, lane.jobsRow, "job", [label, action]),
    ),
  ];
}

function drawArrows(run: Playback, { lanes }: Layout, frame: Frame): VNode[] {
  const isNew = thinner(12);
  const middle = ({ cluster }: ReplJobSpan): number =>
    rowTop(lanes.find((lane) => lane.cluster === cluster)?.jobsRow ?? 0, frame) + (frame.rowHeight - 3) / 2;
  return run.jobs.flatMap((load) => {
    const dump = run.jobs[load.dump ?? -1];
    if (dump?.last === undefined || load.first < frame.first || dump.last > frame.last || load.first > frame.known)
      return [];
    const [from, to] = [frame.x(dump.last), frame.x(load.first)];
    if (!isNew(load.cluster, to)) return [];
    // It comes down, or up, onto the load's first corner.
    const way = middle(load) > middle(dump) ? 1 : -1;
    const tip = middle(load) - (way * (frame.rowHeight - 3)) / 2;
    const curve = `M${from},${middle(dump)}Q${to + 2},${middle(dump)} ${to + 2},${tip}`;
    return <path class="arrow" d={`${curve}m-4,${-6 * way}l4,${6 * way}l4,${-6 * way}`} />;
  });
}

function drawMarks(run: Playback, { lanes, rowCount }: Layout, frame: Frame): VNode[] {
  const { x, rowHeight } = frame;
  const [isNewTick, isNewSign, isNewLabel] = [thinner(3), thinner(rowHeight), thinner(rowHeight * 4)];
  const ticks = lanes.map(() => "");
  const shapes: VNode[] = [];
  let jumps = "";
  for (let index = frame.first; index <= frame.last; index++) {
    const { type, cluster, logged, atMs, text, violation } = run.moments[index] as Moment;
    if (index > 0 && atMs !== run.moments[index - 1]?.atMs) {
      const middle = (x(index - 1) + x(index)) / 2;
      if (isNewTick("clock", middle)) jumps += `M${middle},${rowHeight}v${rowCount * rowHeight}`;
      if (isNewLabel("clock", middle)) {
        shapes.push(
          <text class="clock" x={middle} y={rowHeight / 2}>
            {formatDuration(atMs)}
          </text>,
        );
      }
    }
    if (index > frame.known || (!logged && !SIGNS[type])) continue;
    // A violation belongs to no cluster. It is nearly always seen on the replica.
    const laneIndex = violation ? Math.min(1, lanes.length - 1) : Math.max(0, run.clusters.indexOf(cluster ?? ""));
    const top = rowTop(lanes[laneIndex]?.eventsRow ?? 0, frame);
    const isEcho = type === "killed" && run.moments[index - 1]?.type === "fault";
    if (logged && isNewTick(laneIndex, x(index))) ticks[laneIndex] += `M${x(index)},${top + 3}v${rowHeight - 8}`;
    if (!logged && !isEcho && isNewSign(`${laneIndex} ${SIGNS[type]}`, x(index))) {
      shapes.push(
        <g class={`sign ${SIGNS[type]}`} transform={`translate(${x(index)},${top + rowHeight / 2 - 1})`}>
          <title>{text}</title>
          <circle r={rowHeight * 0.55} />
          {violation ? (
            <text>!</text>
          ) : (
            <path d="M1.5,-6L-4,1H-0.5L-1.5,6L4,-1H0.5Z" transform={`scale(${rowHeight / 15})`} />
          )}
        </g>,
      );
    }
  }
  return [
    <path class="jumps" d={jumps} />,
    ...ticks.map((path, index) => <path class="ticks" data-lane={laneOf(run, lanes[index]?.cluster)} d={path} />),
    ...shapes,
  ];
}
