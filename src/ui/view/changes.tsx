// Where a run is not the one that its author wrote: steps that the playground changed, and steps that turn out
// otherwise on another version.
import type { VNode } from "preact";
import { momentAt } from "./place.js";
import type { Cursor, Playback } from "./playback.js";

const MAX_LINKS = 12;

/** It stays below the story at every moment. */
export function ChangesNotice({ run, onPick }: Cursor): VNode | null {
  const { comparison, amendments } = run;
  const steps = [...new Set((comparison?.partings ?? amendments).map(({ step }) => step + 1))];
  if (!comparison && steps.length === 0) return null;
  if (comparison && steps.length === 0) {
    return (
      <p class="changes">
        On <b>{comparison.version}</b> each step gives the same answer and the same rows as on{" "}
        <b>{comparison.asWritten}</b>.
      </p>
    );
  }
  return (
    <p class="changes">
      {comparison ? (
        <>
          On <b>{comparison.version}</b> the run parts from <b>{comparison.asWritten}</b> at
        </>
      ) : (
        "The playground had to change or remove"
      )}
      {steps.length > 1 ? " steps " : " step "}
      {steps.slice(0, MAX_LINKS).map((step) => (
        <button type="button" aria-label={`Step ${step}`} onClick={() => onPick(momentAt(run, { step }))}>
          {step}
        </button>
      ))}
      {steps.length > MAX_LINKS && ` and ${steps.length - MAX_LINKS} more`}
    </p>
  );
}

/** The two runs side by side, if they differ at this step. */
export function PartingAt({ run: { comparison }, step }: { run: Playback; step: number }): VNode | null {
  const parting = comparison?.partings.find((found) => found.step === step);
  if (!comparison || !parting) return null;
  return (
    <div class="parting">
      {parting.differences.map(({ subject, asWritten, here }) => (
        <section>
          <h3>{subject}</h3>
          <dl>
            <dt>{comparison.asWritten}</dt>
            <dd>{asWritten}</dd>
            <dt>{comparison.version}</dt>
            <dd>{here}</dd>
          </dl>
        </section>
      ))}
    </div>
  );
}
