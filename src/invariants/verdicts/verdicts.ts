// Every comparison ends in one of three verdicts: held, violated, or skipped for a named reason.
import type { Exemption } from "./exemptions.js";
import { INVARIANTS, type InvariantName } from "./invariant-names.js";
import type { Violation } from "./violation.js";

/** How the comparisons of one invariant have ended. */
export interface CheckCount {
  readonly invariant: InvariantName;
  held: number;
  violated: number;
  readonly skipped: Partial<Record<Exemption, number>>;
}

/** A violation, less what its invariant and the checker know. */
export type Evidence = Omit<Violation, "invariant" | "point">;

/** Takes the verdicts of one invariant. */
export interface Judge {
  held(): void;
  skipped(reason: Exemption): void;
  /** Each `subject` is reported once in a step, so that a harm which grows with every event does not flood the run. */
  violated(subject: string, evidence: () => Evidence): void;
}

export class Verdicts {
  /** The point of a load at which the checks are running. */
  point: string | undefined;
  /** Only `fuzz` and `sweep` check `progress`, and they do so from outside a run. */
  readonly counts: readonly CheckCount[] = (Object.keys(INVARIANTS) as InvariantName[])
    .filter((invariant) => invariant !== "progress")
    .map((invariant) => ({ invariant, held: 0, violated: 0, skipped: {} }));
  private violations = new Map<string, Violation>();

  of(invariant: InvariantName): Judge {
    const count = this.counts.find((each) => each.invariant === invariant) as CheckCount;
    const skipped = (reason: Exemption): void => {
      count.skipped[reason] = (count.skipped[reason] ?? 0) + 1;
    };
    return {
      held: () => void count.held++,
      skipped,
      violated: (subject, evidence) => {
        const key = `${invariant} ${subject}`;
        if (this.violations.has(key)) return skipped("already-reported");
        count.violated++;
        this.violations.set(key, { invariant, ...evidence(), point: this.point });
      },
    };
  }

  /** Gives the violations of the step that has just ended. */
  endStep(): Violation[] {
    const violations = [...this.violations.values()];
    if (violations.length > 0) this.violations = new Map();
    return violations;
  }
}
