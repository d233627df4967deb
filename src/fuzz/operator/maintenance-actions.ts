// The statements that change no row of the source's tables, and so need no model.
import { isPartitioned, isTransactional, kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { ExecutionMode, LinkName } from "../cases/actions.js";
import { DATABASE, SOURCE } from "../cases/setup.js";
import { quoted } from "./fault-log.js";
import type { Harness, WorkHandler } from "./harness.js";
import type { OperatedLink } from "./operated-link.js";
import { tableOn } from "./plan-statement.js";

const JAR = "/jars/udf.jar";
const VANISHED = /not found|does not exist|Invalid partition spec|must specify a partition|non-ACID table/i;

interface OnTable extends ExecutionMode {
  readonly on: string;
  readonly table: string;
}

export class MaintenanceActions {
  private hasJar = false;

  constructor(
    private readonly harness: Harness,
    private readonly links: ReadonlyMap<LinkName, OperatedLink>,
  ) {}

  /** The tables of the replicated database on that cluster, without its views. */
  tablesOn(on: string): readonly Table[] {
    const cluster = this.harness.runner.world.clusters.get(on);
    const dbName = on === SOURCE ? DATABASE : this.links.get("dr")?.route.into;
    return cluster?.running && dbName ? cluster.catalog.tables.list(dbName).filter((t) => kindOf(t) !== "view") : [];
  }

  compact(action: OnTable & { readonly minor?: boolean }): boolean {
    const { harness } = this;
    const table = this.find(action);
    if (!table || !isTransactional(table)) return false;
    const partitions = harness.cluster(action.on).catalog.partitions.list(table);
    const partition = partitions[harness.stepCount % partitions.length];
    if (isPartitioned(table) && !partition) return false;
    const name = `${table.dbName}.${table.tableName}${partition ? ` PARTITION (p='${partition.values[0]}')` : ""}`;
    const kind = action.minor && kindOf(table) === "full-acid" ? "minor" : "major";
    harness.sql(`ALTER TABLE ${name} COMPACT '${kind}'`, action.on, this.racing());
    return true;
  }

  /** The model knows only the source, so the invariants judge this query's rows. */
  readReplica(action: OnTable & { readonly aggregates?: boolean }): boolean {
    const table = this.find(action);
    if (!table) return false;
    const handler = { points: () => ["query.read"] as const, ...this.racing() };
    const columns = action.aggregates ? "max(id)" : "*";
    this.harness.sql(`SELECT ${columns} FROM ${table.dbName}.${table.tableName}`, action.on, handler, action);
    return true;
  }

  /** The statement needs the database's lock, so it is tried only while no other work is under way. */
  dropSource(): boolean {
    const { harness } = this;
    if (!harness.cluster(SOURCE).running || harness.tasks.size > 0) return false;
    harness.sql(`DROP DATABASE ${DATABASE}`, SOURCE, { explain: (error) => quoted(error, /source of replication/) });
    return true;
  }

  disown(tableName: string): void {
    const table = this.find({ on: SOURCE, table: tableName });
    if (table && kindOf(table) === "managed") this.onSource(`dfs -chown -R spark ${table.sd.location}`);
  }

  toggleView(name: string, table: string): boolean {
    const source = this.harness.cluster(SOURCE);
    if (tableOn(source, name)) return this.onSource(`DROP VIEW ${DATABASE}.${name}`);
    const sql = `CREATE VIEW ${DATABASE}.${name} AS SELECT id FROM ${DATABASE}.${table}`;
    return tableOn(source, table) !== undefined && this.onSource(sql);
  }

  toggleFunction(name: string, withJar = false): boolean {
    const { catalog, running, hdfs } = this.harness.cluster(SOURCE);
    if (catalog.functions.get(DATABASE, name)) return this.onSource(`DROP FUNCTION ${DATABASE}.${name}`);
    if (withJar && running) this.hasJar ||= this.harness.run({ put: JAR, text: "classes" });
    const using = withJar ? ` USING JAR '${hdfs.defaultUri}${JAR}'` : "";
    return this.onSource(`CREATE FUNCTION ${DATABASE}.${name} AS 'org.example.Udf'${using}`);
  }

  alterDatabase(owner = false): boolean {
    const { stepCount } = this.harness;
    const change = owner ? `OWNER USER owner${stepCount}` : `DBPROPERTIES ('edition'='${stepCount}')`;
    return this.onSource(`ALTER DATABASE ${DATABASE} SET ${change}`);
  }

  /** Makes events, and perhaps an open transaction, that do not concern the replicated database. */
  writeElsewhere(mode: ExecutionMode): boolean {
    const { harness } = this;
    if (!harness.cluster(SOURCE).running) return false;
    const handler = { points: () => ["txn.commit"] as const };
    harness.sql(`CREATE TABLE default.other${harness.stepCount} (id INT)`, SOURCE, handler, mode);
    return true;
  }

  private find({ on, table }: OnTable): Table | undefined {
    return this.tablesOn(on).find(({ tableName }) => tableName === table);
  }

  private onSource(sql: string): boolean {
    if (!this.harness.cluster(SOURCE).running) return false;
    this.harness.sql(sql, SOURCE, this.racing());
    return true;
  }

  /** Accepts a missing table, which may have been dropped while the statement was held or waited for a lock. */
  private racing(): WorkHandler {
    const isDisturbed = this.harness.watchForDisturbance();
    return { explain: (error: StepError) => (isDisturbed() ? quoted(error, VANISHED) : undefined) };
  }
}
