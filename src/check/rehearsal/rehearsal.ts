// Runs steps, and keeps them with what came of them, so that `hivesim run` can replay the whole.

import type { Cluster, ClusterSpec } from "../../emulator/cluster/cluster.js";
import type { Result } from "../../emulator/values/result.js";
import type { Links } from "../../invariants/links/links.js";
import type { DataMap } from "../../scenario/format/data.js";
import type { StepError } from "../../scenario/format/outcome.js";
import { escapeVariables } from "../../scenario/format/variables.js";
import { StepRunner } from "../../scenario/run/step-runner.js";
import { expectationOf } from "../../scenario/write/outcome-to-keys.js";
import type { ScenarioDraft } from "../../scenario/write/write-scenario.js";
import type { TraceEvent } from "../../sim/trace.js";
import { InputError } from "../input/input-file.js";

export interface Outcome {
  readonly result?: Result;
  readonly error?: StepError;
  readonly events: readonly TraceEvent[];
}

/** Called very often, with a line such as "creating 12/2000". */
export type OnProgress = (text: string) => void;

/** A larger result is pinned by its count, which keeps the scenario within its limits. */
const MAX_PINNED_CELLS = { query: 24, other: 800 };

export class Rehearsal {
  private readonly runner: StepRunner;
  private readonly steps: DataMap[] = [];
  private readonly usedClusters = new Set<string>();
  private events: TraceEvent[] = [];
  private progress = "";

  /** `loadEngine` must have finished. */
  constructor(
    private readonly clusters: readonly ClusterSpec[],
    private readonly onProgress?: OnProgress,
  ) {
    this.runner = new StepRunner(
      { clusters },
      // The verdicts come from comparing tables. The invariants would report the same losses again, at every step.
      { onTrace: (event) => this.hear(event), checker: () => ({ afterStep: () => [] }) },
    );
  }

  get links(): Links {
    return this.runner.invariants.links;
  }

  cluster(name: string): Cluster {
    this.usedClusters.add(name);
    return this.runner.world.cluster(name);
  }

  note(note: string): void {
    this.steps.push({ note: escapeVariables(note) });
  }

  /** Runs a step, which may fail. Every text in it is taken as it is, with no variables. */
  attempt(literal: DataMap): Outcome {
    const step = escaped(literal);
    this.events = [];
    const outcome = this.runner.execute(step);
    const limit = outcome.failures.find(({ kind }) => kind === "limit");
    if (limit) throw new InputError(`the check stopped at "${this.progress}". ${limit.message}`);
    const mistake = outcome.failures.find(({ kind }) => kind === "mistake");
    if (mistake) throw new Error(`The check made a bad step: ${mistake.message}`);
    for (const key of ["on", "from", "to", "upgrade"]) this.usedClusters.add(String(step[key]));
    // Text that does not parse changes nothing, and may be anything that a terminal showed.
    const isKept = outcome.error?.kind !== "syntax" || step.connection === SCRIPT_CONNECTION;
    const maxRows = MAX_PINNED_CELLS["sql" in step ? "query" : "other"] / (outcome.result?.columns.length ?? 1);
    if (isKept) this.keep({ ...step, ...expectationOf(outcome, maxRows) });
    return { result: outcome.result, error: outcome.error, events: this.events };
  }

  /** Runs a step that no input can make fail. */
  run(step: DataMap): Outcome {
    const outcome = this.attempt(step);
    if (outcome.error) throw new Error(`The step ${JSON.stringify(step)} failed: ${outcome.error.message}`);
    return outcome;
  }

  /** Gives the items, and reports progress as they are taken. */
  *each<T>(stage: string, items: readonly T[]): Iterable<T> {
    for (const [index, item] of items.entries()) {
      this.progress = `${stage} ${index + 1}/${items.length}`;
      this.onProgress?.(this.progress);
      yield item;
    }
  }

  draft(name: string, about: string): ScenarioDraft {
    const clusters = this.clusters.filter((cluster) => this.usedClusters.has(cluster.name));
    return { name, about, clusters, ignores: "all", steps: this.steps };
  }

  close(): void {
    this.runner.close();
  }

  private hear(event: TraceEvent): void {
    this.events.push(event);
    if (event.type === "point" && event.table) this.onProgress?.(`${this.progress} ${event.table}`);
  }

  /** Joins statements that expect nothing into one step, which keeps a large warehouse within a scenario's limits. */
  private keep(step: DataMap): void {
    const last = this.steps.at(-1);
    if (last && isBareSql(last) && isBareSql(step) && last.on === step.on && last.connection === step.connection) {
      last.sql = `${last.sql};\n${step.sql}`;
    } else this.steps.push(step);
  }
}

/** The connection of the user's script. Its statements are kept in the scenario even if they do not parse. */
export const SCRIPT_CONNECTION = "script";

function isBareSql(step: DataMap): boolean {
  return "sql" in step && Object.keys(step).every((key) => ["sql", "on", "connection"].includes(key));
}

function escaped(step: DataMap): DataMap {
  return Object.fromEntries(
    Object.entries(step).map(([key, value]) => [key, typeof value === "string" ? escapeVariables(value) : value]),
  );
}
