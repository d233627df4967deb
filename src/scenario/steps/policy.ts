// Replication policies.

import * as z from "zod";
import { UnsupportedError } from "../../emulator/values/errors.js";
import { JavaRegex } from "../../emulator/values/regex/java-regex.js";
import { type Result, textResult } from "../../emulator/values/result.js";
import { assertEmulatedSettings } from "../../emulator/versions/refused-settings.js";
import { ROOT_DIR } from "../../replicator/context/setting-keys.js";
import type { ReplDialect } from "../../replicator/policy/dialects/dialect.js";
import { HDP } from "../../replicator/policy/dialects/hdp.js";
import { hive4 } from "../../replicator/policy/dialects/hive-4.js";
import { Endpoint } from "../../replicator/policy/endpoint.js";
import { type Endpoints, Policy } from "../../replicator/policy/policy.js";
import type { PolicySettings, Route } from "../../replicator/policy/settings.js";
import type { Operation } from "../../sim/operation.js";
import { duration, filledText, flag, integer, name, settings, text } from "../format/fields.js";
import { INTERRUPTIBLE, RETURNS_ROWS } from "../format/modifiers.js";
import { Mistake } from "../format/problem.js";
import type { Bindings, Named } from "../state/bindings.js";
import type { ScenarioState } from "../state/scenario-state.js";
import type { StepContext } from "../state/step-context.js";
import { defineAction } from "./action.js";

const POLICY = "policy";
const MAX_RETRIES = 10_000;

class NamedPolicy implements Named {
  readonly kind = POLICY;

  constructor(readonly policy: Policy) {}

  state(): string {
    return this.policy.state;
  }
}

export function policiesOf(state: ScenarioState): Policy[] {
  return [...state.names.values()].filter((named) => named instanceof NamedPolicy).map(({ policy }) => policy);
}

export function findPolicy(policyName: string, state: Pick<Bindings, "named">): Policy {
  return (state.named(policyName, [POLICY]) as NamedPolicy).policy;
}

export const databaseName = text
  .refine((value) => /^\w+$/.test(value), 'A database\'s name has letters, digits and "_".')
  .transform((value) => value.toLowerCase());

const period = z.preprocess(
  (value) => (value === "none" ? null : value),
  duration.refine((periodMs) => periodMs >= 1000, "A policy runs at most once a second.").nullable(),
);

const pattern = filledText.refine(isPattern, 'Expected a regular expression, such as "orders|tmp_.*".');

function isPattern(source: string): boolean {
  try {
    return JavaRegex.compile(source) !== undefined;
  } catch (error) {
    if (error instanceof UnsupportedError) return false;
    throw error;
  }
}

const keys = {
  policy: name.describe("Creates or edits a replication policy, and sets repl.source.for."),
  database: databaseName.optional().describe("The source database. A new policy needs it."),
  from: name.optional().describe("The source cluster. The first by default."),
  to: name.optional().describe("The target cluster. The second by default."),
  into: databaseName.optional().describe("The target database. The same name by default."),
  tables: pattern.nullish().describe("Only the tables that match this regular expression. null for all."),
  exclude: pattern.nullish().describe("Not the tables that match this regular expression. null for none."),
  every: period.optional().describe("The time between scheduled runs. With null it runs only on replicate."),
  retries: integer(0, MAX_RETRIES).optional().describe("How often a run tries again. 3 by default."),
  "retry-delay": duration.optional().describe("The time between attempts. 30s by default."),
  "max-events": integer(1).nullish().describe("The LIMIT of a run's incremental dump. null for none."),
  with: settings.optional().describe("More settings for the WITH clause of its dumps and loads."),
  "external-tables": flag.optional().describe("Whether it replicates external tables. false by default."),
  "external-base-dir": filledText.optional().describe("Where external data goes on the target. / by default."),
};

type PolicyScope = Pick<Bindings, "names" | "named" | "clusterNames">;

export type PolicyStep = z.output<z.ZodObject<typeof keys>>;

export const policy = defineAction({
  name: "policy",
  keys,
  modifiers: ["error"],
  declares: POLICY,
  clusterKeys: ["from", "to"],
  check(step, { clusterNames, isNew }) {
    if (isNew) routeOf(step, clusterNames);
  },
  run(step, context) {
    const { state, world } = context;
    const { from, to } = state.names.has(step.policy)
      ? findPolicy(step.policy, state).route
      : routeOf(step, state.clusterNames);
    for (const cluster of [from, to])
      assertEmulatedSettings(world.cluster(cluster).profile, Object.fromEntries(step.with ?? []));
    const make = (route: Route): Policy => {
      const [source, target] = [Endpoint.of(world.cluster(route.from)), Endpoint.of(world.cluster(route.to))];
      return new Policy(world.sim, step.policy, route, { source, target, dialect: dialectFor(route, state) });
    };
    perform(editPolicy(step, state, make), context);
  },
});

