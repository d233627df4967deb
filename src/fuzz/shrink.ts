// Makes a failing run as small as it can be while it fails for the same reason. Each candidate goes through the
// operator again, so the smaller run heeds the warnings too, and its expectations are the model's own.
import { DEFAULT_VERSION } from "../emulator/versions/versions.js";
import { INVARIANTS } from "../invariants/verdicts/invariant-names.js";
import type { Action } from "./actions.js";
import type { Finding } from "./finding.js";
import { type Run, replayRun } from "./run.js";
import type { Options, Setup } from "./setup.js";

/** In executed steps, so that the result does not depend on the machine. */
const BUDGET = 15_000;

/** The keys without which an action is a simpler one of its type. */
const OPTIONAL_KEYS =
  `as hold fault partitioned bucketed text constrained dynamic modulus purge elsewhere minor abandons
  counts columns repeats withJar owner exclude tables`.split(/\s+/);

const RUN: Action = { type: "replicate", link: "dr" };
const MAX_ROUNDS = 6;
/** A run that keeps more steps of its own than this has probably resisted shrinking. */
const FEW_STEPS = 7;
/** One lost change breaks either, depending on when it is first seen. */
const DIVERGENCE: readonly Finding["kind"][] = ["point-in-time", "converges"];

export function shrink(failing: Run, isStopped: () => boolean = () => false): Run {
  const smallest = minimize(failing, isStopped);
  const plain = ownSteps(smallest) > FEW_STEPS && !isStopped() ? statementsAlone(failing) : undefined;
  return plain && ownSteps(plain) < ownSteps(smallest) ? minimize(plain, isStopped) : smallest;
}

/** Leaves out the plain statements on the source, which the report merges. */
function ownSteps({ script }: Run): number {
  return script.filter((step) => Object.keys(step).some((key) => key !== "sql" && key !== "rows")).length;
}

/**
 * A replica that differs because of certain event ids is healed by dropping any one action. The same may show after a
 * bootstrap and the run's statements alone, repeated until they log enough events.
 */
function statementsAlone({ setup, actions, finding }: Run): Run | undefined {
  const diverges = (found: Finding | undefined): boolean => found !== undefined && DIVERGENCE.includes(found.kind);
  if (!diverges(finding)) return undefined;
  const { upgrades, breaks } = setup.options;
  const versions = upgrades ? { sourceVersion: DEFAULT_VERSION, replicaVersion: DEFAULT_VERSION } : {};
  const statements = actions
    .filter((action) => "table" in action && !("on" in action))
    .map((action) => ({ ...action, as: undefined, hold: undefined, fault: undefined }));
  const plain: Action[] = [RUN];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    plain.push(...statements);
    const run = replayRun({ ...setup, ...versions, options: { breaks } }, plain);
    if (diverges(run.finding)) return run;
  }
  return undefined;
}

function minimize(failing: Run, isStopped: () => boolean): Run {
  let best = failing;
  let spent = 0;
  const accepts = (setup: Setup, actions: readonly Action[], isAlike?: (finding: Finding) => boolean): boolean => {
    if (spent > BUDGET || isStopped()) return false;
    const run = replayRun(setup, actions);
    spent += run.stepCount;
    const { finding } = run;
    if (!finding || (finding.signature !== best.finding?.signature && !isAlike?.(finding))) return false;
    // An action that is left out may be made up for when the faults stop, but not by more steps.
    if (run.script.length > best.script.length) return false;
    best = run;
    return true;
  };
  const dropChunks = (size: number): void => {
    for (let end = best.actions.length; end > 0; end = Math.min(end - size, best.actions.length)) {
      const start = Math.max(0, end - size);
      accepts(best.setup, best.actions.toSpliced(start, end - start));
    }
  };
  // Two runs, or a dump and its load, can often go only together.
  const dropPairs = (): void => {
    for (let first = 0; first < best.actions.length; first++) {
      const { setup, actions } = best;
      const second = actions.findIndex(({ type }, index) => index > first && type === actions[first]?.type);
      if (second > 0) accepts(setup, actions.toSpliced(second, 1).toSpliced(first, 1));
    }
  };
  // After an early bootstrap everything arrives by one dump, and statements that no run separates can share a step.
  const regroupRuns = (): void => {
    const { setup, actions } = best;
    const isRun = ({ type }: Action): boolean => type === "replicate";
    const rest = actions.filter((action) => !isRun(action));
    if (actions.length <= rest.length + 2) return;
    // Under another order of events, the same invariant may put it in other words.
    const isAlike = ({ kind }: Finding): boolean => kind === best.finding?.kind && Object.hasOwn(INVARIANTS, kind);
    const fed = (manual?: boolean): Setup => ({
      ...setup,
      options: { ...setup.options, manual, maxEvents: undefined },
    });
    if (!accepts(fed(), [RUN, ...rest], isAlike)) accepts(fed(true), [RUN, RUN, ...rest], isAlike);
  };
  const simplifySetup = (): void => {
    for (const key of Object.keys(best.setup.options) as (keyof Options)[]) {
      const { setup, actions } = best;
      if (setup.options[key] === undefined) continue;
      const simpler = { ...setup, options: { ...setup.options, [key]: undefined } };
      if (!accepts(simpler, actions) && key === "manual") accepts(simpler, withoutLoads(actions));
    }
    const { setup, actions } = best;
    if (setup.options.upgrades && setup.replicaVersion !== DEFAULT_VERSION) {
      const first = actions.findIndex(({ type }) => type === "upgrade");
      if (first >= 0) accepts({ ...setup, replicaVersion: DEFAULT_VERSION }, actions.toSpliced(first, 1));
    }
  };
  const simplifyActions = (): void => {
    for (let index = 0; index < best.actions.length; index++) {
      while (simpler(best.actions[index]).some((action) => accepts(best.setup, best.actions.with(index, action))));
    }
  };

  regroupRuns();
  for (let size = best.actions.length >> 1; size > 2; size >>= 1) dropChunks(size);
  for (let before: Run | undefined; before !== best; ) {
    before = best;
    dropChunks(1);
    simplifySetup();
    simplifyActions();
    dropChunks(2);
    dropPairs();
    regroupRuns();
  }
  return best;
}

/** A policy's run is both a dump and a load. */
function withoutLoads(actions: readonly Action[]): Action[] {
  let runs = 0;
  return actions.filter((action) => action.type !== "replicate" || runs++ % 2 === 0 || action.hold || action.fault);
}

function simpler(action: Action | undefined): Action[] {
  if (!action) return [];
  const keys = action as unknown as Record<string, unknown>;
  const changes: object[] = OPTIONAL_KEYS.filter((key) => keys[key] !== undefined).map((key) => ({ [key]: undefined }));
  if ("rows" in action && action.rows && action.rows.length > 1) {
    changes.push({ rows: action.rows.slice(0, 1) }, { rows: action.rows.slice(1) });
  }
  if ("storage" in action && action.storage !== "full-acid") changes.push({ storage: "full-acid" });
  if (action.type === "insert-overwrite" || action.type === "load-data") changes.push({ type: "insert" });
  if ("link" in action && action.link !== "dr") changes.push({ link: "dr" });
  for (const key of ["hold", "fault"] as const) {
    const aim = keys[key] as Record<string, unknown> | undefined;
    for (const part of ["times", "kind", "nth", "table"])
      if (aim?.[part]) changes.push({ [key]: { ...aim, [part]: undefined } });
    if (Number(aim?.nth) > 2) changes.push({ [key]: { ...aim, nth: Number(aim?.nth) - 1 } });
  }
  return changes.map((change) => ({ ...action, ...change }));
}
