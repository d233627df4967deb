// One replication policy for each database. A table that fails its database's run does not stop the others.

import { isMaterializedView, kindOf } from "../../emulator/metastore/objects/kinds.js";
import { qualifiedName, type Table } from "../../emulator/metastore/objects/objects.js";
import { quoteName } from "../../emulator/values/quote-name.js";
import { HARMFUL_QUIRKS, isOnIn, type Quirk } from "../../emulator/versions/quirks.js";
import type { DumpScope } from "../../invariants/links/dump-scope.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { TraceEvent } from "../../sim/trace.js";
import { namesIn } from "../input/mentioned-names.js";
import { sqlName } from "./install.js";
import type { Outcome, Rehearsal } from "./rehearsal.js";

export const SOURCE = "source";
export const REPLICA = "replica";

type QuirkEvent = TraceEvent & { type: "quirk" };

export class Policies {
  /** By table, the quirk by which it fails a run of its database. */
  readonly blockers = new Map<string, Quirk>();
  /** The `blockers` from before a new bootstrap. A table that still fails its policy enters `blockers` again. */
  readonly formerBlockers = new Map<string, Quirk>();
  /** By table, the latest other harmful quirk that acted on it. */
  readonly departures = new Map<string, Quirk>();
  /** The tables that were taken off the source, each with the error that it caused or would cause. */
  readonly setAside = new Map<string, StepError>();
  /** By database, the first error since its last good run, if no table is to blame. */
  readonly failures = new Map<string, StepError>();
  /** The databases whose replica had to be bootstrapped again after an upgrade, each with the error that forced it. */
  readonly newBootstraps = new Map<string, StepError>();
  includesExternalTables = false;
  /** The databases that have not been replicated since the source's upgrade. */
  private readonly upgraded = new Set<string>();
  /** The quirks that failed a run, and have been off since. */
  private readonly patched = new Set<Quirk>();
  /** The databases for which no policy could be made. */
  private readonly unprotectable = new Map<string, StepError>();

  constructor(
    private readonly rehearsal: Rehearsal,
    readonly databases: readonly string[],
  ) {
    for (const database of databases) {
      const { error } = rehearsal.attempt({
        policy: policyOf(database),
        database,
        from: SOURCE,
        to: REPLICA,
        retries: 0,
      });
      if (error) this.unprotectable.set(database, error);
    }
  }

  /** Does nothing while the source's version cannot replicate external tables. */
  includeExternalTables(): void {
    if (this.includesExternalTables || !this.rehearsal.cluster(SOURCE).capabilities.externalTableReplication) return;
    this.includesExternalTables = true;
    for (const database of this.databases) {
      if (!this.unprotectable.has(database))
        this.rehearsal.run({ policy: policyOf(database), "external-tables": true });
    }
  }

  /** If the first run after the source's upgrade fails with no table to blame, it tries a new bootstrap. */
  replicate(database: string): void {
    let error = this.unprotectable.get(database) ?? this.run(database);
    if (this.upgraded.delete(database) && error && error.kind !== "unsupported") {
      this.rehearsal.note(`The replica of ${database} is dropped, to see whether a new bootstrap helps.`);
      this.dropReplica(database);
      this.retireBlockers(database);
      const refusal = error;
      error = this.run(database);
      if (!error) this.newBootstraps.set(database, refusal);
    }
    // After the first failure a policy may only say that it needs an admin.
    if (!error) this.failures.delete(database);
    else if (!this.failures.has(database)) this.failures.set(database, error);
  }

  /** Call after each upgrade of the source. */
  sourceWasUpgraded(): void {
    this.failures.clear();
    for (const database of this.databases) if (!this.unprotectable.has(database)) this.upgraded.add(database);
  }

  /** What the database's latest dump was asked for. */
  scopeOf(database: string): DumpScope | undefined {
    return this.rehearsal.links.into(REPLICA, database)?.dump.scope;
  }

