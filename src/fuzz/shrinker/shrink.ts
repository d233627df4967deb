// Has fast-check shrink a failing run while it fails for the same reason. Each candidate goes through the operator
// again, so the smaller run also heeds Hive's warnings, and its expected rows come from the reference model.
import fc from "fast-check";
import { INVARIANTS } from "../../invariants/verdicts/invariant-names.js";
import type { Action } from "../cases/actions.js";
import type { FuzzCase } from "../cases/fuzz-case.js";
import { type Run, replayRun } from "../operator/execute-run.js";
import type { Finding } from "../results/finding.js";
import { withOneBootstrap, withRepeatedStatements } from "./early-bootstrap.js";
import { simplerActions, simplerSetups } from "./simplifiers.js";

/** Counted in executed steps, so that the result does not depend on the machine's speed. */
const STEP_BUDGET = 30_000;
/** A run that keeps more unmergeable steps than this has probably resisted shrinking. */
const FEW_STEPS = 7;
/** One lost change breaks either of these invariants, depending on when the checker first sees it. */
const DIVERGENCE: readonly (Finding["kind"] | undefined)[] = ["point-in-time", "converges"];

/** Tells fast-check how to simplify a recorded value. It never generates one. */
class Recorded<T> extends fc.Arbitrary<T> {
  constructor(private readonly simplify: (value: T) => Iterable<T>) {
    super();
  }

  generate(): never {
    throw new Error("A recorded value can only be shrunk.");
  }

  canShrinkWithoutContext(_value: unknown): _value is T {
    return true;
  }

  shrink(value: T): fc.Stream<fc.Value<T>> {
    return fc.Stream.of(...this.simplify(value)).map((simpler) => new fc.Value(simpler, undefined));
  }
}

/** `fc.array` drops actions by itself. Their fields wait until the list is short, when a candidate is cheap to run. */
const FEWER_ACTIONS = fc.array(new Recorded<Action>(() => []));
const SIMPLER_ACTIONS = fc.array(new Recorded(simplerActions));
const SIMPLER_SETUPS = new Recorded(simplerSetups);

/** When `isStopped` turns true, it gives the smallest run so far. */
export function shrink(failing: Run, isStopped: () => boolean = () => false): Run {
  const smallest = new Shrinker(failing, isStopped).shrink();
  if (unmergeableSteps(smallest) <= FEW_STEPS || !diverges(failing) || isStopped()) return smallest;
  for (const { setup, actions } of withRepeatedStatements(failing)) {
    const run = replayRun(setup, actions);
    if (!diverges(run)) continue;
    return unmergeableSteps(run) < unmergeableSteps(smallest) ? new Shrinker(run, isStopped).shrink() : smallest;
  }
  return smallest;
}

function diverges({ finding }: Run): boolean {
  return DIVERGENCE.includes(finding?.kind);
}

/** Leaves out the plain statements on the source, which the report merges into one step. */
function unmergeableSteps({ script }: Run): number {
  return script.filter((step) => Object.keys(step).some((key) => key !== "sql" && key !== "rows")).length;
}

class Shrinker {
  private spentSteps = 0;

  constructor(
    private smallest: Run,
    private readonly isStopped: () => boolean,
  ) {}

  /** A simpler setup can make more actions redundant, and the other way round, so the passes repeat until none helps. */
  shrink(): Run {
    const withActions = (actions: Action[]): FuzzCase => ({ setup: this.smallest.setup, actions });
    for (let before: Run | undefined; before !== this.smallest && !this.mustStop; ) {
      before = this.smallest;
      this.tryOneBootstrap();
      this.pass(FEWER_ACTIONS, [...this.smallest.actions], withActions);
      this.pass(SIMPLER_SETUPS, { setup: this.smallest.setup, actions: this.smallest.actions }, (each) => each);
      this.pass(SIMPLER_ACTIONS, [...this.smallest.actions], withActions);
    }
    return this.smallest;
  }

  private get mustStop(): boolean {
    return this.spentSteps > STEP_BUDGET || this.isStopped();
  }

  /** Gives fast-check `start` as a counterexample to shrink. */
  private pass<T>(arbitrary: fc.Arbitrary<T>, start: T, caseOf: (value: T) => FuzzCase): void {
    const { signature } = this.smallest.finding as Finding;
    const losesTheFinding = fc.property(arbitrary, (value) => {
      if (value === start) return false;
      // This ends the check, where returning true would only move on to the next candidate.
      if (this.mustStop) throw new fc.PreconditionFailure(true);
      return !this.adopt(caseOf(value), (finding) => finding.signature === signature);
    });
    fc.check(losesTheFinding, { examples: [[start]], numRuns: 1 });
  }

  /** With the events in another order, an invariant may describe the same harm in other words. */
  private tryOneBootstrap(): void {
    const { kind, signature } = this.smallest.finding as Finding;
    const isAlike = (found: Finding): boolean =>
      Object.hasOwn(INVARIANTS, kind) ? found.kind === kind : found.signature === signature;
    for (const candidate of withOneBootstrap(this.smallest)) if (this.adopt(candidate, isAlike)) return;
  }

  /** Runs the candidate, and keeps it as the smallest run if it still fails. Tells whether it did so. */
  private adopt({ setup, actions }: FuzzCase, isAlike: (finding: Finding) => boolean): boolean {
    const run = replayRun(setup, actions);
    this.spentSteps += run.stepCount;
    // Fewer actions can mean more steps, because the final catch-up does the replication that was dropped.
    if (!run.finding || !isAlike(run.finding) || run.script.length > this.smallest.script.length) return false;
    this.smallest = run;
    return true;
  }
}