/** Gives a function that picks the REPL statements for each run, since an upgrade changes which ones are right. */
function dialectFor(route: Route, state: ScenarioState): Endpoints["dialect"] {
  const [source, target] = [state.world.cluster(route.from), state.world.cluster(route.to)];
  let byAcknowledgement: ReplDialect | undefined;
  return () => {
    const { replProtocol } = source.profile;
    if (replProtocol !== target.profile.replProtocol) return undefined;
    if (replProtocol === "by-path") return HDP;
    byAcknowledgement ??= hive4Dialect(route, state);
    return byAcknowledgement;
  };
}

function hive4Dialect({ from, database, to }: Route, { world, links }: ScenarioState): ReplDialect {
  const [source, target] = [world.cluster(from), world.cluster(to)];
  return hive4({
    sourceRootDir: source.hdfs.qualify(source.conf.text(ROOT_DIR)),
    targetRoot: `${target.hdfs.defaultUri}/`,
    newUuid: () => world.sim.random.uuid(),
    isSourceFed: () => links.into(from, database) !== undefined,
  });
}

/** A new policy is stored under its name only after `repl.source.for` is set, so a failure leaves no policy behind. */
export function* editPolicy(step: PolicyStep, state: PolicyScope, make: (route: Route) => Policy): Operation {
  const isNew = !state.names.has(step.policy);
  const edited = isNew ? make(routeOf(step, state.clusterNames)) : findPolicy(step.policy, state);
  for (const key of ["database", "from", "to", "into"] as const) {
    if ((step[key] ?? edited.route[key]) === edited.route[key]) continue;
    throw new Mistake(`"${key}" of ${step.policy} is ${edited.route[key]} for good. Make another policy.`, [key]);
  }
  yield* edited.configure(changesOf(step));
  if (isNew) state.names.set(step.policy, new NamedPolicy(edited));
}

export const replicate = defineAction({
  name: "replicate",
  keys: { replicate: name.describe("One run of a policy now, with its retries.") },
  modifiers: [...INTERRUPTIBLE, "error"],
  refersTo: [POLICY],
  run: (step, context) => perform(findPolicy(step.replicate, context.state).run(), context),
});

export const runs = defineAction({
  name: "runs",
  keys: { runs: name.describe("Gives the runs of a policy that have ended.") },
  modifiers: RETURNS_ROWS,
  refersTo: [POLICY],
  run: (step, context) => runsOf(findPolicy(step.runs, context.state)),
});

export function runsOf({ history }: Policy): Result {
  const rows = history.map((run) =>
    [run.number, run.kind, run.state, run.attempts, run.errorCode].map((value) => value?.toString() ?? null),
  );
  return { ...textResult(["run", "kind", "state", "attempts", "error_code"], rows), ordered: true };
}

export const suspend = defineAction({
  name: "suspend",
  keys: { suspend: name.describe("Stops a policy until it is resumed.") },
  modifiers: [],
  refersTo: [POLICY],
  run: (step, context) => findPolicy(step.suspend, context.state).suspend(),
});

export const resume = defineAction({
  name: "resume",
  keys: { resume: name.describe("Restarts a policy that is suspended or needs an admin.") },
  modifiers: [],
  refersTo: [POLICY],
  run: (step, context) => findPolicy(step.resume, context.state).resume(),
});

/** A policy's scheduler runs outside the clusters, so stopping a cluster does not kill its work. */
function perform(work: Operation, context: StepContext): void {
  context.perform(work as Operation<undefined>, { host: undefined });
}

export function routeOf(step: PolicyStep, clusterNames: readonly string[]): Route {
  const { database, from = clusterNames[0] as string, to = clusterNames[1] } = step;
  if (database === undefined) throw new Mistake('A new policy needs "database".', ["policy"]);
  if (to === undefined) throw new Mistake('There is no second cluster, so a policy needs "to".', ["policy"]);
  const { into = database } = step;
  if (from === to && into === database) {
    throw new Mistake(`This would replicate ${database} on ${from} into itself. Give "to" or "into".`, ["policy"]);
  }
  return { database, from, to, into };
}

/** A key that is left out keeps its value, and null removes it. */
function changesOf(step: PolicyStep): Partial<PolicySettings> {
  const given: Record<keyof PolicySettings, unknown> = {
    tables: step.tables,
    exclude: step.exclude,
    everyMs: step.every,
    retries: step.retries,
    retryDelayMs: step["retry-delay"],
    maxEvents: step["max-events"],
    with: step.with,
    externalTables: step["external-tables"],
    externalBaseDir: step["external-base-dir"],
  };
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([key, value]) => [key, value ?? undefined]));
}
