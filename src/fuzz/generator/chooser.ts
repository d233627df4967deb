// The particulars of a move, chosen among what there is at that moment.
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { PointName } from "../../scenario/format/points.js";
import type { Aim, Definition, LinkName, Manner, Patterns, Storage } from "../cases/actions.js";
import { REPLICA, SOURCE, THIRD } from "../cases/setup.js";
import type { Filter, Row } from "../model/work.js";
import type { Operator } from "../operator/operator.js";
import type { Rng } from "./rng.js";

/** How a run tends to choose. The first four are probabilities. */
export interface SwarmConfig {
  readonly holds: number;
  readonly replicationHolds: number;
  readonly faults: number;
  readonly partitioned: number;
  /** Few names make statements meet, and dropped names come back. */
  readonly tableCount: number;
  readonly storages: readonly Storage[];
}

/** The digit keeps a name out of a finding's signature. */
const TABLE_NAMES = ["t1", "t2", "t3", "t4", "t5"];
const PARTITIONS = ["a", "b", "c"] as const;
const WORDS = ["tea", "jam", "rye", "oil", "fig", "egg", "ham", "nut"] as const;
const MAX_TASKS = 4;

const PATTERNS: readonly [Patterns, ...Patterns[]] = [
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
    return this.rng.pick(this.operator.chores.tablesOn(on).filter(isFit))?.tableName ?? "";
  }

  acidTable(): string {
    return this.table((table) => kindOf(table) === "full-acid");
  }

  partitionedTable(): string {
    return this.table((table) => table.partitionKeys.length > 0);
  }

  /** A name that is free, if one is. A rename or a copy has one more to choose from. */
  newName(spare = 0): string {
    const taken = this.operator.chores.tablesOn(SOURCE).map(({ tableName }) => tableName);
    const names = TABLE_NAMES.slice(0, this.swarm.tableCount + spare);
    return this.rng.pick(names.filter((name) => !taken.includes(name))) ?? "t1";
  }

  definition(): Definition {
    const { rng, swarm } = this;
    const { stage } = this.operator;
    const favoursPlain = !stage.capabilities(SOURCE).acidReplication || stage.setup.options.plainTables !== undefined;
    return {
      storage: favoursPlain && rng.chance(0.6) ? "managed" : (rng.pick(swarm.storages) ?? "full-acid"),
      partitioned: rng.flag(swarm.partitioned),
      bucketed: rng.flag(0.15),
      text: rng.flag(0.4),
      constrained: rng.flag(0.2),
    };
  }

  partition(): string {
    return this.rng.pick(PARTITIONS);
  }

  patterns(): Patterns {
    return this.rng.pick(PATTERNS);
  }

  taskName(): string {
    return `job${++this.taskCount}`;
  }

  word(): string {
    return this.rng.pick(WORDS);
  }

  rows(): Row[] {
    const rows: Row[] = [];
    for (let left = this.rng.pick([1, 1, 2, 3]); left > 0; left--) rows.push(this.row(++this.rowCount));
    return rows;
  }

  /** With the id of a recent row. */
  oldRow(): Row {
    return this.row(Math.max(0, this.rowCount - this.rng.below(6)));
  }

  filter(): Filter {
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

  /** `isBlocked` if it is likely to wait for other work, which could not go on while it waits in the foreground. */
  manner(points: readonly PointName[], holds = this.swarm.holds, isBlocked = false): Manner {
    const { rng, swarm } = this;
    const hasRoom = this.operator.stage.tasks.size < MAX_TASKS;
    const hold = hasRoom && rng.chance(holds) ? this.aim(points) : undefined;
    const fault = rng.chance(swarm.faults * (holds === swarm.holds ? 0.5 : 1.5)) ? this.fault(points) : undefined;
    const isBackground = hold !== undefined || (hasRoom && isBlocked && rng.chance(0.8));
    return { as: isBackground ? this.taskName() : undefined, hold, fault };
  }

  /** For a statement on the source. */
  statementManner(points: readonly PointName[], table: string): Manner {
    return this.manner(points, this.swarm.holds, this.operator.workload.model.isInUse(table));
  }

  replicationManner(link: LinkName): Manner {
    const { links, workload } = this.operator;
    const found = links.get(link);
    if (!found) return {};
    // Most of what can go wrong needs a change in the middle of a bootstrap.
    const holds = found.isBootstrapped ? this.swarm.replicationHolds : Math.max(this.swarm.replicationHolds, 0.6);
    return this.manner(found.points(), holds, workload.model.active.size > 0 && !found.isSettled);
  }

  aim(points: readonly PointName[]): Aim | undefined {
    const at = this.rng.pick(points);
    if (!at) return undefined;
    const isFrequent = at.endsWith(".event") || at === "load.stamp";
    const isSingle = /^(txn|query|write|truncate|compact|server)\.|database|finish/.test(at);
    const nth = 1 + this.rng.below(isFrequent ? 10 : this.rng.pick(isSingle ? [1, 1, 1, 2] : [1, 2, 4]));
    return nth === 1 ? { at } : { at, nth };
  }

  fault(points: readonly PointName[]): Aim | undefined {
    const aim = this.aim(points);
    // Hive tries a file five times.
    const times = this.rng.chance(0.2) ? this.rng.pick([2, 6]) : undefined;
    return aim && { at: aim.at, nth: aim.nth, kind: this.rng.chance(0.5) ? "error" : undefined, times };
  }

  private row(id: number): Row {
    return { id, v: this.word(), p: this.partition() };
  }
}
