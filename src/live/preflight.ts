// Reads a scenario before anything is sent: whether it can run live, on which clusters, and which databases it names.
import { splitStatements } from "../emulator/hiveql/parser/split.js";
import { type DataMap, isDataMap } from "../scenario/format/data.js";
import type { Failure } from "../scenario/format/outcome.js";
import type { Path } from "../scenario/format/problem.js";
import { expand } from "../scenario/format/variables.js";
import { parseStep } from "../scenario/read/parse-step.js";
import type { Scenario } from "../scenario/read/read-scenario.js";
import type { ReadFile } from "../scenario/state/bindings.js";
import { connectionKey } from "../scenario/state/connections.js";
import { statementsOfFile } from "../scenario/steps/sql.js";
import { obstacleOf, onlyEmulated } from "./emulator-only.js";
import { Refusal } from "./errors.js";
import { checkSettings } from "./guard/allow-lists.js";
import { changedDatabases, effectsOf } from "./guard/effects.js";
import { namedDatabases, tryParse } from "./statement.js";

/**
 * A placeholder for a saved value or a Hive variable, which is not known before the run. It parses both as a number and
 * inside a string. The guard checks the statement again with the real value.
 */
const UNKNOWN = "70368744177";

/** Every server has these, so a scenario may read them. */
const BUILT_IN = ["default", "sys", "information_schema"];

export type Obstacle = Pick<Failure, "message" | "path" | "statement">;

export class Preflight {
  /** The first reason to skip the scenario. */
  obstacle: Obstacle | undefined;
  readonly clusters = new Set<string>();
  /** Each database that the scenario names, with the first place that names it. */
  readonly databases = new Map<string, Omit<Obstacle, "message">>();

  private readonly clusterNames: readonly string[];
  private readonly saved = new Set<unknown>();
  private readonly policies = new Set<unknown>();
  /** What USE has chosen, by `connectionKey`. */
  private readonly current = new Map<string, string>();

  constructor(
    private readonly scenario: Scenario,
    private readonly readFile?: ReadFile,
  ) {
    this.clusterNames = scenario.clusters.map(({ name }) => name);
    if (scenario.breaks?.length) this.obstacle = { path: ["breaks"], message: onlyEmulated("breaks") };
    for (const cluster of scenario.clusters) {
      const key = (["quirks", "cost"] as const).find((each) => Object.keys(cluster[each] ?? {}).length > 0);
      if (key) this.obstacle ??= { path: ["clusters", cluster.name, key], message: onlyEmulated(key) };
    }
    this.visitAll(scenario.steps, [], this.clusterNames[0] ?? "", undefined);
  }

  private visitAll(steps: readonly unknown[], outer: Path, cluster: string, iteration: number | undefined): void {
    for (const [index, step] of steps.entries()) {
      if (!this.obstacle) this.visit(step, [...outer, "steps", index], cluster, iteration);
    }
  }

  private visit(data: unknown, path: Path, defaultCluster: string, iteration: number | undefined): void {
    const lookUp = (name: string): string => {
      if (name === "i" && iteration !== undefined) return String(iteration);
      return (this.saved.has(name) ? undefined : this.scenario.vars?.get(name)) ?? UNKNOWN;
    };
    const step = expand(data, lookUp, []) as DataMap;
    const action = parseStep(step, this.clusterNames, [])?.action;
    if (!action) return;
    const obstacle = obstacleOf(action.name, step, false);
    if (obstacle) this.obstacle = { message: obstacle.message, path: [...path, ...obstacle.path] };
    const cluster = String(step.on ?? step.cluster ?? defaultCluster);
    this.saved.add(step.save);

    if (action.name === "repeat") {
      const times = String(step.repeat).includes(UNKNOWN) ? 1 : Number(step.repeat);
      for (let round = 1; round <= times; round++) this.visitAll(step.steps as unknown[], path, cluster, round);
    } else if (action.name === "policy" || action.name === "diff") {
      this.visitPair(action.name, step, path);
    } else if (Object.hasOwn(action.schema.shape, "on")) {
      this.noteCluster(cluster);
      if (action.name === "close") this.current.delete(connectionKey(cluster, String(step.close)));
      this.visitScript(action.name, step, [...path, action.name], cluster);
    }
  }

  private visitPair(action: "policy" | "diff", step: DataMap, path: Path): void {
    if (isDataMap(step.with)) {
      const settings = step.with as Record<string, string>;
      this.unlessRefused({ path: [...path, "with"] }, () => checkSettings(settings));
    }
    if (action === "policy" && this.policies.has(step.policy)) return;
    this.policies.add(step.policy);
    const [first = "", second = first] = this.clusterNames;
    this.noteCluster(String(step.from ?? first));
    this.noteCluster(String(step.to ?? second));
    for (const key of ["diff", "database", "into"]) {
      if (step[key] === undefined) continue;
      const [name, place] = [String(step[key]).toLowerCase(), { path: [...path, key] }];
      this.noteDatabase(name, place);
      if (action === "policy") this.unlessRefused(place, () => refuseBuiltIn([name]));
    }
  }

  private visitScript(action: string, step: DataMap, path: Path, cluster: string): void {
    const file = action === "sql-file" ? String(step[action]) : undefined;
    const key = connectionKey(cluster, step.connection === undefined ? undefined : String(step.connection));
    for (const { text: typed, line } of this.statementsOf(step, file)) {
      const text = typed.replace(/\$\{[^}]*\}/g, UNKNOWN);
      const place = { path, statement: { line, file } };
      const statement = tryParse(text);
      if (!statement && text.includes(UNKNOWN)) {
        if (/^use\b/i.test(text)) this.current.set(key, UNKNOWN);
        continue;
      }
      const current = this.current.get(key) ?? "default";
      this.unlessRefused(place, () => refuseBuiltIn(changedDatabases(effectsOf(text, statement), current)));
      for (const name of statement ? namedDatabases(statement) : []) this.noteDatabase(name, place);
      if (statement?.kind === "use" && step.error === undefined) this.current.set(key, statement.database);
    }
  }

  private statementsOf(step: DataMap, file: string | undefined): { text: string; line: number }[] {
    if (file === undefined) return step.sql === undefined ? [] : splitStatements(String(step.sql));
    const rewrite = new Map(Object.entries(step.rewrite ?? {}).map(([from, to]) => [from, String(to)]));
    try {
      return statementsOfFile({ "sql-file": file, rewrite }, { readFile: this.readFile });
    } catch {
      // The file's name may hold a variable. If the file really cannot be read, its step will report that.
      return [];
    }
  }

  private unlessRefused(place: Omit<Obstacle, "message">, check: () => void): void {
    try {
      check();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The guard will judge a key that a variable names, once its value is known.
      if (!error.message.includes(UNKNOWN)) this.obstacle ??= { ...place, message: error.message };
    }
  }

  private noteCluster(cluster: string): void {
    if (this.clusterNames.includes(cluster)) this.clusters.add(cluster);
  }

  private noteDatabase(database: string, place: Omit<Obstacle, "message">): void {
    if (!BUILT_IN.includes(database) && !this.databases.has(database)) this.databases.set(database, place);
  }
}

function refuseBuiltIn(databases: readonly string[]): void {
  const found = databases.find((name) => BUILT_IN.includes(name));
  if (found)
    throw new Refusal(
      `changes the database ${found}. Work in a new one: begin with "CREATE DATABASE rehearsal; USE rehearsal"`,
    );
}
