// Runs the SQL of a `metastore` step as one transaction. An edit must leave cells that the emulator can read,
// so no statement, daemon or invariant ever meets one that it cannot.
import { HiveException } from "../../values/errors.js";
import type { Result } from "../../values/result.js";
import type { Column } from "./columns.js";
import type { Connection } from "./connection.js";
import { metaException } from "./meta-exception.js";
import { beforeUpgrade, type SchemaUpgrade } from "./older-schema.js";
import { splitStatements, tokensOf } from "./sql-tokens.js";
import type { TableDefinition } from "./table-definition.js";
import { askSqlite, prepareUserStatement } from "./user-statement.js";

const ALLOWED = /^(?:SELECT|WITH|VALUES|INSERT|REPLACE|UPDATE|DELETE)$/i;
const OTHER_STATEMENTS =
  /^(?:ALTER|ANALYZE|ATTACH|BEGIN|COMMIT|CREATE|DETACH|DROP|END|EXPLAIN|PRAGMA|REINDEX|RELEASE|ROLLBACK|SAVEPOINT|VACUUM)$/i;
const OBJECT_KINDS = /^(?:TABLE|INDEX|VIEW|TRIGGER)$/i;
const MAX_QUOTED_LENGTH = 60;

export interface EditHooks {
  /** Called before the first statement that writes. */
  beforeWrite(): void;
  /** Called if something was written. It may throw, which undoes the edit. */
  beforeCommit(): void;
}

interface ScriptHooks extends EditHooks {
  /** Called with each row of a result. */
  onRow(row: Result["rows"][number]): void;
  afterStatement(): void;
}

/** It goes by the text alone, because SQLite carries out a PRAGMA as soon as it compiles it. */
function assertAllowed(statement: string): void {
  const [first = "", ...rest] = tokensOf(statement).map(({ word }) => word);
  if (ALLOWED.test(first)) return;
  const rule = "which takes SELECT, INSERT, UPDATE and DELETE, and runs them as one transaction";
  if (!OTHER_STATEMENTS.test(first))
    throw new HiveException(`No statement starts with ${first} in a metastore step, ${rule}`);
  const name = [first, ...rest.slice(0, 2).filter((word) => OBJECT_KINDS.test(word))].join(" ").toUpperCase();
  throw new HiveException(`${name} is refused in a metastore step, ${rule}`);
}

/** The columns of one table, from before an edit first writes it. */
class EditedTable {
  private readonly opaqueCells = new Map<Column<unknown>, ReadonlySet<unknown>>();

  constructor(
    private readonly connection: Connection,
    private readonly definition: TableDefinition<unknown>,
  ) {
    for (const column of definition.columns.values()) {
      if (column.isOpaque) this.opaqueCells.set(column, new Set([null, ...this.cellsOf(column)]));
    }
  }

  check(): void {
    for (const column of this.definition.columns.values()) {
      const place = `${this.definition.name}.${column.name.replaceAll('"', "")}`;
      const known = this.opaqueCells.get(column);
      for (const cell of this.cellsOf(column)) {
        if (!column.accepts(cell)) throw metaException(`${place} must be ${column.expected}, not ${describe(cell)}`);
        if (known && !known.has(cell)) {
          throw metaException(`${place} holds hivesim's own JSON, which can be copied from another row but not edited`);
        }
      }
    }
  }

  private cellsOf({ name }: Column<unknown>): unknown[] {
    return this.connection.query(`SELECT ${name} FROM ${this.definition.name}`, []).map(([cell]) => cell);
  }
}

function describe(cell: unknown): string {
  if (cell instanceof Uint8Array) return "a BLOB";
  return typeof cell === "string" ? `'${cell.slice(0, MAX_QUOTED_LENGTH)}'` : String(cell ?? "NULL");
}

/** With `pending`, the rows and errors are those of the schema before that upgrade. */
export function runUserScript(
  connection: Connection,
  sql: string,
  hooks: ScriptHooks,
  pending?: SchemaUpgrade,
): Result {
  const statements = splitStatements(sql);
  if (statements.length === 0) throw new HiveException("The metastore step has no statement");
  for (const statement of statements) assertAllowed(statement);
  if (!pending) return runStatements(connection, statements, hooks);

  let writes = false;
  const results = beforeUpgrade(connection, pending, () =>
    statements.map((text) => {
      const statement = askSqlite(() => prepareUserStatement(connection.database, text));
      writes ||= statement.writtenTables.size > 0;
      return askSqlite(() => statement.run(hooks.onRow));
    }),
  );
  if (writes) runStatements(connection, statements, hooks);
  return results.at(-1) as Result;
}

function runStatements(connection: Connection, statements: readonly string[], hooks: ScriptHooks): Result {
  const { database, schema } = connection;
  const edited = new Map<string, EditedTable>();
  database.exec("SAVEPOINT user_script");
  try {
    const results = statements.map((text) => {
      const statement = askSqlite(() => prepareUserStatement(database, text));
      for (const definition of schema) {
        if (!statement.writtenTables.has(definition.name) || edited.has(definition.name)) continue;
        if (edited.size === 0) hooks.beforeWrite();
        edited.set(definition.name, new EditedTable(connection, definition));
      }
      const result = askSqlite(() => statement.run(hooks.onRow));
      hooks.afterStatement();
      return result;
    });
    for (const table of edited.values()) table.check();
    if (edited.size > 0) hooks.beforeCommit();
    return results.at(-1) as Result;
  } catch (error) {
    database.exec("ROLLBACK TO user_script");
    throw error;
  } finally {
    database.exec("RELEASE user_script");
  }
}
