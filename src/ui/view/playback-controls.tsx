// Playing and stepping, by button and by key.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Moment } from "../../scenario/record/recording.js";
import { useKeys } from "./keys.js";
import { type Cursor, isQuestion, nextStop, type Pace, type Playback } from "./playback.js";

const POINT_MS = 350;
const STEP_MS = 1000;
const READING_MS_PER_CHARACTER = 35;

export function PlaybackControls({ run, at, onPick }: Cursor): VNode {
  const end = run.moments.length - 1;
  /** The moment that playing has reached. If the cursor is anywhere else, the user has moved it, and playing pauses. */
  const [played, setPlayed] = useState<{ run: Playback; at: number }>();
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
  const forward = ({ shiftKey }: KeyboardEvent): void => move(shiftKey ? "point" : "step", 1);
  const back = ({ shiftKey }: KeyboardEvent): void => move(shiftKey ? "point" : "step", -1);
  useKeys({
    ArrowRight: forward,
    ArrowLeft: back,
    // A presenter's remote control sends these keys.
    PageDown: forward,
    PageUp: back,
    ".": () => onPick(Math.min(end, at + 1)),
    ",": () => onPick(Math.max(0, at - 1)),
    Home: () => onPick(0),
    End: () => onPick(end),
    " ": toggle,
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
