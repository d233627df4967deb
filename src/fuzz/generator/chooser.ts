// Chooses the details of a move, such as its table, its rows and its faults, from what exists at that moment.
import { isPartitioned, kindOf, ownsData } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { PointName } from "../../scenario/format/points.js";
import {
  type ExecutionMode,
  type LinkName,
  type LinkPatterns,
  PARTITIONS,
  type StepFailpoint,
  type Storage,
  type TableDefinition,
} from "../cases/actions.js";
import { acknowledges } from "../cases/setup.js";
import type { ModelRow, RowFilter } from "../model/work.js";
import type { OperatedLink } from "../operator/operated-link.js";
import type { Operator } from "../operator/operator.js";
import { tableAt } from "../operator/statements/planned.js";
import type { Rng } from "./rng.js";

/** One run's biases, which differ from run to run (swarm testing). The first four are probabilities. */
export interface SwarmConfig {
  readonly holds: number;
  readonly replicationHolds: number;
  readonly faults: number;
  readonly partitioned: number;
  /** With few table names, statements collide and the names of dropped tables are used again. */
  readonly tableCount: number;
  /** The tables' names end like the entries of a dump's directory. */
  readonly hasAwkwardNames: boolean;
  readonly storages: readonly Storage[];
}

/** The digit keeps a name out of a finding's signature. */
const TABLE_NAMES = ["t1", "t2", "t3", "t4", "t5"];
const AWKWARD_NAMES = ["t1_functions", "t2_constraints", "t3_bootstrap", "t4_metadata", "t5_dumpmetadata"];
const WORDS = ["tea", "jam", "rye", "oil", "fig", "egg", "ham", "nut"] as const;
const MAX_TASKS = 4;

/** The points that only Hive 4 has, each under one that the same work passes on HDP. */
const HIVE_4_POINTS: Partial<Record<PointName, readonly PointName[]>> = {
  "write.move": ["write.direct"],
  "load.move": ["load.acknowledge"],
  "compact.write": ["compact.commit"],
};

const PATTERNS: readonly [LinkPatterns, ...LinkPatterns[]] = [
  {},
  { tables: "t1|t2" },
  { tables: "t[2-5]|v.*" },
  { exclude: "t1" },
  { tables: "t.*", exclude: "t2|t3" },
];

export class Chooser {
  /** The cluster of the home database. */
  readonly source: string;
  /** The links that carry the home database's data. */
  readonly links: readonly OperatedLink[];
  /** The first of those, at which compound moves aim. */
  readonly main: OperatedLink;
  private rowCount = 0;
  private taskCount = 0;

  constructor(
    readonly operator: Operator,
    private readonly swarm: SwarmConfig,
    readonly rng: Rng,
  ) {
    this.source = operator.harness.home.cluster;
    const links = [...operator.links.values()].filter(({ name }) => name !== "spare" || operator.harness.setup.start);
    this.links = links.filter(({ followsHome }) => followsHome);
    this.main = this.links[0] as OperatedLink;
  }

  table(isFit: (table: Table) => boolean = () => true, on = this.source): string | undefined {
    return this.rng.pick(this.operator.maintenance.tablesOn(on).filter(isFit))?.tableName;
  }

  acidTable(): string | undefined {
    return this.table((table) => kindOf(table) === "full-acid");
  }

  partitionedTable(): string | undefined {
    return this.table((table) => table.partitionKeys.length > 0);
  }

  /** A table name that is free, if any is. `spare` adds names, so that a rename or a copy can find one. */
  newName(spare = 0): string {
    const taken = this.operator.maintenance.tablesOn().map(({ tableName }) => tableName);
    const names = (this.swarm.hasAwkwardNames ? AWKWARD_NAMES : TABLE_NAMES).slice(0, this.swarm.tableCount + spare);
    return this.rng.pick(names.filter((name) => !taken.includes(name))) ?? "t1";
  }

  definition(): TableDefinition {
    const { rng, swarm } = this;
    const { harness } = this.operator;
    const favoursPlain =
      !harness.source.capabilities.acidReplication || harness.setup.options.plainTables !== undefined;
    return {
      storage: favoursPlain && rng.chance(0.6) ? "managed" : (rng.pick(swarm.storages) ?? "full-acid"),
      partitioned: rng.flag(swarm.partitioned),
      bucketed: rng.flag(0.15),
      sorted: rng.flag(0.2),
      text: rng.flag(0.4),
      constrained: rng.flag(0.2),
    };
  }

