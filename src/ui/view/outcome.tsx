// How a run ended. It is green only if nothing is amiss, whatever the scenario expects.
import type { VNode } from "preact";
import { plural } from "../../collections/plural.js";
import type { RecordedFailure } from "../../scenario/record/recording.js";
import type { Playback } from "./playback.js";
import { DifferingRows } from "./rows.js";

function verdictOf(run: Playback): [tone: string, text: string] {
  const { failures, violations, amendments, summary, isCut, worldViews } = run;
  if (failures.length > 0) return ["bad", "failed"];
  if (violations.length > 0) return ["bad", `passed, with ${plural(violations.length, "violation")}`];
  if (!summary.isInStep) return ["warn", "passed, with warnings"];
  if (amendments.length > 0) return ["warn", "passed, with changed steps"];
  // The steps that were not recorded may have violations that the scenario allows.
  if (isCut) return ["warn", "passed, recorded in part"];
  const hasHeld = worldViews.at(-1)?.checks.some(({ verdict }) => verdict === "held");
  return hasHeld ? ["good", "passed"] : ["idle", "passed, unchecked"];
}

export function Verdict({ run }: { run: Playback }): VNode {
  const [tone, text] = verdictOf(run);
  return <span class={`tag verdict ${tone}`}>{text}</span>;
}

export function Outcome({ run }: { run: Playback }): VNode {
  return (
    <span>
      <Verdict run={run} /> <span class="aside">{run.summary.checks}</span>
    </span>
  );
}

export function Failure({
  failure,
  onShowLine,
}: {
  failure: RecordedFailure;
  onShowLine: (line: number) => void;
}): VNode {
  const { message, line, rows } = failure;
  return (
    <div class="error failure">
      <button type="button" class="link" onClick={() => onShowLine(line)}>
        The scenario fails at line {line}.
      </button>{" "}
      {message}
      {rows && <DifferingRows rows={rows} />}
    </div>
  );
}

/** What the report would say below the run's name. */
export function Ending({ run }: { run: Playback }): VNode {
  const { failures, violations, amendments, summary, isCut } = run;
  return (
    <div class="ending">
      {isCut && <p class="hint">The run goes on, but the recording is full.</p>}
      <p>
        <b>The end.</b> <Outcome run={run} />
      </p>
      {failures.length === 0 && violations.length > 0 && (
        <p class="remark">The scenario expects or ignores each violation, so none fails it.</p>
      )}
      {summary.remarks.map((remark) => (
        <p class="remark">{remark}</p>
      ))}
      {amendments.map(({ step, text }) => (
        <p class="amendment">
          <b>Step {step + 1}:</b> {text}
        </p>
      ))}
    </div>
  );
}
