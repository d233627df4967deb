// Reads the text of a scenario file. Whatever can be known to be wrong is refused here, before anything runs.

import type * as z from "zod";
import { abridge } from "../../collections/abridge.js";
import type { ClusterSpec } from "../../emulator/cluster/cluster.js";
import { findLookalike } from "../../emulator/hiveql/parser/lookalikes.js";
import type { VersionName } from "../../emulator/versions/versions.js";
import { directoryProblems, unreadNotice, unreadSettings, unreadSettingsOfStep } from "../format/check-settings.js";
import { type DataMap, isDataMap, scalarText, valueAt } from "../format/data.js";
import { validate } from "../format/fields.js";
import { MAX_PROBLEMS, type Path, type PlacedProblem, type Problem } from "../format/problem.js";
import type { RunnerSetup } from "../format/setup.js";
import { readSqlFile } from "../format/sql-file.js";
import { DEFERRED, expand, metered, unknownVariable, withoutDeferred } from "../format/variables.js";
import type { ReadFile } from "../state/bindings.js";
import type { Action } from "../steps/action.js";
import { StepChecker } from "./check-steps.js";
import { FORMAT_VERSION, scenarioSchema } from "./scenario-schema.js";
import { findYamlDamage } from "./yaml-damage.js";
import { YamlSource } from "./yaml-source.js";

export interface Scenario extends RunnerSetup {
  readonly name?: string;
  readonly about?: string;
  readonly covers: readonly string[];
  /** The steps as they were written. The runner expands the variables of each just before it runs. */
  readonly steps: readonly unknown[];
  /** The names given with `--var` that the scenario declares or refers to. */
  readonly overridden: readonly string[];
  /** Some cluster has its version from the `hive` option, so the file's text alone would run otherwise. */
  readonly usesHiveOption: boolean;
  /** Remarks for the author of a valid file, such as settings that have no effect. */
  readonly notices: readonly string[];
  readonly source: YamlSource;
}

export interface ReadOptions {
  /** Override the file's `vars`. */
  readonly vars?: ReadonlyMap<string, string>;
  /** The version of clusters that name none. */
  readonly hive?: VersionName;
  /** If given, the files that steps name must be readable. */
  readonly readFile?: ReadFile;
}

export interface Reading {
  /** Absent if there are problems. */
  readonly scenario?: Scenario;
  /** In the order of the file. */
  readonly problems: readonly PlacedProblem[];
  readonly source: YamlSource;
}

type Header = z.output<typeof scenarioSchema>;

const DEFAULT_CLUSTERS: NonNullable<Header["clusters"]> = new Map([
  ["source", null],
  ["replica", null],
]);

