// Each invariant's verdict at one moment.
import type { VNode } from "preact";
import { EXEMPTIONS, type Exemption } from "../../invariants/verdicts/exemptions.js";
import { INVARIANTS } from "../../invariants/verdicts/invariant-names.js";
import type { CheckView, WorldView } from "../../scenario/record/recording.js";
import type { Cursor } from "./playback.js";

const LOOKS: Record<CheckView["verdict"], { tone: string; sign: string; meaning: string }> = {
  held: { tone: "good", sign: "✓", meaning: "Each comparison so far has held. Lag violates no invariant." },
  violated: { tone: "bad", sign: "✕", meaning: "It was violated. A click goes there." },
  "not checked": { tone: "idle", sign: "?", meaning: "Nothing has been compared yet." },
};

export function Invariants({ run, at, onPick }: Cursor): VNode {
  const { moments, violations, worldViews } = run;
  return (
    <div class="invariants">
      <ul aria-label="Invariants">
        {(worldViews[at] as WorldView).checks.map(({ name, verdict, skipped }) => {
          const { tone, sign, meaning } = LOOKS[verdict];
          // A violation in the middle of a load is told at the end of its step.
          const own =
            verdict === "violated" ? violations.filter((index) => moments[index]?.violation?.invariant === name) : [];
          const broken = own.findLast((index) => index <= at) ?? own[0];
          const isFresh = broken !== undefined && moments[broken]?.step === moments[at]?.step;
          const skips = skipped
            ? skipped.split(" ").map((reason) => `Skipped: ${EXEMPTIONS[reason as Exemption]}`)
            : [];
          return (
            <li>
              <button
                type="button"
                class={`tag ${tone}${isFresh ? " fresh" : ""}`}
                title={[INVARIANTS[name], meaning, ...skips].join("\n")}
                aria-label={`${name}: ${verdict}${skipped && ", some skipped"}`}
                tabIndex={broken === undefined ? -1 : 0}
                onClick={() => onPick(broken ?? at)}
              >
                {sign} {name}
                {skipped && "*"}
              </button>
            </li>
          );
        })}
      </ul>
      <span class="aside">? not checked · * some skipped</span>
    </div>
  );
}
