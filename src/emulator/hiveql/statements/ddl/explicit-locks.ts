// LOCK and UNLOCK. Only ZooKeeper's lock manager grants such locks, and a cluster with transactions does not use it.

import { HiveException, UnsupportedError } from "../../../values/errors.js";
import { DB_TXN_MANAGER } from "../../../versions/settings.js";
import type { Compiler } from "../../compiler.js";
import { resolveTable } from "../resolve.js";

export const compileLock: Compiler<"lock"> = (context, { table }) => {
  const { conf } = context;
  if (table) resolveTable(context, table);
  return {
    run: () => {
      if (conf.text("hive.txn.manager") === DB_TXN_MANAGER) {
        const problem = "Current transaction manager does not support explicit lock requests.";
        throw new HiveException(`${problem}  Transaction manager:   ${DB_TXN_MANAGER}`, 10271);
      }
      if (!conf.flag("hive.support.concurrency")) throw new HiveException("LockManager cannot be acquired");
      throw new UnsupportedError("LOCK and UNLOCK with ZooKeeper's lock manager");
    },
  };
};
