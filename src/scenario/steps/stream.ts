// Streaming ingest. A stream is a client that stays connected from one step to the next.
import * as z from "zod";
import type { TableRef } from "../../emulator/metastore/objects/objects.js";
import { StreamingConnection, type StreamOptions } from "../../emulator/services/streaming/connection.js";
import type { Operation } from "../../sim/operation.js";
import { cell, filledText, integer, listOf, mapOf, name, oneOf, text } from "../format/fields.js";
import { INTERRUPTIBLE, type Modifiers, PLACED } from "../format/modifiers.js";
import { Mistake } from "../format/problem.js";
import type { Named } from "../state/bindings.js";
import type { StepContext } from "../state/step-context.js";
import { defineAction } from "./action.js";

const STREAM = "stream";
/** The default of hive.txn.max.open.batch. */
const MAX_BATCH_SIZE = 1000;

const keys = {
  stream: name.describe("Streaming ingest, through the connection of this name."),
  table: filledText
    .refine((table) => /^\w+(\.\w+)?$/.test(table), "Expected a table's name, as in web.clicks.")
    .optional()
    .describe("The table to connect to, at the first use."),
  "batch-size": integer(1, MAX_BATCH_SIZE).optional().describe("Transactions per batch. 1 by default."),
  partition: z
    .union([text, listOf(text), mapOf(text)], "Expected a value, a list of values, or a map of keys and values.")
    .optional()
    .describe("The partition to write to. Without it, each row ends in its partition's values."),
  write: listOf(z.union([cell, listOf(cell)], "Expected a list of values, or a bare value for a single column."))
    .optional()
    .describe("Rows to write. A transaction begins if none is open."),
  end: oneOf("way to end", ["commit", "abort", "close"])
    .optional()
    .describe("Commits or aborts the open transaction, or closes the connection."),
};

type StreamStep = z.output<z.ZodObject<typeof keys>> & Modifiers;

class NamedStream implements Named {
  readonly kind = STREAM;

  constructor(
    private readonly name: string,
    readonly connection: StreamingConnection,
  ) {}

  state(): string {
    return this.connection.state;
  }

  txnId(): number | undefined {
    return this.connection.txnId;
  }

  kill(): void {
    this.connection.kill(`${this.name} was killed`);
  }
}

function tableRef(table: string, context: StepContext): TableRef {
  const [tableName = "", dbName] = table.toLowerCase().split(".").reverse();
  return { dbName: dbName ?? context.connect().database, tableName };
}

/** The values in the order of the table's keys. Text is one value, or a partition's name such as `day=mon/hour=3`. */
function partitionValues(given: StreamStep["partition"], keyNames: readonly string[]): string[] | undefined {
  if (given === undefined || Array.isArray(given)) return given;
  const pairs = typeof given === "string" ? given.split("/").map((part) => part.split(/=(.*)/s, 2)) : [...given];
  const byKey = new Map(pairs.map(([key = "", value]) => [key.toLowerCase(), value]));
  const values = keyNames.flatMap((key) => byKey.get(key) ?? []);
  if (values.length === keyNames.length && pairs.length === keyNames.length) return values;
  if (typeof given === "string") return [given];
  if (keyNames.length === 0) return [...given.values()];
  throw new Mistake(`Expected a value for each partition key, and no more: ${keyNames.join(", ")}.`, ["partition"]);
}

function missingTable(step: StreamStep): Mistake {
  return new Mistake(`The first use of "${step.stream}" connects, so it needs a table.`, ["stream"]);
}

function optionsOf(step: StreamStep, context: StepContext, known?: StreamingConnection): StreamOptions {
  const table = step.table === undefined ? known?.options.table : tableRef(step.table, context);
  if (!table) throw missingTable(step);
  const keyNames = (known?.metastore ?? context.cluster).catalog.tables
    .get(table)
    ?.partitionKeys.map((key) => key.name);
  return {
    table,
    batchSize: step["batch-size"] ?? known?.options.batchSize ?? 1,
    partition: partitionValues(step.partition, keyNames ?? []) ?? known?.options.partition,
  };
}

/**
 * A step that names a table reconnects a stream that has ended. A stream that is still open cannot change its
 * options.
 */
function connectionFor(step: StreamStep, context: StepContext): StreamingConnection {
  const { state } = context;
  const known = state.names.has(step.stream)
    ? (state.named(step.stream, [STREAM]) as NamedStream).connection
    : undefined;
  if (!known || (step.table !== undefined && (known.state === "closed" || known.state === "dead"))) {
    const connection = new StreamingConnection(context.cluster, optionsOf(step, context));
    state.names.set(step.stream, new NamedStream(step.stream, connection));
    return connection;
  }
  const isElsewhere = (step.on ?? step.cluster ?? known.metastore.name) !== known.metastore.name;
  if (isElsewhere || JSON.stringify(optionsOf(step, context, known)) !== JSON.stringify(known.options)) {
    const message = `"${step.stream}" is connected with another cluster, table, batch-size or partition.`;
    throw new Mistake(`${message} Close it and name the table again, or choose another name.`, ["stream"]);
  }
  return known;
}

function* use(connection: StreamingConnection, { write, end }: StreamStep): Operation<undefined> {
  if (write) {
    connection.beginTransaction();
    connection.write(write.map((row) => (Array.isArray(row) ? row : [row])));
  }
  if (end === "commit") yield* connection.commitTransaction();
  else if (end === "abort") connection.abortTransaction();
  else if (end === "close") connection.close();
}

export const stream = defineAction({
  name: "stream",
  keys,
  modifiers: [...PLACED, ...INTERRUPTIBLE, "error"],
  declares: STREAM,
  check(step, { isNew }) {
    if (isNew && step.table === undefined) throw missingTable(step);
  },
  run(step, context) {
    const connection = connectionFor(step, context);
    context.perform(use(connection, step), { host: connection.metastore.name, txnId: () => connection.txnId });
  },
});
