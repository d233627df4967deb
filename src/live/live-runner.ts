// Runs steps one at a time on real HiveServer2s. No invariant is checked, as they need to see inside a cluster.
import type { Result } from "../emulator/values/result.js";
import { judgeStep, mistake } from "../scenario/expect/judge-step.js";
import type { DataMap } from "../scenario/format/data.js";
import { type Failure, type StepError, type StepOutcome, toStepError } from "../scenario/format/outcome.js";
import { Mistake, type Path, type Problem } from "../scenario/format/problem.js";
import type { RunnerSetup } from "../scenario/format/setup.js";
import { expand } from "../scenario/format/variables.js";
import { parseStep } from "../scenario/read/parse-step.js";
import type { RunnerOptions } from "../scenario/run/step-runner.js";
import { Bindings } from "../scenario/state/bindings.js";
import { START_MS } from "../sim/simulation.js";
import { LIVE_ACTIONS, type LiveAction, type LiveContext, type QueryBackend } from "./actions.js";
import type { Address } from "./address.js";
import { type ClusterOptions, LiveClusters } from "./clusters.js";
import { obstacleOf } from "./emulator-only.js";
import { LiveError, Refusal } from "./errors.js";
import { ServerError } from "./hive-connection.js";

export interface LiveOptions extends ClusterOptions, Pick<RunnerOptions, "readFile" | "onTrace" | "onStep"> {
  /** Queries a cluster's backend database. Without it, `metastore` steps are refused. */
  readonly metastore?: QueryBackend;
  /** Actions for servers that the caller controls. They replace the usual ones, and see to their own holds and faults. */
  readonly actions?: ReadonlyMap<string, LiveAction>;
}

export class LiveRunner {
  readonly clusters: LiveClusters;
  private readonly bindings: Bindings;
  private nextIndex = 0;

  private constructor(
    setup: RunnerSetup,
    addresses: ReadonlyMap<string, Address>,
    private readonly options: LiveOptions,
  ) {
    this.clusters = new LiveClusters(addresses, options);
    if (options.onTrace) this.clusters.sim.listeners.push(options.onTrace);
    const names = setup.clusters.map(({ name }) => name);
    this.bindings = new Bindings(names, setup.vars ?? new Map(), options.readFile);
  }

  /** Connects to every address, or throws a LiveError. Of the setup's clusters, only the names count. */
  static async open(
    setup: RunnerSetup,
    addresses: ReadonlyMap<string, Address>,
    options: LiveOptions = {},
  ): Promise<LiveRunner> {
    const runner = new LiveRunner(setup, addresses, options);
    try {
      for (const server of runner.clusters.servers) await server.askVersion();
      return runner;
    } catch (error) {
      await runner.close();
      throw error;
    }
  }

  /** By cluster, such as "Apache Hive 3.1.3". */
  get versions(): Map<string, string> {
    return new Map(this.clusters.servers.map(({ name, version }) => [name, version]));
  }

  /** The time that policies have waited between attempts. */
  get elapsedMs(): number {
    return this.clusters.sim.nowMs - START_MS;
  }

  /** A step that is refused or fails says so in its outcome, and the runner can go on. Only a bug rejects. */
  execute(step: unknown): Promise<StepOutcome> {
    return this.run(step, ["steps", this.nextIndex++], this.bindings.clusterNames[0] ?? "");
  }

  /** Drops the databases that the run created, unless it `keeps` them, and gives a notice for each that is left. */
  close({ keeps = false } = {}): Promise<string[]> {
    return this.clusters.close(keeps);
  }

  private async run(data: unknown, path: Path, defaultCluster: string): Promise<StepOutcome> {
    const { bindings, clusters } = this;
    const problems: Problem[] = [];
    const expanded = expand(data, bindings.lookUp, problems);
    const parsed = problems.length === 0 ? parseStep(expanded, bindings.clusterNames, problems) : undefined;
    const own = this.options.actions?.get(parsed?.action.name ?? "");
    const hasMetastore = this.options.metastore !== undefined;
    const obstacle = !own && parsed?.step && obstacleOf(parsed.action.name, parsed.step, hasMetastore);
    if (obstacle) problems.push(obstacle);
    if (!parsed?.step || obstacle) return this.report({ path, failures: problems.map((each) => mistake(each, path)) });

    const { action, step } = parsed;
    const failures: Failure[] = [];
    const context: LiveContext = {
      bindings,
      clusters,
      cluster: step.on ?? step.cluster ?? defaultCluster,
      queryBackend: this.options.metastore,
      runSteps: async (steps) => {
        for (const [index, inner] of steps.entries()) {
          failures.push(...(await this.run(inner, [...path, "steps", index], context.cluster)).failures);
          if (failures.length > 0) return false;
        }
        return true;
      },
    };
    const cluster = Object.hasOwn(action.schema.shape, "on") ? context.cluster : undefined;
    const argument = (expanded as DataMap)[action.name];
    clusters.sim.emit({ type: "step", action: action.name, argument, note: step.note, ask: step.ask }, cluster);
    let result: Result | undefined;
    let error: StepError | undefined;
    try {
      clusters.assertNotInterrupted();
      result = await (own ?? LIVE_ACTIONS.get(action.name))?.run(step, context);
    } catch (thrown) {
      if (thrown instanceof Mistake) failures.push(mistake(thrown, path));
      else if (thrown instanceof Refusal || thrown instanceof LiveError) {
        const kind = thrown instanceof Refusal ? "refused" : "connection";
        failures.push({ kind, message: thrown.message, path: [...path, action.name], statement: context.statement });
      } else error = stepErrorOf(thrown);
    }
    const { statement } = context;
    const ending = { path, action: action.name, result, error, statement, hasFailed: failures.length > 0 };
    failures.push(...judgeStep(step, ending, bindings.saved));
    if (result && result.columns.length > 0) clusters.sim.emit({ type: "result", result }, cluster);
    return this.report({ path, action: action.name, cluster, result, error, failures });
  }

  private report(facts: Omit<StepOutcome, "atMs" | "iteration" | "violations">): StepOutcome {
    const outcome = { ...facts, violations: [], iteration: this.bindings.iteration, atMs: this.elapsedMs };
    this.options.onStep?.(outcome);
    return outcome;
  }
}

function stepErrorOf(thrown: unknown): StepError {
  const error = toStepError(thrown);
  if (!(thrown instanceof ServerError)) return error;
  let { kind } = error;
  if (/^FAILED: ParseException/.test(thrown.message)) kind = "syntax";
  else if (thrown.sqlState === "0A000" && thrown.message.startsWith("hivesim")) kind = "unsupported";
  return { ...error, kind, ...(thrown.sqlState && { sqlState: thrown.sqlState }) };
}
