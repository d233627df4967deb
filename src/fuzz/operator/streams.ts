// Streaming clients of the source. One that meets a failure is given up.
import { isPartitioned, kindOf } from "../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../emulator/metastore/objects/objects.js";
import type { StepError } from "../../scenario/format/outcome.js";
import type { StreamAction } from "../cases/actions.js";
import { DATABASE, SOURCE } from "../cases/setup.js";
import type { Model, Statement } from "../model/model.js";
import type { Row } from "../model/work.js";
import { quoted } from "./mishaps.js";
import { type Stage, withKeys } from "./stage.js";
import { padding, shapeOf, tableOn } from "./statements.js";

/** A stream does not wait for a lock, and between its transactions it holds none. */
const OBSTACLE =
  /Unable to acquire lock|Table not found|is not the table for which|is not an Acid table|No lease on|SerializationError|Invalid partition|Partition not found/;

interface Stream {
  readonly table: Table;
  readonly partition: string | undefined;
  readonly connectedAt: number;
  /** The writes of its open transaction. */
  writes: Statement[];
}

export class Streams {
  private readonly streams = new Map<string, Stream>();

  constructor(
    private readonly stage: Stage,
    private readonly model: Model,
  ) {}

  get names(): string[] {
    return [...this.streams.keys()];
  }

  isInTxn(name: string): boolean {
    return (this.streams.get(name)?.writes.length ?? 0) > 0;
  }

  perform(action: StreamAction): boolean {
    const { stage } = this;
    const { name, rows, fault } = action;
    const source = stage.cluster(SOURCE);
    const known = this.streams.get(name);
    const table = tableOn(source, known?.table.tableName ?? action.table);
    if (known && (!table || kindOf(table) !== "full-acid" || !isAlike(table, known.table)))
      return this.end(name, "close");
    if (!source.running || !table || kindOf(table) !== "full-acid" || !source.capabilities.acidReplication)
      return false;
    if (!rows && !this.isInTxn(name)) return this.end(name, action.end === "kill" ? "kill" : "close");

    const partition = isPartitioned(table) && !action.dynamic ? rows?.[0]?.p : undefined;
    const stream = known ?? { table, partition, connectedAt: stage.mishaps.clock, writes: [] };
    this.streams.set(name, stream);
    const batchSize = stage.setup.options.breaks === "large-batch" ? action.batchSize : undefined;
    const connection = known ? {} : { table: `${DATABASE}.${table.tableName}`, partition, "batch-size": batchSize };
    const end = action.end === "kill" ? undefined : action.end;
    const write = rows && this.write(stream, rows);
    const job = {
      explain: (error: StepError) => stage.mishaps.explain(error, stream.connectedAt) ?? quoted(error, OBSTACLE),
    };
    const succeeded = stage.run(withKeys({ stream: name }, { ...connection, write, end }), job, { fault });
    if (succeeded && end === "commit") for (const statement of stream.writes) statement.commit();
    if (!succeeded || action.end === "kill") this.end(name, "kill");
    else if (end === "close") this.forget(name);
    else if (end) this.endWrites(stream);
    return true;
  }

  end(name: string, how: "close" | "kill"): boolean {
    const stream = this.streams.get(name);
    if (!stream) return false;
    const { stage } = this;
    this.forget(name);
    const explain = (error: StepError): ReturnType<typeof quoted> =>
      stage.mishaps.explain(error, stream.connectedAt) ?? quoted(error, OBSTACLE);
    if (how === "kill" || !stage.run({ stream: name, end: "close" }, { explain })) stage.run({ kill: name });
    return true;
  }

  endAll(how: "close" | "kill"): void {
    for (const name of this.names) this.end(name, how);
  }

  private write(stream: Stream, given: readonly Row[]): unknown[] {
    const { table, partition } = stream;
    const rows = given.map((row) => ({ ...row, p: partition ?? row.p }));
    const statement = this.model.begin({ op: "insert", table: table.tableName, rows }, shapeOf(table));
    statement.start();
    stream.writes.push(statement);
    const isDynamic = isPartitioned(table) && partition === undefined;
    return rows.map(({ id, v, p }) => [id, v, ...padding(table), ...(isDynamic ? [p] : [])]);
  }

  private forget(name: string): void {
    this.endWrites(this.streams.get(name) as Stream);
    this.streams.delete(name);
  }

  private endWrites(stream: Stream): void {
    for (const statement of stream.writes) statement.end();
    stream.writes = [];
  }
}

function isAlike(first: Table, second: Table): boolean {
  return first.sd.cols.length === second.sd.cols.length && isPartitioned(first) === isPartitioned(second);
}
