// Walks steps without running them, to find what is wrong before anything runs.

import { INVARIANTS, type InvariantName } from "../../invariants/verdicts/invariant-names.js";
import { directoryProblems } from "../format/check-settings.js";
import { type DataMap, isDataMap, scalarText } from "../format/data.js";
import { SCENARIO_LIMITS } from "../format/limits.js";
import { MAX_PROBLEMS, Mistake, type Path, type Problem } from "../format/problem.js";
import { DEFERRED, expand, metered, unknownVariable, withoutDeferred } from "../format/variables.js";
import { BACKGROUND_STEP, type KnownNames, unknownName } from "../state/bindings.js";
import type { Action } from "../steps/action.js";
import { type ParsedStep, parseStep } from "./parse-step.js";

/** Looks at what validation cannot see, such as the YAML behind a value or the file that it names. */
type Inspector = (action: Action, step: DataMap, path: Path) => Problem[];

export class StepChecker {
  readonly problems: Problem[] = [];
  readonly stepBreaks = new Set<InvariantName>();
  /** The vars that some value refers to. */
  readonly usedVars = new Set<string>();

  /** The saved rows and the names that the steps so far have added. */
  private readonly saved = new Set<string>();
  private readonly names = new Map<string, { readonly kind: string }>();
  /**
   * Some step's name comes from a variable that is known only at run time. After that step, no name can be called
   * unknown.
   */
  private hasDeferredNames = false;
  private stepCount = 0;
  private inRepeat = false;
  private readonly lookUp = metered((name, field) => this.variable(name, field));

  constructor(
    private readonly scope: KnownNames,
    private readonly inspect?: Inspector,
  ) {}

  /** `times` is how often the repeats around the step run it, and `cluster` is where they do. */
  check(data: unknown, path: Path, times?: number, cluster = this.scope.clusters[0]): void {
    if (this.problems.length >= MAX_PROBLEMS) return;
    const problems: Problem[] = [];
    this.inRepeat = times !== undefined;
    const step = expand(data, this.lookUp, problems);
    const refusals: Problem[] = [];
    const parsed = parseStep(step, this.scope.clusters, refusals);
    const action = parsed?.action;
    problems.push(...withoutDeferred(refusals, step));
    const on = isDataMap(step) ? (scalarText(step.on ?? step.cluster ?? cluster) ?? "") : "";
    if (isDataMap(step)) {
      const { clusters } = this.scope;
      if (clusters.includes(on)) problems.push(...directoryProblems(step.configure, ["configure"], on, clusters));
      if (parsed && !Object.values(step).includes(DEFERRED)) problems.push(...this.checkAction(parsed));
      if (action) problems.push(...this.checkName(action, step), ...(this.inspect?.(action, step, path) ?? []));
      this.declare(step, problems);
    }
    const wasWithinLimit = this.stepCount <= SCENARIO_LIMITS.steps;
    this.stepCount += times ?? 1;
    if (wasWithinLimit && this.stepCount > SCENARIO_LIMITS.steps) {
      problems.push({
        path: [],
        message: `With its repeats, the scenario has more than ${SCENARIO_LIMITS.steps} steps.`,
      });
    }
    this.problems.push(
      ...problems.slice(0, MAX_PROBLEMS).map((problem) => ({ ...problem, path: [...path, ...problem.path] })),
    );

    if (!isDataMap(step) || !Array.isArray(step.steps)) return;
    if (path.length > SCENARIO_LIMITS.nesting) {
      this.problems.push({ path, message: `This is nested more than ${SCENARIO_LIMITS.nesting} deep.` });
      return;
    }
    const repeats = (times ?? 1) * Math.min(Number(scalarText(step.repeat)) || 1, SCENARIO_LIMITS.repeat);
    for (const [index, inner] of step.steps.entries()) this.check(inner, [...path, "steps", index], repeats, on);
  }

  private variable(name: string, field: string | undefined): string | undefined {
    const { vars } = this.scope;
    if (this.saved.has(name) || this.scope.saved?.has(name)) return undefined;
    if (this.inRepeat && name === "i" && field === undefined) return undefined;
    if (this.kindOf(name) && field === "txn") return undefined;
    if (vars.has(name) && field === undefined) {
      this.usedVars.add(name);
      return vars.get(name);
    }
    if (this.hasDeferredNames) return undefined;
    throw unknownVariable(name, field, vars, [...(this.scope.saved?.keys() ?? []), ...this.saved], this.kindOf(name));
  }

  private kindOf(name: string): string | undefined {
    return (this.names.get(name) ?? this.scope.names?.get(name))?.kind;
  }

  private checkAction({ action, step }: ParsedStep): Problem[] {
    if (!step || !action.check) return [];
    const isNew = !this.hasDeferredNames && !this.kindOf(String(step[action.name]));
    try {
      action.check(step, { clusterNames: this.scope.clusters, isNew });
      return [];
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      return [{ path: error.path, message: error.message }];
    }
  }

  private checkName(action: Action, step: DataMap): Problem[] {
    const name = step[action.name];
    const path = [action.name];
    if (action.declares) return this.claim(name, action.declares, path);
    if (!action.refersTo || typeof name !== "string" || name === DEFERRED || this.hasDeferredNames) return [];
    if (action.refersTo.includes(this.kindOf(name) ?? "")) return [];
    return [
      { path, message: unknownName(name, action.refersTo, new Map([...(this.scope.names ?? []), ...this.names])) },
    ];
  }

  /**
   * Notes the names that a step creates. It does so for an invalid step too, so that later uses raise no further
   * problems.
   */
  private declare(step: DataMap, problems: Problem[]): void {
    if (step.save === DEFERRED) this.hasDeferredNames = true;
    else if (typeof step.save === "string") this.saved.add(step.save);
    problems.push(...this.claim(step.as, BACKGROUND_STEP, ["as"]));
    for (const name of Array.isArray(step.breaks) ? step.breaks : []) {
      if (typeof name === "string" && Object.hasOwn(INVARIANTS, name)) this.stepBreaks.add(name as InvariantName);
    }
  }

  private claim(name: unknown, kind: string, path: Path): Problem[] {
    if (name === DEFERRED) this.hasDeferredNames = true;
    if (typeof name !== "string" || name === DEFERRED) return [];
    const taken = this.kindOf(name) ?? kind;
    this.names.set(name, { kind: taken });
    return taken === kind ? [] : [{ path, message: `"${name}" is already the name of a ${taken}.` }];
  }
}
