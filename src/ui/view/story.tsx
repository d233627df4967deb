// The steps so far, with their notes, questions and results. Later steps are hidden.
import type { VNode } from "preact";
import type { Moment, RecordedStep } from "../../scenario/record/recording.js";
import { formatDuration } from "../../sim/duration.js";
import { AMENDED, splitNote } from "../engine/amendments.js";
import { ChangesNotice, PartingAt } from "./changes.js";
import { Ending, Failure } from "./outcome.js";
import { type Cursor, countUpTo, isQuestion, laneOf, toneOf } from "./playback.js";
import { DifferingRows, ResultRows } from "./rows.js";
import { useScroll } from "./scroll.js";

const EARLIER_STEPS = 20;
const MAX_TRACE_LINES = 200;
const MAX_VIOLATIONS = 3;

export function Story({ run, at, onPick, onShowLine }: Cursor & { onShowLine: (line: number) => void }): VNode {
  const current = (run.moments[at] as Moment).step;
  const start = Math.max(0, current - EARLIER_STEPS);
  const isAtEnd = at === run.moments.length - 1;
  const story = useScroll<HTMLDivElement>(
    (box) => {
      const step = box.querySelector<HTMLElement>(".step.current");
      // The box scrolls to the top of a step, where its note is, and to its last line while the step runs.
      const isRunning = !["step", "step-ended", "violation"].includes(run.moments[at]?.type ?? "");
      const top = step && (isAtEnd || isRunning) ? box.scrollHeight : (step?.offsetTop ?? 0) - 8;
      // What went wrong is always in view, from its first line on.
      const news = box.querySelector<HTMLElement>(".failure, .ending, .current .parting");
      if (!news) return top;
      const { offsetTop, offsetHeight } = news;
      return Math.min(Math.max(top, offsetTop + offsetHeight + 8 - box.clientHeight), offsetTop - 8);
    },
    [run, at],
  );
  return (
    <>
      <div class="story scroll" ref={story}>
        {start === 0 && <h1>{run.name ?? "Untitled scenario"}</h1>}
        {start === 0 && run.about && <p class="about">{run.about}</p>}
        {current < 0 && (
          <p class="hint">
            Press <kbd>→</kbd> for the next step, <kbd>Shift</kbd> <kbd>→</kbd> for the next point inside it, or{" "}
            <kbd>Space</kbd> to play.
          </p>
        )}
        {start > 0 && <p class="aside">{start} earlier steps</p>}
        {run.steps.slice(start, current + 1).map((step, offset) => (
          <Step key={start + offset} run={run} at={at} onPick={onPick} step={step} index={start + offset} />
        ))}
        {run.failures.map(
          (failure) => (isAtEnd || failure.at === at) && <Failure failure={failure} onShowLine={onShowLine} />,
        )}
        {isAtEnd && <Ending run={run} />}
      </div>
      <ChangesNotice run={run} at={at} onPick={onPick} />
    </>
  );
}

function Step({ run, at, onPick, step, index }: Cursor & { step: RecordedStep; index: number }): VNode {
  const { note, ask, text, cluster, result, error, first, last = first } = step;
  const { prose, amendments } = splitNote(note);
  const isCurrent = run.moments[at]?.step === index;
  const hasEnded = at >= last && step.last !== undefined;
  const isToldAsFailure = isCurrent && run.failures.some(({ message }) => message === error);
  const violations = run.violations.slice(
    countUpTo(run.violations, first),
    countUpTo(run.violations, Math.min(at, last)),
  );
  return (
    <article class={isCurrent ? "step current" : "step"} data-lane={laneOf(run, cluster)}>
      {prose && <p class="note">{prose}</p>}
      {ask && <p class="ask">{ask}</p>}
      {text && (
        <div class="code">
          <button type="button" tabIndex={-1} title="Go to this step" onClick={() => onPick(last)}>
            step {index + 1}
          </button>
          {cluster && <span class="where">{cluster}</span>}
          <code>{text}</code>
        </div>
      )}
      {isCurrent && isQuestion(run, at) && (
        <p class="hint">
          Make your guess, then press <kbd>→</kbd>.
        </p>
      )}
      {hasEnded && result && <ResultRows {...result} />}
      {hasEnded && error && !isToldAsFailure && <p class="error">{error}</p>}
      {hasEnded && <PartingAt run={run} step={index} />}
      {hasEnded &&
        amendments.map((amendment) => (
          <p class="amendment">
            <b>{AMENDED}</b>
            {amendment}
          </p>
        ))}
      {violations.slice(0, MAX_VIOLATIONS).map((found) => {
        const { text, violation } = run.moments[found] as Moment;
        return (
          <div class="error">
            {text}
            {violation?.rows && <DifferingRows rows={violation.rows} />}
          </div>
        );
      })}
      {violations.length > MAX_VIOLATIONS && (
        <p class="aside">and {violations.length - MAX_VIOLATIONS} more violations</p>
      )}
      {isCurrent && <Trace run={run} at={at} onPick={onPick} first={first} isOpen={!hasEnded} />}
    </article>
  );
}

function Trace({ run, at, onPick, first, isOpen }: Cursor & { first: number; isOpen: boolean }): VNode | null {
  const start = Math.max(first + 1, at - MAX_TRACE_LINES);
  const lines = run.moments
    .slice(start, at + 1)
    .map((moment, offset) => ({ moment, index: start + offset }))
    .filter(({ moment }) => !["step-ended", "result", "violation"].includes(moment.type));
  const list = useScroll<HTMLOListElement>((box) => box.scrollHeight, [at]);
  if (lines.length === 0) return null;
  return (
    <details class="trace" open={isOpen}>
      <summary>What Hive did</summary>
      <ol ref={list}>
        {lines.map(({ moment, index }) => (
          <li key={index} class={toneOf(moment)} data-lane={laneOf(run, moment.cluster)}>
            <button
              type="button"
              title={`${formatDuration(moment.atMs)} ${moment.cluster ?? ""}`}
              onClick={() => onPick(index)}
            >
              {moment.text}
            </button>
          </li>
        ))}
      </ol>
    </details>
  );
}
