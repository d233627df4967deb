import { memoizedOnceRepeated } from "../../collections/memo.js";
import type { Operation } from "../../sim/operation.js";
import type { Table } from "../metastore/objects/objects.js";
import type { Transaction } from "../metastore/txn/transaction.js";
import { HiveError } from "../values/errors.js";
import { isEmulatedFailure } from "../values/failures.js";
import type { Result } from "../values/result.js";
import { Conf } from "../versions/conf.js";
import type { HiveServer } from "./context.js";
import { runStatement } from "./driver.js";
import { parseStatement } from "./parser/parse.js";

const MAX_SUBSTITUTION_DEPTH = 40;

/** Short statements come again and again, and nobody changes a syntax tree. */
const MAX_REMEMBERED_LENGTH = 400;
const parseRemembered = memoizedOnceRepeated((sql) => parseStatement(sql));

/** One connection to HiveServer2. */
export class Session {
  readonly user = "hive";
  database = "default";
  /** In the letter case that USE was given, which current_database() repeats. */
  databaseAsTyped = "default";
  readonly conf: Conf;
  /** SET hivevar:name=value. */
  readonly variables = new Map<string, string>();
  /** By `db.table`. They hide permanent tables of the same name. */
  readonly temporaryTables = new Map<string, Table>();
  /** The transaction that START TRANSACTION opened. */
  explicitTxn: Transaction | undefined;
  /** The id of the latest transaction. */
  txnId: number | undefined;

  constructor(readonly server: HiveServer) {
    this.conf = new Conf(server.conf);
  }

  /** Another connection, with the same USE and SET. */
  fork(): Session {
    const forked = new Session(this.server);
    forked.database = this.database;
    forked.databaseAsTyped = this.databaseAsTyped;
    for (const [key, value] of Object.entries(this.conf.own())) forked.conf.set(key, value);
    for (const [name, value] of this.variables) forked.variables.set(name, value);
    return forked;
  }

  /** Runs one statement. */
  *execute(text: string): Operation<Result> {
    const { sim, name } = this.server;
    this.server.assertRunning();
    const sql = this.substitute(text);
    sim.emit({ type: "statement", sql }, name);
    try {
      return yield* runStatement(
        this,
        sql.length <= MAX_REMEMBERED_LENGTH ? parseRemembered(sql) : parseStatement(sql),
      );
    } catch (error) {
      if (isEmulatedFailure(error)) {
        const code = error instanceof HiveError ? error.code : undefined;
        sim.emit({ type: "statement-failed", code, message: error.message }, name);
      }
      throw error;
    }
  }

  /** As in Hive, a name that is not set stays as it was typed. */
  private substitute(text: string): string {
    let result = text;
    for (let depth = 0; depth < MAX_SUBSTITUTION_DEPTH && result.includes("${"); depth++) {
      const before = result;
      result = before.replace(
        /\$\{(?:(hiveconf|hivevar):)?([^}$ ]+)\}/g,
        (whole, space: string | undefined, name: string) => {
          const value = space === "hiveconf" ? this.conf.raw(name) : this.variables.get(name);
          return value === undefined || value.includes(whole) ? whole : value;
        },
      );
      if (result === before) break;
    }
    return result;
  }
}
