// One statement of a user's SQL. It may not run away, or read the host's clock or chance.
// sql.js cannot interrupt SQLite, so the statement is made to call functions of ours, which throw.

import type { Database, SqlValue, Statement } from "sql.js";
import { LimitError } from "../../../sim/budget.js";
import { HiveException, UnsupportedError } from "../../values/errors.js";
import { checkLength, checkRows, LIMITS, pastLimit } from "../../values/limits.js";
import type { Result } from "../../values/result.js";
import { TokenizedSql } from "./sql-tokens.js";
import { checkTimeArgument, TIME_ARGUMENT, unrepeatable, withTimeChecks } from "./time-calls.js";
import { VISIT, withVisits } from "./visit-calls.js";

/** As EXPLAIN names them. `total_changes` counts the earlier clusters of a reused connection too. */
const UNREPEATABLE_FUNCTION = /^(random|randomblob|current_date|current_time|current_timestamp|total_changes)\(/;
/** The other pragma functions tell of the connection and its file, whose name is random. */
const CONNECTION_PRAGMA = /^\W?(pragma_(?!table_x?info|index_(?:list|x?info)|table_list)\w+)\W?$/i;
/** The P2 of a Halt that ends the connection's transaction, and with it everything that the cluster ever stored. */
const ON_ERROR_ROLLBACK = 1;

export interface UserStatement {
  readonly writtenTables: ReadonlySet<string>;
  /** Throws SQLite's own error, or an UnsupportedError. */
  run(onRow: RowObserver): Result;
}

type RowObserver = (row: Result["rows"][number]) => void;

/** Reports SQLite's errors as the backend's. */
export function askSqlite<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UnsupportedError || error instanceof LimitError) throw error;
    throw new HiveException(`The metastore backend says: ${error instanceof Error ? error.message : error}`);
  }
}

/** Watches a database's running statement. sql.js keeps nothing of an error that passes through SQLite, so this does. */
class Watchdog {
  private visits = 0;
  private refusal: unknown;

  constructor(database: Database) {
    database.create_function(VISIT, (_column: unknown) =>
      this.keepRefusal(() => {
        if (++this.visits <= LIMITS.backendRows) return 1;
        throw pastLimit("backendRows", "a metastore query that visits more than # rows");
      }),
    );
    database.create_function(TIME_ARGUMENT, (isModifier: number, value: SqlValue) =>
      this.keepRefusal(() => checkTimeArgument(isModifier, value)),
    );
  }

  watch<T>(work: () => T): T {
    this.visits = 0;
    this.refusal = undefined;
    try {
      return work();
    } catch (error) {
      throw this.refusal ?? error;
    }
  }

  private keepRefusal<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      this.refusal ??= error;
      throw error;
    }
  }
}

const watchdogs = new WeakMap<Database, Watchdog>();

function using<T>(database: Database, sql: string, work: (statement: Statement) => T): T {
  const statement = database.prepare(sql);
  try {
    return work(statement);
  } finally {
    statement.free();
  }
}

function columnNames(database: Database, sql: string): string[] {
  return using(database, sql, (statement) => statement.getColumnNames());
}

/** Reads the statement's compiled program, which no spelling can disguise. Gives the tables that it writes. */
function examineProgram(database: Database, sql: string): Set<string> {
  const tablesByPage = new Map(
    database.exec("SELECT rootpage, tbl_name FROM sqlite_master")[0]?.values as [number, string][],
  );
  const written = new Set<string>();
  for (const [, opcode, p1, p2, , p4] of database.exec(`EXPLAIN ${sql}`)[0]?.values ?? []) {
    const name = opcode === "Function" && UNREPEATABLE_FUNCTION.exec(String(p4))?.[1];
    if (name) throw unrepeatable(name.startsWith("current") ? name.toUpperCase() : `${name}()`);
    if (String(opcode).startsWith("Halt") && p2 === ON_ERROR_ROLLBACK) {
      throw new UnsupportedError("OR ROLLBACK in a metastore step, which a failure undoes anyway");
    }
    const table =
      opcode === "OpenWrite" ? tablesByPage.get(Number(p2)) : opcode === "Clear" && tablesByPage.get(Number(p1));
    if (table) written.add(table);
  }
  return written;
}

function readRows(statement: Statement, width: number, onRow: RowObserver): (string | null)[][] {
  const get = statement.get.bind(statement) as (params: null, config: { useBigInt: boolean }) => SqlValue[];
  const toText = (cell: SqlValue): string | null => {
    if (typeof cell === "string" || cell instanceof Uint8Array) checkLength(cell.length);
    return cell?.toString() ?? null;
  };
  const rows: (string | null)[][] = [];
  while (statement.step()) {
    const row = get(null, { useBigInt: true }).map(toText);
    checkRows(rows.push(row), width, "a metastore query");
    onRow(row);
  }
  return rows;
}

function hasOwnOrderBy(sql: TokenizedSql): boolean {
  for (let at = 0; at < sql.words.length; at = sql.after(at)) if (sql.is(at, /^ORDER$/i)) return true;
  return false;
}

/** Throws SQLite's own error for a bad statement. */
export function prepareUserStatement(database: Database, sql: string): UserStatement {
  const tokens = new TokenizedSql(sql);
  const pragma = tokens.words.map((word) => CONNECTION_PRAGMA.exec(word)?.[1]).find(Boolean);
  if (pragma) throw unrepeatable(pragma);
  // Errors and column names quote the statement, so they come from it as it was typed.
  const names = columnNames(database, sql);
  const writtenTables = examineProgram(database, sql);

  const watchdog = watchdogs.get(database) ?? new Watchdog(database);
  watchdogs.set(database, watchdog);
  const guarded = withVisits(withTimeChecks(sql), (query) => {
    try {
      return columnNames(database, query)[0];
    } catch {
      return undefined;
    }
  });
  return {
    writtenTables,
    run(onRow) {
      const rows = watchdog.watch(() =>
        using(database, guarded, (statement) => readRows(statement, names.length, onRow)),
      );
      // A write without RETURNING has no columns of its own.
      const isCount = names.length === 0;
      return {
        columns: (isCount ? ["rows_changed"] : names).map((name) => ({ name, type: { kind: "string" } })),
        rows: isCount ? [[String(database.getRowsModified())]] : rows,
        ordered: hasOwnOrderBy(tokens),
      };
    },
  };
}
