// A round trip on Hive 4: a failover, the way back to the old source, a planned failover home, and the way back
// again. It is one action, so that all others find the source where it was.
import { requireDatabase } from "../../emulator/api/metastore.js";
import { isWithin } from "../../emulator/hdfs/paths.js";
import type { FailoverAction, LinkName, TableAction } from "../cases/actions.js";
import { refusalOf } from "./fault-log.js";
import type { Harness } from "./harness.js";
import type { MaintenanceActions } from "./maintenance-actions.js";
import type { OperatedLink } from "./operated-link.js";
import { PolicyLink } from "./policy-link.js";
import { plan } from "./statements/plan-statement.js";
import { qualified } from "./statements/table-sql.js";
import type { Streams } from "./streams.js";
import { MAX_RUNS, stuck } from "./stuck.js";
import type { Workload } from "./workload.js";

const BACK = "back";

interface OperatorParts {
  readonly harness: Harness;
  readonly links: ReadonlyMap<LinkName, OperatedLink>;
  readonly maintenance: MaintenanceActions;
  readonly streams: Streams;
  readonly workload: Workload;
}

export class Failover {
  private back: PolicyLink | undefined;

  constructor(private readonly operator: OperatorParts) {}

  perform(link: OperatedLink, { planned, meanwhile = [], fault }: FailoverAction): boolean {
    if (!(link instanceof PolicyLink) || !this.prepare(link)) return false;
    const { from, database, to, into } = link.route;
    if (planned && !this.runPlanned(link)) return true;
    this.promote(link);
    // Without the mark, change management would not keep the files that the way back needs.
    link.markAsSource(BACK);
    for (const action of meanwhile) this.writeOnReplica(link, action);
    this.back ??= new PolicyLink(this.operator.harness, BACK, { from: to, database: into, to: from, into: database });
    const { back } = this;
    back.scope = link.scope;
    if (!back.runNow({ fault })) this.insist(back, () => back.runNow({}));
    this.dropUncovered(link);
    this.insist(back, () => this.runPlanned(back));
    this.promote(back);
    this.insist(link, () => link.runNow({}));
    for (const table of this.operator.workload.model.tables.values()) table.rows = undefined;
    return true;
  }

  /** Stops the source's writers. The way back logs no events on the old source, so its other replicas must go. */
  private prepare(link: PolicyLink): boolean {
    const { harness, streams, links } = this.operator;
    // Below a base directory, the way back would copy an external table's files to where the old source does not look.
    if (link.scope.externalTables && harness.setup.options.externalBaseDir) return false;
    if (harness.faultLog.repairs.size > 0 || !link.canTurnRound) return false;
    streams.endAll("close");
    harness.finishTasks();
    const others = [...links.values()].filter((other) => other !== link && other.hasBegun);
    return others.every((other) => other.rebuild()) && link.canTurnRound && !this.hasMovedTableFiles();
  }

  /** An external table that was moved to another database leaves its files behind, where the way back would change them. */
  private hasMovedTableFiles(): boolean {
    const { source, home } = this.operator.harness;
    const { databases, tables } = source.catalog;
    const { locationUri } = requireDatabase(source, home.database);
    return databases
      .names()
      .filter((name) => name !== home.database)
      .some((name) => tables.list(name).some(({ sd }) => isWithin(sd.location, locationUri)));
  }

  private runPlanned(link: PolicyLink): boolean {
    link.failsOver = true;
    const succeeded = link.runNow({});
    link.failsOver = false;
    link.edit();
    return succeeded;
  }

  private promote({ route }: PolicyLink): void {
    this.operator.harness.run({ promote: route.into, on: route.to });
  }

  /** The model knows only the source, so the invariants judge these statements. */
  private writeOnReplica(link: PolicyLink, action: TableAction): void {
    const { harness, maintenance } = this.operator;
    const { to, into } = link.route;
    // The old source keeps the tables that the link leaves out, so their names are taken.
    const name = action.type === "rename-table" ? action.to : action.table;
    if (maintenance.tablesOn().some((table) => table.tableName === name && !link.covers(table))) return;
    const planned = plan(action, { cluster: harness.cluster(to), database: into, serial: harness.stepCount });
    if (planned) harness.sql(planned.sql, to, { explain: (error) => refusalOf(error, true) });
  }

  /** What the replica has made outside the link's scope would stay there for good. */
  private dropUncovered(link: PolicyLink): void {
    const { harness, maintenance } = this.operator;
    const { to, into } = link.route;
    for (const table of maintenance.tablesOn(to))
      if (!link.covers(table)) harness.sql(`DROP TABLE ${qualified(into, table.tableName)}`, to);
  }

  /** A run that dies leaves locks, and the next ones may time out on them. */
  private insist(link: PolicyLink, run: () => boolean): void {
    for (let runs = 0; runs < MAX_RUNS; runs++) if (run()) return;
    throw stuck(this.operator.harness, link);
  }
}
