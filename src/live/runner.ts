// Runs steps one at a time on real HiveServer2s. It is the twin of the emulator's runner, without the invariants.
import { splitStatements } from "../emulator/hiveql/parser/split.js";
import { type Result, textResult } from "../emulator/result.js";
import { Policy } from "../replicator/policy/policy.js";
import { Bindings } from "../scenario/bindings.js";
import { MAIN_CONNECTION } from "../scenario/connections.js";
import type { DataMap } from "../scenario/data.js";
import type { Modifiers } from "../scenario/modifiers.js";
import {
  type Failure,
  type StatementPlace,
  type StepError,
  type StepOutcome,
  toStepError,
} from "../scenario/outcome.js";
import { Mistake, type Path, type Problem } from "../scenario/problem.js";
import type { RunnerOptions, RunnerSetup } from "../scenario/runner.js";
import { parseStep } from "../scenario/step.js";
import type { Action } from "../scenario/steps/action.js";
import { type DiffStep, sidesOf } from "../scenario/steps/diff.js";
import { editPolicy, findPolicy, type PolicyStep, routeOf } from "../scenario/steps/policy.js";
import { type SqlFileStep, statementsOfFile } from "../scenario/steps/sql.js";
import { expand } from "../scenario/variables.js";
import { judgeStep, mistake } from "../scenario/verdict.js";
import { START_MS } from "../sim/simulation.js";
import { obstacleOf } from "./abilities.js";
import type { Address } from "./address.js";
import { type ClusterOptions, LiveClusters } from "./clusters.js";
import { ServerError } from "./connection.js";
import { dialectOf } from "./dialects.js";
import { diffDatabases } from "./diff.js";
import { LiveError, Refusal } from "./errors.js";

export interface LiveOptions extends ClusterOptions, Pick<RunnerOptions, "readFile" | "onTrace" | "onStep"> {
  /** Queries a cluster's backend database. Without it, `metastore` steps are refused. */
  readonly metastore?: (cluster: string, sql: string) => Promise<Result>;
}

type Step = Modifiers & DataMap;

/** Where a step runs, and what it has met so far. */
interface Progress {
  readonly path: Path;
  readonly cluster: string;
  readonly failures: Failure[];
  statement?: StatementPlace;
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
      for (const server of runner.clusters.servers) await server.greet();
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
    const obstacle = parsed?.step && obstacleOf(parsed.action.name, parsed.step, this.options.metastore !== undefined);
    if (obstacle) problems.push(obstacle);
    if (!parsed?.step || obstacle) return this.report({ path, failures: problems.map((each) => mistake(each, path)) });

    const { action, step } = parsed;
    const progress: Progress = { path, cluster: step.on ?? step.cluster ?? defaultCluster, failures: [] };
    const { failures } = progress;
    const cluster = Object.hasOwn(action.schema.shape, "on") ? progress.cluster : undefined;
    const argument = (expanded as DataMap)[action.name];
    clusters.sim.emit({ type: "step", action: action.name, argument, note: step.note, ask: step.ask }, cluster);
    let result: Result | undefined;
    let error: StepError | undefined;
    try {
      result = await this.act(action, step, progress);
    } catch (thrown) {
      if (thrown instanceof Mistake) failures.push(mistake(thrown, path));
      else if (thrown instanceof Refusal || thrown instanceof LiveError) {
        const kind = thrown instanceof Refusal ? "refused" : "connection";
        failures.push({ kind, message: thrown.message, path: [...path, action.name], statement: progress.statement });
      } else error = describe(thrown);
    }
    const { statement } = progress;
    const deed = { path, action: action.name, result, error, statement, hasFailed: failures.length > 0 };
    failures.push(...judgeStep(step, deed, bindings));
    if (result && result.columns.length > 0) clusters.sim.emit({ type: "result", result }, cluster);
    return this.report({ path, action: action.name, cluster, result, error, failures });
  }

  private async act(action: Action, step: Step, progress: Progress): Promise<Result | undefined> {
    const { bindings, clusters } = this;
    const { cluster } = progress;
    const value = String(step[action.name]);
    const lines = (column: string, texts: readonly string[]): Result =>
      textResult(
        [column],
        texts.map((text) => [text]),
      );
    switch (action.name) {
      case "sql":
        return this.runScript(splitStatements(value), progress, step.connection as string | undefined);
      case "sql-file":
        return this.runScript(statementsOfFile(step as unknown as SqlFileStep, bindings), progress, undefined, value);
      case "metastore":
        return this.options.metastore?.(cluster, value);
      case "ls":
        return lines("name", await clusters.server(cluster).ls(value));
      case "cat":
        return { ...lines("line", await clusters.server(cluster).cat(value)), ordered: true };
      case "diff": {
        const sides = sidesOf(step as unknown as DiffStep, bindings.clusterNames);
        return diffDatabases(sides, clusters.server(sides.from), clusters.server(sides.to));
      }
      case "close":
        if (await clusters.server(cluster).disconnect(value)) return undefined;
        throw new Mistake(`No connection named "${value}" is open on ${cluster}.`, ["close"]);
      case "policy":
        return void (await this.editPolicy(step as unknown as PolicyStep));
      case "replicate":
        return void (await clusters.perform(findPolicy(value, bindings).run()));
      case "repeat":
        return void (await this.repeat(Number(value), step.steps as unknown[], progress));
      // The rest touch no cluster.
      default:
        return action.run(step, { state: bindings } as never);
    }
  }

  private async runScript(
    statements: readonly { text: string; line: number }[],
    progress: Progress,
    connection = MAIN_CONNECTION,
    file?: string,
  ): Promise<Result | undefined> {
    let result: Result | undefined;
    for (const { text, line } of statements) {
      progress.statement = { line, file };
      result = await this.clusters.execute(progress.cluster, connection, text);
    }
    return result;
  }

  private async editPolicy(step: PolicyStep): Promise<void> {
    const { bindings, clusters } = this;
    const isNew = !bindings.names.has(step.policy);
    const { from, to } = isNew ? routeOf(step, bindings.clusterNames) : findPolicy(step.policy, bindings).route;
    const dialect = await dialectOf(clusters.server(from), clusters.server(to));
    const reach = { source: clusters.endpoint(from), target: clusters.endpoint(to), dialect };
    await clusters.perform(editPolicy(step, bindings, (route) => new Policy(clusters.sim, step.policy, route, reach)));
  }

  private async repeat(times: number, steps: readonly unknown[], { path, cluster, failures }: Progress): Promise<void> {
    const { bindings } = this;
    const outer = bindings.iteration;
    for (let iteration = 1; iteration <= times && failures.length === 0; iteration++) {
      bindings.iteration = iteration;
      for (const [index, step] of steps.entries()) {
        if (failures.length === 0)
          failures.push(...(await this.run(step, [...path, "steps", index], cluster)).failures);
      }
    }
    bindings.iteration = outer;
  }

  private report(facts: Omit<StepOutcome, "atMs" | "iteration" | "violations">): StepOutcome {
    const outcome = { ...facts, violations: [], iteration: this.bindings.iteration, atMs: this.elapsedMs };
    this.options.onStep?.(outcome);
    return outcome;
  }
}

function describe(thrown: unknown): StepError {
  const error = toStepError(thrown);
  if (!(thrown instanceof ServerError)) return error;
  let { kind } = error;
  if (/^FAILED: ParseException/.test(thrown.message)) kind = "syntax";
  else if (thrown.sqlState === "0A000" && thrown.message.startsWith("hivesim")) kind = "unsupported";
  return { ...error, kind, ...(thrown.sqlState && { sqlState: thrown.sqlState }) };
}