/** A line up to the first character of its value. */
const STRUCTURE = /^[^:#]*(?::\s*.?)?/;

export function readScenario(text: string, options: ReadOptions = {}): Reading {
  const source = new YamlSource(text);
  if (source.problem) {
    // YAML may notice a broken key only some lines later.
    const firstLine = Math.max(1, source.problem.line - 5);
    return { problems: [withLookalike(source.problem, source, firstLine)], source };
  }
  const problems: Problem[] = [];
  const scenario = interpret(source, options, problems);
  const placed = problems
    .slice(0, MAX_PROBLEMS)
    .map(({ path, atKey, message }) => ({ ...source.locate(path, atKey), message: abridge(message) }));
  // An alias repeats the problems of its anchor.
  const distinct = [...new Map(placed.map((problem) => [JSON.stringify(problem), problem])).values()];
  distinct.sort((a, b) => a.line - b.line || a.column - b.column);
  return {
    scenario: problems.length === 0 ? scenario : undefined,
    problems: distinct.map((problem) => withLookalike(problem, source)),
    source,
  };
}

/** Names a pasted character that may be the cause, on the problem's line or on one back to `firstLine`. */
function withLookalike(problem: PlacedProblem, source: YamlSource, firstLine = problem.line): PlacedProblem {
  for (let line = problem.line; line >= firstLine; line--) {
    // Only the line's keys and punctuation, and the text that the message quotes, are searched. A note may well hold
    // such characters.
    const lookalike = findLookalike(`${problem.message} ${STRUCTURE.exec(source.line(line))?.[0]}`);
    if (lookalike) return { ...problem, message: `${problem.message} On line ${line}, ${lookalike}.` };
  }
  return problem;
}

function interpret(source: YamlSource, options: ReadOptions, problems: Problem[]): Scenario | undefined {
  const { data } = source;
  if (!isDataMap(data)) {
    problems.push({ path: [], message: 'A scenario is a map with a list of "steps".' });
    return undefined;
  }
  if (Number(scalarText(data.hivesim)) > FORMAT_VERSION) {
    const message = `This file needs format ${data.hivesim}, and this hivesim reads ${FORMAT_VERSION}. Upgrade hivesim.`;
    problems.push({ path: ["hivesim"], message });
    return undefined;
  }

  const vars = new Map(options.vars);
  const mentioned = new Set<string>();
  const lookUp = metered((name, field) => {
    if (field !== undefined || !vars.has(name)) throw unknownVariable(name, field, vars);
    mentioned.add(name);
    return vars.get(name);
  });
  for (const [name, value] of Object.entries(isDataMap(data.vars) ? data.vars : {})) {
    mentioned.add(name);
    if (!vars.has(name)) vars.set(name, scalarText(expand(value, lookUp, problems, ["vars", name])) ?? "");
  }

  const unexpanded: Problem[] = [];
  const expanded = expand(data, lookUp, unexpanded);
  // The problems of `vars` were found above, where each variable can refer only to earlier ones.
  for (const problem of unexpanded) if (problem.path[0] !== "vars" || !isDataMap(data.vars)) problems.push(problem);
  const refusals: Problem[] = [];
  const header = validate(scenarioSchema, expanded, refusals);
  problems.push(...withoutDeferred(refusals, expanded));

  const clusters = isDataMap(data.clusters) ? Object.keys(data.clusters) : [...DEFAULT_CLUSTERS.keys()];
  const unread = new Set<string>();
  for (const cluster of clusters) {
    const path = ["clusters", cluster, "conf"];
    const conf = valueAt(expanded, path);
    problems.push(...directoryProblems(conf, path, cluster, clusters));
    for (const key of unreadSettings(conf)) unread.add(key);
  }
  const checker = new StepChecker({ clusters, vars }, (action, step, path) => {
    for (const key of unreadSettingsOfStep(step)) unread.add(key);
    return inspect(action, step, path, source, options.readFile);
  });
  if (Array.isArray(data.steps))
    for (const [index, step] of data.steps.entries()) checker.check(step, ["steps", index]);
  for (const problem of checker.problems) problems.push(problem);
  if (!header) return undefined;

  const specs = [...(header.clusters ?? DEFAULT_CLUSTERS)].map(([name, cluster]) => toClusterSpec(name, cluster));
  return {
    name: header.name,
    about: header.about,
    covers: header.covers ?? [],
    clusters: specs.map((spec) => ({ ...spec, version: spec.version ?? options.hive })),
    usesHiveOption: options.hive !== undefined && specs.some(({ version }) => version === undefined),
    vars,
    breaks: header.breaks,
    ignores: header.ignores,
    stepBreaks: [...checker.stepBreaks],
    steps: header.steps,
    overridden: [...(options.vars?.keys() ?? [])].filter((name) => mentioned.has(name) || checker.usedVars.has(name)),
    notices: [...unread].map(unreadNotice),
    source,
  };
}

function inspect(action: Action, step: DataMap, path: Path, source: YamlSource, readFile?: ReadFile): Problem[] {
  const value = step[action.name];
  let message = action.takesSql ? findYamlDamage(source.nodeAt([...path, action.name]), source.text) : undefined;
  if (action.takesFile && typeof value === "string" && value !== DEFERRED) {
    try {
      if (readFile && readSqlFile(readFile(value), {}).length === 0) message = `${value} holds no statement.`;
    } catch (error) {
      message = `Cannot read ${value}: ${(error as Error).message}`;
    }
  }
  return message ? [{ path: [action.name], message }] : [];
}

type WrittenCluster = ReturnType<(typeof DEFAULT_CLUSTERS)["get"]>;

function toClusterSpec(name: string, settings: WrittenCluster): ClusterSpec {
  const { version, conf = [], quirks = [], cost } = settings ?? {};
  return {
    name,
    version,
    conf: Object.fromEntries(conf),
    quirks: Object.fromEntries(quirks),
    cost: cost && { perFileMs: cost["per-file"], perBackendRowMs: cost["per-backend-row"] },
  };
}
