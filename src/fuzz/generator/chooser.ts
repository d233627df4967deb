// The particulars of a move, chosen among what there is at that moment.
import { kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { PointName } from "../../scenario/format/points.js";
import type { Aim, Definition, LinkName, Manner, Patterns, Storage } from "../actions.js";
import type { Filter, Row } from "../model/work.js";
import type { Operator } from "../operator/operator.js";
import { REPLICA, SOURCE, THIRD } from "../setup.js";
import { Dice } from "./dice.js";

/** How a run tends to choose. The first four are probabilities. */
export interface Temper {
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
  dice = new Dice(0);
  private rowCount = 0;
  private taskCount = 0;

  constructor(
    readonly operator: Operator,
    private readonly temper: Temper,
  ) {}

  table(isFit: (table: Table) => boolean = () => true, on = SOURCE): string {
    return this.dice.pick(this.operator.chores.tablesOn(on).filter(isFit))?.tableName ?? "";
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
    const names = TABLE_NAMES.slice(0, this.temper.tableCount + spare);
    return this.dice.pick(names.filter((name) => !taken.includes(name))) ?? "t1";
  }

  definition(): Definition {
    const { dice, temper } = this;
    const { stage } = this.operator;
    const favoursPlain = !stage.capabilities(SOURCE).acidReplication || stage.setup.options.plainTables !== undefined;
    return {
      storage: favoursPlain && dice.chance(0.6) ? "managed" : (dice.pick(temper.storages) ?? "full-acid"),
      partitioned: dice.flag(temper.partitioned),
      bucketed: dice.flag(0.15),
      text: dice.flag(0.4),
      constrained: dice.flag(0.2),
    };
  }

  partition(): string {
    return this.dice.pick(PARTITIONS);
  }

  patterns(): Patterns {
    return this.dice.pick(PATTERNS);
  }

  taskName(): string {
    return `job${++this.taskCount}`;
  }

  word(): string {
    return this.dice.pick(WORDS);
  }

  rows(): Row[] {
    const rows: Row[] = [];
    for (let left = this.dice.pick([1, 1, 2, 3]); left > 0; left--) rows.push(this.row(++this.rowCount));
    return rows;
  }

  /** With the id of a recent row. */
  oldRow(): Row {
    return this.row(Math.max(0, this.rowCount - this.dice.below(6)));
  }

  filter(): Filter {
    const { dice } = this;
    const p = dice.chance(0.3) ? this.partition() : undefined;
    return dice.chance(0.2) ? { p } : { modulus: dice.pick([2, 3]), remainder: dice.below(3), p };
  }

  cluster(): string {
    return this.dice.chance(0.5) ? SOURCE : this.replica();
  }

  replica(): string {
    return this.operator.links.has("dr2") && this.dice.chance(0.3) ? THIRD : REPLICA;
  }

  link(): LinkName {
    return this.operator.links.has("dr2") && this.dice.chance(0.4) ? "dr2" : "dr";
  }

  /** `isBlocked` if it is likely to wait for other work, which could not go on while it waits in the foreground. */
  manner(points: readonly PointName[], holds = this.temper.holds, isBlocked = false): Manner {
    const { dice, temper } = this;
    const hasRoom = this.operator.stage.tasks.size < MAX_TASKS;
    const hold = hasRoom && dice.chance(holds) ? this.aim(points) : undefined;
    const fault = dice.chance(temper.faults * (holds === temper.holds ? 0.5 : 1.5)) ? this.fault(points) : undefined;
    const isBackground = hold !== undefined || (hasRoom && isBlocked && dice.chance(0.8));
    return { as: isBackground ? this.taskName() : undefined, hold, fault };
  }

  /** For a statement on the source. */
  statementManner(points: readonly PointName[], table: string): Manner {
    return this.manner(points, this.temper.holds, this.operator.workload.model.isInUse(table));
  }

  replicationManner(link: LinkName): Manner {
    const { links, workload } = this.operator;
    const found = links.get(link);
    if (!found) return {};
    // Most of what can go wrong needs a change in the middle of a bootstrap.
    const holds = found.isBootstrapped ? this.temper.replicationHolds : Math.max(this.temper.replicationHolds, 0.6);
    return this.manner(found.points(), holds, workload.model.active.size > 0 && !found.isSettled);
  }

  aim(points: readonly PointName[]): Aim | undefined {
    const at = this.dice.pick(points);
    if (!at) return undefined;
    const isFrequent = at.endsWith(".event") || at === "load.stamp";
    const isSingle = /^(txn|query|write|truncate|compact|server)\.|database|finish/.test(at);
    const nth = 1 + this.dice.below(isFrequent ? 10 : this.dice.pick(isSingle ? [1, 1, 1, 2] : [1, 2, 4]));
    return nth === 1 ? { at } : { at, nth };
  }

  fault(points: readonly PointName[]): Aim | undefined {
    const aim = this.aim(points);
    // Hive tries a file five times.
    const times = this.dice.chance(0.2) ? this.dice.pick([2, 6]) : undefined;
    return aim && { at: aim.at, nth: aim.nth, kind: this.dice.chance(0.5) ? "error" : undefined, times };
  }

  private row(id: number): Row {
    return { id, v: this.word(), p: this.partition() };
  }
}
