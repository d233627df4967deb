// The metastore's database, on SQLite. A metastore call is atomic because it never yields, and it
// checks before it writes. Only a user's own SQL is ever rolled back.

import { type Budget, Loan } from "../../../sim/budget.js";
import type { Result } from "../../values/result.js";
import { SIZES, sizeOf } from "../../values/sizes.js";
import { BackendTable } from "./backend-table.js";
import { type BackendRows, copyAllRows, readAllRows, replaceAllRows } from "./backup.js";
import { Cache } from "./cache.js";
import type { Cell } from "./columns.js";
import { Connection } from "./connection.js";
import type { SchemaUpgrade } from "./older-schema.js";
import type { BackendSchema, TableDefinition } from "./table-definition.js";
import { type EditHooks, runUserScript } from "./user-script.js";

type Parameter = Cell | undefined;

export class Backend {
  readonly cache = new Cache();
  /** Run after a hand edit. Each throws, and so undoes the edit, if the rows are more than the emulator can read. */
  readonly editChecks: (() => void)[] = [];
  /** How often a hand edit or a restore has changed rows behind the stores' backs. */
  rewrites = 0;
  private readonly tables = new Map<TableDefinition<unknown>, BackendTable<object>>();
  private connection: Connection | undefined;

  constructor(
    schema: BackendSchema,
    private readonly budget: Budget,
  ) {
    this.connection = Connection.open(schema);
  }

  /** The only way for the emulator to write. */
  table<Row extends object>(definition: TableDefinition<Row>): BackendTable<Row> {
    if (!this.tables.has(definition)) {
      // A closed cluster's connection may be another cluster's by now, so each call asks for it.
      const connection: Pick<Connection, "query" | "write"> = {
        query: (sql, cells) => this.open.query(sql, cells),
        write: (sql, cells) => {
          if (sql.startsWith("INSERT")) this.countInsert(cells);
          return this.open.write(sql, cells);
        },
      };
      this.tables.set(definition, new BackendTable(this.ownDefinition(definition), connection, this.cache));
    }
    return this.tables.get(definition) as unknown as BackendTable<Row>;
  }

  /** Whether this release's schema has the table. */
  has({ name }: TableDefinition<unknown>): boolean {
    return this.open.schema.some((table) => table.name === name);
  }

  /** Takes every row into a later release's schema, which has all the tables and columns of this one. */
  extendSchema(schema: BackendSchema): void {
    const next = Connection.open(schema);
    copyAllRows(this.open, next);
    this.open.close();
    this.connection = next;
    for (const [definition, table] of this.tables) table.redefine(this.ownDefinition(definition));
    this.cache.drop();
  }

  /** The rows of a SELECT. */
  all<T extends unknown[]>(sql: string, ...parameters: Parameter[]): T[] {
    const cells = parameters.map((parameter) => parameter ?? null);
    return this.open.query(sql, cells) as T[];
  }

  /** The first column of every row. */
  column<T>(sql: string, ...parameters: Parameter[]): T[] {
    return this.all<[T]>(sql, ...parameters).map(([value]) => value);
  }

  /** The one value that a query gives; undefined for NULL or no row. */
  value<T>(sql: string, ...parameters: Parameter[]): T | undefined {
    return this.column<T>(sql, ...parameters)[0] ?? undefined;
  }

  /** Runs a user's statements, all or none, and gives the rows of the last. */
  runUserSql(sql: string, hooks: EditHooks, pending?: SchemaUpgrade): Result {
    let writes = false;
    const loan = new Loan(this.budget);
    let storedBytes = this.open.sizeInBytes();
    try {
      return runUserScript(
        this.open,
        sql,
        {
          onRow: (row) => loan.borrow(sizeOf(row)),
          afterStatement: () => {
            const grownBytes = Math.max(0, this.open.sizeInBytes() - storedBytes);
            storedBytes += grownBytes;
            this.budget.store(grownBytes);
            // The checks read every row that was written, and the cache keeps it.
            this.budget.hold(grownBytes * SIZES.editedByte);
          },
          beforeWrite: () => {
            writes = true;
            hooks.beforeWrite();
          },
          beforeCommit: () => {
            this.cache.drop();
            for (const check of this.editChecks) check();
            hooks.beforeCommit();
            this.rewrites++;
          },
        },
        pending,
      );
    } catch (error) {
      // The checks have read rows that are now rolled back.
      if (writes) this.cache.drop();
      throw error;
    } finally {
      loan.repay();
    }
  }

  backUp(): BackendRows {
    const rows = readAllRows(this.open);
    this.budget.hold(sizeOf([...rows.values()]));
    return rows;
  }

  restore(rows: BackendRows): void {
    replaceAllRows(this.open, rows);
    this.cache.drop();
    this.rewrites++;
  }

  close(): void {
    this.connection?.close();
    this.connection = undefined;
  }

  /** A row stays counted after it is deleted, because the invariants' history may keep it. */
  private countInsert(cells: readonly Cell[]): void {
    let [characters, bytes] = [0, 0];
    for (const cell of cells) {
      // With `cell.length` in both branches, the optimiser of Node 20 reads it before the test, and crashes on a number.
      if (typeof cell === "string") characters += cell.length;
      else bytes += cell instanceof Uint8Array ? cell.byteLength : 8;
    }
    this.budget.store(characters + bytes);
    this.budget.hold(SIZES.backendRow + characters * SIZES.backendCharacter);
  }

  private ownDefinition(definition: TableDefinition<unknown>): TableDefinition<object> {
    return (this.open.schema.find(({ standsFor }) => standsFor === definition) ??
      definition) as TableDefinition<object>;
  }

  private get open(): Connection {
    if (!this.connection) throw new Error("The cluster is closed");
    return this.connection;
  }
}
