// Where a run is not the one that its author wrote: steps that the playground changed, and steps that turn out
// otherwise on another version.
import type { VNode } from "preact";
import { momentAt } from "./place.js";
import type { Cursor, Playback } from "./playback.js";

const MAX_LINKS = 12;

/** The notice stays below the story at every moment. */
export function ChangesNotice(cursor: Cursor): VNode | null {
  const { comparison, amendments } = cursor.run;
  if (!comparison) {
    return amendments.length === 0 ? null : (
      <p class="changes">
        The playground had to change or leave out <StepLinks {...cursor} places={amendments} />
      </p>
    );
  }
  const { version, asWritten, partings, comparedSteps } = comparison;
  const obstacles = partings.filter(({ obstacle }) => obstacle);
  const others = partings.filter(({ obstacle }) => !obstacle);
  return (
    <div class="changes">
      {obstacles.length > 0 && (
        <p>
          <b>{version}</b> cannot run <StepLinks {...cursor} places={obstacles} /> Later differences may just follow
          from that.
        </p>
      )}
      {others.length > 0 && (
        <p>
          On <b>{version}</b> the run parts from <b>{asWritten}</b> at <StepLinks {...cursor} places={others} />
        </p>
      )}
      {partings.length > 0 ? (
        <p class="aside">The notes still describe {asWritten}.</p>
      ) : (
        <p>
          On <b>{version}</b> no answer, violation or table was seen to differ from <b>{asWritten}</b>.
        </p>
      )}
      {comparedSteps !== undefined && (
        <p>Nothing after step {comparedSteps} was compared: the run as written fails there, or is too long.</p>
      )}
    </div>
  );
}

function StepLinks({ run, onPick, places }: Cursor & { places: readonly { readonly step: number }[] }): VNode {
  const steps = [...new Set(places.map(({ step }) => step + 1))];
  return (
    <>
      {steps.length > 1 ? "steps " : "step "}
      {steps.slice(0, MAX_LINKS).map((step) => (
        <button type="button" aria-label={`Step ${step}`} onClick={() => onPick(momentAt(run, { step }))}>
          {step}
        </button>
      ))}
      {steps.length > MAX_LINKS && ` and ${steps.length - MAX_LINKS} more.`}
    </>
  );
}

/** The two runs side by side, if they differ at this step. */
export function PartingAt({ run: { comparison }, step }: { run: Playback; step: number }): VNode | null {
  const parting = comparison?.partings.find((found) => found.step === step);
  if (!comparison || !parting) return null;
  return (
    <div class="parting">
      {parting.obstacle && <p class="obstacle">{parting.obstacle}</p>}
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
