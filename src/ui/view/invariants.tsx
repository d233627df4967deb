// Each invariant's standing at one moment.
import type { VNode } from "preact";
import { INVARIANTS } from "../../invariants/verdicts/invariant-names.js";
import { type Cursor, countUpTo } from "./playback.js";

export function Invariants({ run, at, onPick }: Cursor): VNode {
  const { moments, violations, jobs } = run;
  const past = violations.slice(0, countUpTo(violations, at));
  const hasLoaded = jobs.some(({ dump, first }) => dump !== undefined && first <= at);
  // `progress` is about many runs, and only the fuzzer checks it.
  const checked = Object.entries(INVARIANTS).filter(([name]) => name !== "progress");
  return (
    <ul class="invariants" aria-label="Invariants">
      <li class="label">Invariants</li>
      {checked.map(([name, promise]) => {
        const broken = past.findLast((index) => moments[index]?.violation?.invariant === name);
        const step = moments[broken ?? -1]?.step ?? 0;
        let [tone, sign, state] = ["good", "✓", "has held so far"];
        if (broken !== undefined) {
          [tone, sign, state] = [
            step === moments[at]?.step ? "bad fresh" : "bad",
            "✕",
            `was violated in step ${step + 1}`,
          ];
        } else if (!hasLoaded && name !== "stable-reads") [tone, sign, state] = ["idle", "·", "waits for a replica"];
        return (
          <li>
            <button
              type="button"
              class={`tag ${tone}`}
              title={`${promise}\nIt ${state}.`}
              aria-label={`${name} ${state}`}
              tabIndex={broken === undefined ? -1 : 0}
              onClick={() => onPick(broken ?? at)}
            >
              {sign} {name}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
