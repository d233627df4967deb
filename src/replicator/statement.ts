// What the three REPL statements share.
import { Conf } from "../emulator/conf.js";
import { UnsupportedError } from "../emulator/errors.js";
import type { ReplStatement } from "../emulator/hiveql/ast/statement.js";
import { compileFailure, inTransaction } from "../emulator/hiveql/driver.js";
import type { Session } from "../emulator/hiveql/session.js";
import { atomically, type Operation } from "../sim/operation.js";

/** These would point the statement at another cluster, or at another warehouse than the metastore's own. */
const REDIRECTING_KEYS = [
  "hive.metastore.uris",
  "metastore.thrift.uris",
  "fs.defaultFS",
  "hive.metastore.warehouse.dir",
];

/** WITH applies to its own statement only. */
export function confOf(session: Session, statement: ReplStatement): Conf {
  const redirect = REDIRECTING_KEYS.find((key) => statement.with?.[key] !== undefined);
  if (redirect) throw new UnsupportedError(`${redirect} in a WITH clause: run the statement on that cluster`);
  return new Conf(session.conf, statement.with);
}

/** Runs a statement's checks. Hive compiles inside a transaction, so a refusal opens and aborts one. */
export function* checked<T>(session: Session, check: () => T): Operation<T> {
  try {
    return check();
  } catch (error) {
    return yield* inTransaction(session, () =>
      atomically((): T => {
        throw compileFailure(error);
      }),
    );
  }
}
