// Decides which violations fail a scenario, and which were promised and never came.
import type { InvariantName } from "../../invariants/verdicts/invariant-names.js";
import type { Violation } from "../../invariants/verdicts/violation.js";
import type { Failure } from "../format/outcome.js";
import type { Path } from "../format/problem.js";
import type { Tolerance } from "../format/setup.js";

export class BreaksLedger {
  /** How many steps have violated each invariant. */
  private readonly counts = new Map<InvariantName, number>();
  /** The invariants in the `breaks` of a step that has begun. Later violations of them are allowed too. */
  private readonly announced = new Set<InvariantName>();

  constructor(private readonly tolerance: Tolerance) {}

  /**
   * Call before a step with `breaks`. After the step, the returned function gives a failure for each invariant
   * that the step did not break.
   */
  announce(names: readonly InvariantName[], path: Path): () => Failure[] {
    const before = names.map((name) => ({ name, count: this.count(name), isFirst: !this.announced.has(name) }));
    for (const name of names) this.announced.add(name);
    return () =>
      before.flatMap(({ name, count, isFirst }) => {
        if (isFirst && count > 0) return unmet(path, `Expected this step to break ${name}, but an earlier one did.`);
        return this.count(name) > count ? [] : unmet(path, heldInStep(name));
      });
  }

  record(violations: readonly Violation[], path: Path): Failure[] {
    for (const { invariant } of violations) this.counts.set(invariant, this.count(invariant) + 1);
    return violations
      .filter(({ invariant }) => !this.tolerates(invariant))
      .map((violation) => ({ kind: "invariant", path, message: describe(violation), rows: violation.rows, violation }));
  }

  finish(): Failure[] {
    return (this.tolerance.breaks ?? [])
      .filter((name) => this.count(name) === 0)
      .flatMap((name) => unmet([], `Expected the scenario to break ${name}, but it held.`));
  }

  private count(name: InvariantName): number {
    return this.counts.get(name) ?? 0;
  }

  private tolerates(name: InvariantName): boolean {
    const { breaks = [], ignores = [], stepBreaks = [] } = this.tolerance;
    if (this.announced.has(name) || breaks.includes(name)) return true;
    return ignores === "all" ? !stepBreaks.includes(name) : ignores.includes(name);
  }
}

export function describe({ invariant, table, point, message, cause }: Violation): string {
  const where = `${table ? ` in ${table}` : ""}${point ? ` at ${point}` : ""}`;
  return `${invariant} is violated${where}: ${message}${cause ? `\n${cause}` : ""}`;
}

/**
 * For a step that was judged before its work had ended: drops the failures of `breaks` that later violations have
 * met.
 */
export function stillUnmet(failures: readonly Failure[], violated: Iterable<InvariantName>): Failure[] {
  const met = Array.from(violated, heldInStep);
  return failures.filter(({ message }) => !met.includes(message));
}

function heldInStep(name: InvariantName): string {
  return `Expected this step to break ${name}, but it held.`;
}

function unmet(path: Path, message: string): Failure[] {
  return [{ kind: "expectation", path: [...path, "breaks"], message }];
}
