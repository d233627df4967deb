// The statements that change no row of the source's tables, and so need no model.
import { isPartitioned, isTransactional, kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { LinkName, Manner } from "../cases/actions.js";
import { DATABASE, SOURCE } from "../cases/setup.js";
import type { Link } from "./link.js";
import { quoted } from "./mishaps.js";
import type { Job, Stage } from "./stage.js";
import { tableOn } from "./statements.js";

const JAR = "/jars/udf.jar";
const VANISHED = /not found|does not exist|Invalid partition spec|must specify a partition|non-ACID table/i;

interface OnTable extends Manner {
  readonly on: string;
  readonly table: string;
}

export class Chores {
  private hasJar = false;

  constructor(
    private readonly stage: Stage,
    private readonly links: ReadonlyMap<LinkName, Link>,
  ) {}

  /** Of the database that the cluster holds, be that the source or a replica. */
  tablesOn(on: string): readonly Table[] {
    const cluster = this.stage.runner.world.clusters.get(on);
    const dbName = on === SOURCE ? DATABASE : this.links.get("dr")?.route.into;
    return cluster?.running && dbName ? cluster.catalog.tables.list(dbName).filter((t) => kindOf(t) !== "view") : [];
  }

  compact(action: OnTable & { readonly minor?: boolean }): boolean {
    const { stage } = this;
    const table = this.find(action);
    if (!table || !isTransactional(table)) return false;
    const partitions = stage.cluster(action.on).catalog.partitions.list(table);
    const partition = partitions[stage.stepCount % partitions.length];
    if (isPartitioned(table) && !partition) return false;
    const name = `${table.dbName}.${table.tableName}${partition ? ` PARTITION (p='${partition.values[0]}')` : ""}`;
    const kind = action.minor && kindOf(table) === "full-acid" ? "minor" : "major";
    stage.sql(`ALTER TABLE ${name} COMPACT '${kind}'`, action.on, this.racing());
    return true;
  }

  /** The invariants judge what it returns. */
  readReplica(action: OnTable): boolean {
    const table = this.find(action);
    if (!table) return false;
    const job = { points: () => ["query.read"] as const, ...this.racing() };
    this.stage.sql(`SELECT * FROM ${table.dbName}.${table.tableName}`, action.on, job, action);
    return true;
  }

  toggleView(name: string, table: string): boolean {
    const source = this.stage.cluster(SOURCE);
    if (tableOn(source, name)) return this.onSource(`DROP VIEW ${DATABASE}.${name}`);
    const sql = `CREATE VIEW ${DATABASE}.${name} AS SELECT id FROM ${DATABASE}.${table}`;
    return tableOn(source, table) !== undefined && this.onSource(sql);
  }

  toggleFunction(name: string, withJar = false): boolean {
    const { catalog, running, hdfs } = this.stage.cluster(SOURCE);
    if (catalog.functions.get(DATABASE, name)) return this.onSource(`DROP FUNCTION ${DATABASE}.${name}`);
    if (withJar && running) this.hasJar ||= this.stage.run({ put: JAR, text: "classes" });
    const using = withJar ? ` USING JAR '${hdfs.defaultUri}${JAR}'` : "";
    return this.onSource(`CREATE FUNCTION ${DATABASE}.${name} AS 'org.example.Udf'${using}`);
  }

  alterDatabase(owner = false): boolean {
    const { stepCount } = this.stage;
    const change = owner ? `OWNER USER owner${stepCount}` : `DBPROPERTIES ('edition'='${stepCount}')`;
    return this.onSource(`ALTER DATABASE ${DATABASE} SET ${change}`);
  }

  /** Events, and perhaps an open transaction, that do not concern the replicated database. */
  writeElsewhere(manner: Manner): boolean {
    const { stage } = this;
    if (!stage.cluster(SOURCE).running) return false;
    const job = { points: () => ["txn.commit"] as const };
    stage.sql(`CREATE TABLE default.other${stage.stepCount} (id INT)`, SOURCE, job, manner);
    return true;
  }

  private find({ on, table }: OnTable): Table | undefined {
    return this.tablesOn(on).find(({ tableName }) => tableName === table);
  }

  private onSource(sql: string): boolean {
    if (!this.stage.cluster(SOURCE).running) return false;
    this.stage.sql(sql, SOURCE, this.racing());
    return true;
  }

  /** Its table may go while it is held, or waits for a lock. */
  private racing(): Job {
    const isDisturbed = this.stage.watchForDisturbance();
    return { explain: (error: StepError) => (isDisturbed() ? quoted(error, VANISHED) : undefined) };
  }
}
