// The timeline's drawing. Of shapes that would cover each other only the first is drawn, so its size is bounded
// by the screen's and not by the run's.
import type { VNode } from "preact";
import type { ReplJobSpan } from "../../scenario/record/recording.js";
import { formatDuration } from "../../sim/duration.js";
import { type Frame, rowTop, textWidth, thinner } from "./chart-frame.js";
import type { Lane, Layout } from "./chart-layout.js";
import { drawClock, drawMarks } from "./chart-marks.js";
import { laneOf, type Playback } from "./playback.js";

export function drawShapes(run: Playback, layout: Layout, frame: Frame): VNode {
  return (
    <g>
      {drawClock(run, layout, frame)}
      {layout.lanes.map((lane) => (
        <g data-lane={laneOf(run, lane.cluster)}>
          <rect
            class="lane"
            y={rowTop(lane.top, frame) - 1}
            width={frame.width}
            height={lane.height * frame.rowHeight - 1}
          />
          {drawTroubles(run, lane, frame)}
          {drawBars(run, lane, frame)}
        </g>
      ))}
      {drawArrows(run, layout, frame)}
      {drawMarks(run, layout, frame)}
    </g>
  );
}

function drawBars(run: Playback, lane: Lane, frame: Frame): VNode[] {
  const { x, rowHeight, width } = frame;
  const isNew = thinner(4);
  const end = run.moments.length - 1;
  const bar = (first: number, last: number, row: number, kind: string, labels: readonly string[]): VNode[] => {
    if (last < frame.first || first > frame.last) return [];
    const [left, right] = [Math.max(x(first), 0), Math.min(x(last), width)];
    if (!isNew(`${row} ${kind}`, right) && right - left < 4) return [];
    const label = labels.find((text) => textWidth(text, frame) < right - left);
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

/** An outage also shades its whole lane. */
function drawTroubles({ moments }: Playback, lane: Lane, frame: Frame): VNode[] {
  const { x, rowHeight, width } = frame;
  /** How far each row is taken. */
  const edges = new Map<number, number>();
  return lane.troubles.flatMap(({ span: { kind, text, detail, first, last: end = moments.length - 1 }, row }) => {
    const last = Math.min(end, frame.known);
    if (last < Math.max(first, frame.first) || first > frame.last) return [];
    const [left, edge] = [Math.max(x(first), 0), edges.get(row) ?? 0];
    const right = Math.max(left + 4, Math.min(x(last), width));
    if (edge > 0 && right - edge < 4) return [];
    edges.set(row, right);
    const lastedMs = (moments[last]?.atMs ?? 0) - (moments[first]?.atMs ?? 0);
    const isOutage = kind === "stopped" || kind === "cut";
    const labels = isOutage && lastedMs > 0 ? [`${text} for ${formatDuration(lastedMs)}`, text] : [text];
    const inside = labels.find((label) => textWidth(label, frame) < right - left);
    const before = labels.find((label) => textWidth(label, frame) < left - edge);
    const top = rowTop(row, frame);
    return (
      <g class={`trouble ${kind}`}>
        <title>{[labels[0], detail].filter(Boolean).join("\n")}</title>
        {isOutage && (
          <rect
            class="band"
            x={left}
            y={rowTop(lane.top, frame) - 1}
            width={right - left}
            height={lane.height * rowHeight - 1}
          />
        )}
        <rect x={left} y={top} width={right - left} height={rowHeight - 3} />
        <text class={inside ? undefined : "before"} x={inside ? left + 4 : left - 4} y={top + (rowHeight - 3) / 2}>
          {inside ?? before}
        </text>
      </g>
    );
  });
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
