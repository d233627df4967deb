import type { Operation } from "../../sim/operation.js";
import { HiveError } from "../values/errors.js";
import { isEmulatedFailure, withTaskCode } from "../values/failures.js";
import { checkLength } from "../values/limits.js";
import type { Result } from "../values/result.js";
import { runStatement } from "./driver.js";
import type { HiveServer } from "./hive-server.js";
import { parseAs } from "./parser/grammars.js";
import type { ReplHandler } from "./repl-handler.js";
import { SessionState } from "./session-state.js";

const MAX_SUBSTITUTION_DEPTH = 40;

/** One connection to HiveServer2: it takes the text of a statement, parses it, and hands it to the driver. */
export class Session extends SessionState {
  constructor(override readonly server: HiveServer & { readonly replHandler: ReplHandler }) {
    super(server);
  }

  /** Opens another connection, with the same current database, settings and variables. */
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
    const sql = this.conf.flag("hive.variable.substitute") ? this.substitute(text) : text;
    this.sql = sql;
    // The rows of the process's last statement are garbage by now.
    sim.current.loan.repay();
    sim.emit({ type: "statement", sql }, name);
    try {
      const statement = parseAs(this.server.profile, this.conf, sql, (dotted) =>
        this.server.departs("HIVE-16907", `refused the name ${dotted}`),
      );
      return yield* runStatement(this, statement, this.server.replHandler);
    } catch (thrown) {
      const error = this.server.capabilities.tasksReturnCodes ? withTaskCode(thrown) : thrown;
      if (isEmulatedFailure(error)) {
        const code = error instanceof HiveError ? error.code : undefined;
        sim.emit({ type: "statement-failed", code, message: error.message }, name);
      }
      throw error;
    }
  }

  /** Replaces each `${name}`. As in Hive, a variable that is not set stays as it was typed. */
  private substitute(text: string): string {
    let result = text;
    for (let depth = 0; depth < MAX_SUBSTITUTION_DEPTH && result.includes("${"); depth++) {
      const before = result;
      let { length } = before;
      result = before.replace(
        /\$\{(?:(hiveconf|hivevar):)?([^}$ ]+)\}/g,
        (whole, space: string | undefined, name: string) => {
          const value = space === "hiveconf" ? this.conf.raw(name) : this.variables.get(name);
          if (value === undefined || value.includes(whole)) return whole;
          length += value.length - whole.length;
          checkLength(length);
          return value;
        },
      );
      if (result === before) break;
    }
    return result;
  }
}