  /** Of the same kind as that table of the source. */
  definitionLike(name: string): TableDefinition {
    const { source, site } = this.operator.harness;
    const table = tableAt(site, name)?.table;
    const kind = table && kindOf(table);
    if (!table || !kind || kind === "view") return this.definition();
    const storage = kind === "external" && ownsData(source.capabilities, table) ? "purged-external" : kind;
    return { storage, partitioned: isPartitioned(table) || undefined };
  }

  partition(): string {
    return this.rng.pick(PARTITIONS);
  }

  patterns(): LinkPatterns {
    return this.rng.pick(PATTERNS);
  }

  taskName(): string {
    return `job${++this.taskCount}`;
  }

  word(): string {
    return this.rng.pick(WORDS);
  }

  rows(count = this.rng.pick([1, 1, 2, 3])): ModelRow[] {
    return Array.from({ length: count }, () => this.row(++this.rowCount));
  }

  /** A row with the id of a recent one, for MERGE to match. */
  oldRow(): ModelRow {
    return this.row(Math.max(0, this.rowCount - this.rng.below(6)));
  }

  filter(): RowFilter {
    const { rng } = this;
    const p = rng.chance(0.3) ? this.partition() : undefined;
    return rng.chance(0.2) ? { p } : { modulus: rng.pick([2, 3]), remainder: rng.below(3), p };
  }

  cluster(): string {
    return this.rng.chance(0.5) ? this.source : this.replica();
  }

  replica(): string {
    return this.anyLink().route.to;
  }

  link(): LinkName {
    return this.anyLink().name;
  }

  anyLink(): OperatedLink {
    return this.rng.chance(0.3) ? this.main : (this.rng.pick(this.links) ?? this.main);
  }

  /** The name of one of the source's objects that fit, or else `fresh`. */
  object(isFit: (table: Table) => boolean, fresh: string): string {
    const { source, home } = this.operator.harness;
    return this.rng.pick(source.catalog.tables.list(home.database).filter(isFit))?.tableName ?? fresh;
  }

  /**
   * `isBlocked` tells that the step is likely to wait for other work. It then mostly runs in the background, because
   * that work cannot be continued while a foreground step waits.
   */
  mode(points: readonly PointName[], holds = this.swarm.holds, isBlocked = false): ExecutionMode {
    const { rng, swarm } = this;
    const hasRoom = this.operator.harness.tasks.size < MAX_TASKS;
    const hold = hasRoom && rng.chance(holds) ? this.failpoint(points) : undefined;
    const fault = rng.chance(swarm.faults * (holds === swarm.holds ? 0.5 : 1.5)) ? this.fault(points) : undefined;
    const isBackground = hold !== undefined || (hasRoom && isBlocked && rng.chance(0.8));
    return { as: isBackground ? this.taskName() : undefined, hold, fault };
  }

  /** For a statement on the source. */
  statementMode(points: readonly PointName[], table: string): ExecutionMode {
    return this.mode(points, this.swarm.holds, this.operator.workload.model.isInUse(table));
  }

  replicationMode(link: LinkName): ExecutionMode {
    const { links, workload } = this.operator;
    const found = links.get(link);
    if (!found) return {};
    // Most of what can go wrong needs a change in the middle of a bootstrap.
    const holds = found.isBootstrapped ? this.swarm.replicationHolds : Math.max(this.swarm.replicationHolds, 0.6);
    return this.mode(found.points(), holds, workload.model.active.size > 0 && !found.isSettled);
  }

  failpoint(points: readonly PointName[]): StepFailpoint | undefined {
    const isHive4 = acknowledges(this.operator.harness.source.profile);
    const at = this.rng.pick(isHive4 ? points.flatMap((point) => [point, ...(HIVE_4_POINTS[point] ?? [])]) : points);
    if (!at) return undefined;
    const isFrequent = at.endsWith(".event") || at === "load.stamp";
    const isSingle = /^(txn|query|write|truncate|compact|server)\.|database|finish|acknowledge/.test(at);
    const nth = 1 + this.rng.below(isFrequent ? 10 : this.rng.pick(isSingle ? [1, 1, 1, 2] : [1, 2, 4]));
    return nth === 1 ? { at } : { at, nth };
  }

  fault(points: readonly PointName[]): StepFailpoint | undefined {
    const failpoint = this.failpoint(points);
    // A file's copy has five attempts, and on HDP an external directory's has six. Both outlast two errors, but not six.
    const times = this.rng.chance(0.2) ? this.rng.pick([2, 6]) : undefined;
    return (
      failpoint && { at: failpoint.at, nth: failpoint.nth, kind: this.rng.chance(0.5) ? "error" : undefined, times }
    );
  }

  private row(id: number): ModelRow {
    return { id, v: this.word(), p: this.partition() };
  }
}