  /** Drops the table from the source, and tells whether that worked. */
  putAside(table: Table, error: StepError): boolean {
    const noun = isMaterializedView(table) ? "MATERIALIZED VIEW" : kindOf(table) === "view" ? "VIEW" : "TABLE";
    this.rehearsal.note(`${qualifiedName(table)} is set aside, so that the rest of its database can go on.`);
    if (this.rehearsal.attempt({ sql: `DROP ${noun} ${sqlName(table)}`, on: SOURCE }).error) return false;
    this.setAside.set(qualifiedName(table), error);
    return true;
  }

  /** A quirk that is off still tells where it would have acted, and so names every table that it would block. */
  noteDepartures(events: readonly TraceEvent[]): void {
    for (const event of events) {
      if (event.type !== "quirk") continue;
      const { quirk, acted, cluster = "" } = event;
      const isPatched = this.patched.has(quirk) && isOnIn(this.rehearsal.cluster(cluster).versionName, quirk);
      if (!isPatched && !(acted && HARMFUL_QUIRKS.includes(quirk))) continue;
      for (const name of this.tablesOf(event)) (isPatched ? this.blockers : this.departures).set(name, quirk);
    }
  }

  private run(database: string): StepError | undefined {
    for (;;) {
      const outcome = this.rehearsal.attempt({ replicate: policyOf(database) });
      const { error, events } = outcome;
      const isMended = error && (this.patchCause(database, events) || this.removeCause(database, outcome));
      this.noteDepartures(events);
      if (!isMended) return error;
    }
  }

  /** If the run died as a quirk acted on a table, switches that quirk off. The policy then loads the same dump again. */
  private patchCause(database: string, events: readonly TraceEvent[]): boolean {
    const cause = events
      .slice(events.findLastIndex(({ type }) => type === "point") + 1)
      .filter((event) => event.type === "quirk")
      .find((event) => event.acted && this.tablesOf(event).length > 0);
    if (!cause || this.patched.has(cause.quirk)) return false;
    this.patched.add(cause.quirk);
    this.rehearsal.note(`The quirk ${cause.quirk} failed that run. The rest is rehearsed without it.`);
    for (const on of [SOURCE, REPLICA]) this.rehearsal.run({ quirks: { [cause.quirk]: false }, on });
    this.rehearsal.run({ resume: policyOf(database) });
    return true;
  }

  /** If the error is about the table at which the run stopped, sets that table aside and starts the replica afresh. */
  private removeCause(database: string, { error, events }: Outcome): boolean {
    const { rehearsal } = this;
    const tableName = events.findLast((event) => event.type === "point")?.table ?? "";
    const table = rehearsal.cluster(SOURCE).catalog.tables.get({ dbName: database, tableName });
    const isAboutIt = error?.kind === "unsupported" || error?.message.split(/\W+/).includes(tableName);
    if (!table || !error || !isAboutIt || !this.putAside(table, error)) return false;
    this.dropReplica(database);
    return true;
  }

  private retireBlockers(database: string): void {
    for (const [name, quirk] of this.blockers) {
      if (!name.startsWith(`${database}.`)) continue;
      this.formerBlockers.set(name, quirk);
      this.blockers.delete(name);
    }
  }

  /** The policy's next run is then a bootstrap. */
  private dropReplica(database: string): void {
    const { rehearsal } = this;
    rehearsal.run({ suspend: policyOf(database) });
    rehearsal.attempt({ sql: `DROP DATABASE IF EXISTS ${quoteName(database)} CASCADE`, on: REPLICA });
    rehearsal.run({ resume: policyOf(database) });
  }

  /** The source's tables that a quirk's effect names. */
  private tablesOf({ effect }: QuirkEvent): string[] {
    const { tables } = this.rehearsal.cluster(SOURCE).catalog;
    return [...namesIn(effect, "")].filter((name) => {
      const [dbName = "", tableName = ""] = name.split(".");
      return this.databases.includes(dbName) && tables.get({ dbName, tableName });
    });
  }
}

function policyOf(database: string): string {
  return `dr-${database}`;
}
