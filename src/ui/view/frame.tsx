// The parts of the page that the playground and the timeline share.
import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";
import { POINTS, type PointName } from "../../scenario/format/points.js";
import type { Moment } from "../../scenario/record/recording.js";
import { formatDuration } from "../../sim/duration.js";
import { releaseFocusAfterPointer, useKeys } from "./keys.js";
import { laneOf, type Playback, toneOf } from "./playback.js";
import { applyTheme, switchTheme } from "./theme.js";

export type Keys = readonly (readonly [keys: string, meaning: string])[];

const KEYS: Keys = [
  ["← →", "Previous and next step (Page Up and Page Down too)"],
  ["Shift ← →", "Previous and next point: a place where a process can crash"],
  [", .", "Previous and next line of the trace"],
  ["Space", "Play and pause"],
  ["Home End", "The start and the end"],
  ["+ -", "Zoom the timeline, while it has the focus"],
  ["T", "Light or dark"],
];

/** Call it once, before the first drawing. */
export function preparePage(): void {
  applyTheme();
  releaseFocusAfterPointer();
}

export function Header({ children, keys = [] }: { children: ComponentChildren; keys?: Keys }): VNode {
  const help = useRef<HTMLDialogElement>(null);
  const showHelp = (): void => help.current?.showModal();
  useKeys({ "?": showHelp, t: switchTheme });
  return (
    <header class="top">
      <span class="brand">hivesim</span>
      {children}
      <button type="button" aria-label="Light or dark" title="Light or dark (T)" onClick={switchTheme}>
        ◐
      </button>
      <button type="button" aria-label="Keys" title="Keys (?)" onClick={showHelp}>
        ?
      </button>
      <dialog ref={help} class="card" aria-label="Keys">
        <h2>Keys</h2>
        <dl>
          {[...KEYS, ...keys].flatMap(([names, meaning]) => [
            <dt>
              {names.split(" ").map((name) => (
                <kbd>{name}</kbd>
              ))}
            </dt>,
            <dd>{meaning}</dd>,
          ])}
        </dl>
        <button type="button" onClick={() => help.current?.close()}>
          Close
        </button>
      </dialog>
    </header>
  );
}

/** What is happening at this moment, in a line. */
export function Now({ run, at, children }: { run: Playback; at: number; children?: ComponentChildren }): VNode {
  const moment = run.moments[at] as Moment;
  const { type, atMs, cluster, step, point } = moment;
  const count = `${step + 1} of ${run.steps.length}`;
  const captions: Partial<Record<Moment["type"], string>> = {
    start: "Nothing has happened yet",
    step: `Before step ${count}`,
    "step-ended": `After step ${count}`,
  };
  const caption = captions[type] ?? moment.text;
  return (
    <div class="now" data-lane={laneOf(run, cluster)}>
      <span class="time" title="Virtual time since the run began">
        {formatDuration(atMs)}
      </span>
      <p class={toneOf(moment)} role="status" title={caption}>
        <span>
          {!captions[type] && cluster && <span class="where">{cluster}:</span>} {caption}
        </span>
        {point && <span class="aside">Next: {POINTS[point.name as PointName]}</span>}
      </p>
      {children}
    </div>
  );
}

interface TabsProps<Name> {
  readonly names: readonly Name[];
  readonly tab: Name;
  readonly onTab: (tab: Name) => void;
}

export function Tabs<Name extends string>({ names, tab, onTab }: TabsProps<Name>): VNode {
  return (
    <header class="tabs">
      {names.map((name) => (
        <button type="button" aria-pressed={name === tab} onClick={() => onTab(name)}>
          {name}
        </button>
      ))}
    </header>
  );
}
