// The timeline: a lane per cluster. Click or drag to pick a moment, and turn the wheel to zoom.
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { rowTop } from "./chart-frame.js";
import { layOut } from "./chart-layout.js";
import { drawShapes } from "./chart-shapes.js";
import { type Cursor, countUpTo, laneOf } from "./playback.js";

interface ChartProps extends Cursor {
  /** A lesson's chart is smaller, and hides the outcomes that lie after the cursor. */
  readonly isLesson?: boolean;
}

/** The first word of each names its style. */
const LEGEND = [
  "event",
  "committed",
  "aborted or failed",
  "open",
  "dump or load",
  "outage or failing policy",
  "fault",
  "failure of an attempt",
  "quirk",
  "violation",
];

const MARGIN = 12;
/** The fewest moments that can fill the width. */
const MIN_SPAN = 40;
/** Hiding later outcomes means drawing the chart again at every move, which is too slow for a longer axis. */
const MAX_LESSON_LENGTH = 3000;

export function Chart({ run, at, onPick, isLesson }: ChartProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [{ width, rem }, setSize] = useState({ width: 800, rem: 14 });
  useLayoutEffect(() => {
    const measure = (): void =>
      setSize({
        width: box.current?.clientWidth ?? 0,
        rem: Number.parseFloat(getComputedStyle(document.documentElement).fontSize),
      });
    const observer = new ResizeObserver(measure);
    observer.observe(box.current as Element);
    measure();
    return () => observer.disconnect();
  }, []);

  const layout = useMemo(() => layOut(run), [run]);
  const { places, length, lanes, rowCount } = layout;
  const [zoom, setZoom] = useState(1);
  const span = Math.min(length, Math.max(MIN_SPAN, length / zoom));
  const place = places[at] as number;
  // The view stays put until the cursor leaves it.
  const origin = useRef(0);
  if (place < origin.current || place > origin.current + span) origin.current = place - span / 2;
  origin.current = Math.max(0, Math.min(origin.current, length - span));
  const start = origin.current;
  const scale = (width - 2 * MARGIN) / span;
  const x = (index: number): number => Math.round(MARGIN + ((places[index] as number) - start) * scale);
  const rowHeight = Math.round(rem * (isLesson ? 1.05 : 1.2));
  const known = isLesson && length < MAX_LESSON_LENGTH ? at : run.moments.length;
  const height = (rowCount + 1) * rowHeight;
  const shapes = useMemo(() => {
    const [first, last] = [Math.max(0, countUpTo(places, start) - 1), countUpTo(places, start + span) - 1];
    return drawShapes(run, layout, { x, width, rowHeight, first, last, known });
  }, [layout, start, span, width, rowHeight, known]);

  const zoomBy = (factor: number): void => {
    const next = Math.max(1, Math.min(zoom * factor, length / MIN_SPAN));
    origin.current = place - ((place - start) * zoom) / next;
    setZoom(next);
  };
  const pick = ({ clientX }: PointerEvent): void => {
    const offset = clientX - (box.current as Element).getBoundingClientRect().left;
    onPick(Math.max(0, countUpTo(places, start + (offset - MARGIN) / scale + 0.5) - 1));
  };
  return (
    <section class="card chart" aria-label="Timeline">
      <div
        class="lanes"
        style={{ height: `${height}px`, width: `${Math.max(...run.clusters.map(({ length }) => length)) + 1}ch` }}
      >
        {lanes.map(({ cluster, top }) => (
          <b title={cluster} data-lane={laneOf(run, cluster)} style={{ top: `${rowTop(top, { rowHeight })}px` }}>
            {cluster}
          </b>
        ))}
      </div>
      <div
        class="plot"
        ref={box}
        role="slider"
        tabIndex={0}
        aria-label="Moment"
        aria-valuemin={0}
        aria-valuemax={run.moments.length - 1}
        aria-valuenow={at}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          pick(event);
        }}
        onPointerMove={(event) => event.buttons === 1 && pick(event)}
        onWheel={(event) => {
          event.preventDefault();
          zoomBy(event.deltaY < 0 ? 1.25 : 0.8);
        }}
        onKeyDown={(event) => {
          if (event.key === "+" || event.key === "-") zoomBy(event.key === "+" ? 2 : 0.5);
        }}
      >
        <svg width={width} height={height} style={{ fontSize: `${rowHeight * 0.7}px` }} aria-hidden="true">
          {shapes}
        </svg>
        <div class="future" style={{ transform: `translateX(${x(at)}px)` }} />
      </div>
      <div class="zoom">
        <button type="button" aria-label="Zoom in" disabled={span <= MIN_SPAN} onClick={() => zoomBy(2)}>
          +
        </button>
        <button type="button" aria-label="Zoom out" disabled={span >= length} onClick={() => zoomBy(0.5)}>
          −
        </button>
      </div>
      <ul class="legend aside" aria-label="Legend">
        {[...LEGEND, ...(run.comparison ? ["parting of the runs"] : [])].map((name) => (
          <li class={`key-${name.split(" ")[0]}`}>{name}</li>
        ))}
      </ul>
    </section>
  );
}
