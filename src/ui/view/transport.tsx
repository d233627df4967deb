// Playing and stepping, by button and by key.
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Moment } from "../../scenario/recording/recording.js";
import { isQuestion, nextStop, type Pace, type Run } from "./run.js";

interface TransportProps {
  readonly run: Run;
  readonly at: number;
  readonly onPick: (at: number) => void;
}

const POINT_MS = 350;
const STEP_MS = 1000;
const READING_MS_PER_CHARACTER = 35;

/** Calls `onKey` for a key that no field or dialog has a use for. It tells whether it took the key. */
export function useKeys(onKey: (event: KeyboardEvent) => boolean): void {
  const latest = useRef(onKey);
  latest.current = onKey;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      const isTyping = target.closest("input, textarea, dialog, .cm-editor");
      if (isTyping && event.key === "Escape") target.blur();
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      // A list keeps the focus after a choice, so it must not keep the other keys too.
      if (event.key === " " && target.closest("button, summary, select")) return;
      if (latest.current(event)) event.preventDefault();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

export function Transport({ run, at, onPick }: TransportProps): VNode {
  const end = run.moments.length - 1;
  /** Where playing has brought the run. Any other move pauses it. */
  const [played, setPlayed] = useState<{ run: Run; at: number }>();
  const isPlaying = played?.run === run && played.at === at && at < end;
  const playTo = (next: number): void => {
    onPick(next);
    setPlayed(isQuestion(run, next) || next === end ? undefined : { run, at: next });
  };
  useEffect(() => {
    if (!isPlaying) return setPlayed(undefined);
    const { type, step } = run.moments[at] as Moment;
    const readingMs = (run.steps[step]?.note?.length ?? 0) * READING_MS_PER_CHARACTER;
    const timer = setTimeout(
      () => playTo(nextStop(run, at, "point", 1)),
      type === "step-ended" ? STEP_MS + readingMs : POINT_MS,
    );
    return () => clearTimeout(timer);
  }, [isPlaying, at]);

  const toggle = (): void =>
    isPlaying ? setPlayed(undefined) : playTo(nextStop(run, at === end ? 0 : at, "point", 1));
  const move = (pace: Pace, direction: 1 | -1): void => onPick(nextStop(run, at, pace, direction));
  useKeys(({ key, shiftKey }) => {
    const pace = shiftKey ? "point" : "step";
    const action = new Map([
      ["ArrowRight", () => move(pace, 1)],
      ["ArrowLeft", () => move(pace, -1)],
      // What a presenter's clicker sends.
      ["PageDown", () => move(pace, 1)],
      ["PageUp", () => move(pace, -1)],
      [".", () => onPick(Math.min(end, at + 1))],
      [",", () => onPick(Math.max(0, at - 1))],
      ["Home", () => onPick(0)],
      ["End", () => onPick(end)],
      [" ", toggle],
    ]).get(key);
    action?.();
    return action !== undefined;
  });

  const button = (label: string, keys: string, text: string, isIdle: boolean, onClick: () => void): VNode => (
    <button type="button" aria-label={label} title={`${label} (${keys})`} aria-disabled={isIdle} onClick={onClick}>
      {text}
    </button>
  );
  return (
    <nav class="transport" aria-label="Move through the run">
      {button("Restart", "Home", "↺", at === 0, () => onPick(0))}
      {button("Previous step", "←", "« Step", at === 0, () => move("step", -1))}
      {button("Previous point", "Shift ←", "‹ Point", at === 0, () => move("point", -1))}
      {button(isPlaying ? "Pause" : "Play", "Space", isPlaying ? "Pause" : "Play", false, toggle)}
      {button("Next point", "Shift →", "Point ›", at === end, () => move("point", 1))}
      {button("Next step", "→", "Step »", at === end, () => move("step", 1))}
    </nav>
  );
}
