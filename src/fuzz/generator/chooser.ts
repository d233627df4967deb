// Chooses the details of a move, such as its table, its rows and its faults, from what exists at that moment.
import { isPartitioned, kindOf, ownsData } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { PointName } from "../../scenario/format/points.js";
import type {
  ExecutionMode,
  LinkName,
  LinkPatterns,
  StepFailpoint,
  Storage,
  TableDefinition,
} from "../cases/actions.js";
import { REPLICA, SOURCE, THIRD } from "../cases/setup.js";
import type { ModelRow, RowFilter } from "../model/work.js";
import type { Operator } from "../operator/operator.js";
import { tableOn } from "../operator/plan-statement.js";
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
const PARTITIONS = ["a", "b", "c"] as const;
const WORDS = ["tea", "jam", "rye", "oil", "fig", "egg", "ham", "nut"] as const;
const MAX_TASKS = 4;

const PATTERNS: readonly [LinkPatterns, ...LinkPatterns[]] = [
  {},
  { tables: "t1|t2" },
  { tables: "t[2-5]|v.*" },
  { exclude: "t1" },
  { tables: "t.*", exclude: "t2|t3" },
];

export class Chooser {
  private rowCount = 0;
  private taskCount = 0;

  constructor(
    readonly operator: Operator,
    private readonly swarm: SwarmConfig,
    readonly rng: Rng,
  ) {}

  table(isFit: (table: Table) => boolean = () => true, on = SOURCE): string {
    return this.rng.pick(this.operator.maintenance.tablesOn(on).filter(isFit))?.tableName ?? "";
  }

  acidTable(): string {
    return this.table((table) => kindOf(table) === "full-acid");
  }

  partitionedTable(): string {
    return this.table((table) => table.partitionKeys.length > 0);
  }

  /** A table name that is free, if any is. `spare` adds names, so that a rename or a copy can find one. */
  newName(spare = 0): string {
    const taken = this.operator.maintenance.tablesOn(SOURCE).map(({ tableName }) => tableName);
    const names = (this.swarm.hasAwkwardNames ? AWKWARD_NAMES : TABLE_NAMES).slice(0, this.swarm.tableCount + spare);
    return this.rng.pick(names.filter((name) => !taken.includes(name))) ?? "t1";
  }

  definition(): TableDefinition {
    const { rng, swarm } = this;
    const { harness } = this.operator;
    const favoursPlain =
      !harness.capabilities(SOURCE).acidReplication || harness.setup.options.plainTables !== undefined;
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
    const source = this.operator.harness.cluster(SOURCE);
    const table = tableOn(source, name);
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

  rows(): ModelRow[] {
    const rows: ModelRow[] = [];
    for (let left = this.rng.pick([1, 1, 2, 3]); left > 0; left--) rows.push(this.row(++this.rowCount));
    return rows;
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
    return this.rng.chance(0.5) ? SOURCE : this.replica();
  }

  replica(): string {
    return this.operator.links.has("dr2") && this.rng.chance(0.3) ? THIRD : REPLICA;
  }

  link(): LinkName {
    return this.operator.links.has("dr2") && this.rng.chance(0.4) ? "dr2" : "dr";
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
    const at = this.rng.pick(points);
    if (!at) return undefined;
    const isFrequent = at.endsWith(".event") || at === "load.stamp";
    const isSingle = /^(txn|query|write|truncate|compact|server)\.|database|finish/.test(at);
    const nth = 1 + this.rng.below(isFrequent ? 10 : this.rng.pick(isSingle ? [1, 1, 1, 2] : [1, 2, 4]));
    return nth === 1 ? { at } : { at, nth };
  }

  fault(points: readonly PointName[]): StepFailpoint | undefined {
    const failpoint = this.failpoint(points);
    // Hive tries to copy a file five times, so it gets past two errors but not past six.
    const times = this.rng.chance(0.2) ? this.rng.pick([2, 6]) : undefined;
    return (
      failpoint && { at: failpoint.at, nth: failpoint.nth, kind: this.rng.chance(0.5) ? "error" : undefined, times }
    );
  }

  private row(id: number): ModelRow {
    return { id, v: this.word(), p: this.partition() };
  }
}
