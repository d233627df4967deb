// Where HDP 2.6.5 (Hive 1.2, build 1177) differs from HDP 3.1.
import type { SettingKey } from "./settings.js";

type Values = Readonly<Partial<Record<SettingKey, string>>>;

export const HDP_2_DEFAULTS: Values = {
  "hive.compute.query.using.stats": "false",
  "hive.default.fileformat.managed": "none",
  "hive.metastore.warehouse.dir": "/apps/hive/warehouse",
  "hive.repl.dump.include.acid.tables": "false",
};

/** The settings that its HiveConf lacks, each with the value that describes what it always does. */
export const HDP_2_HARD_CODED: Values = {
  "hive.txn.xlock.iow": "true",
  "hive.query.timeout.seconds": "0s",
  "hive.stats.column.autogather": "false",
  "hive.strict.checks.type.safety": "false",
  "hive.create.as.acid": "false",
  "hive.create.as.insert.only": "false",
  "hive.strict.managed.tables": "false",
  "hive.metastore.warehouse.external.dir": "",
  "hive.metastore.event.db.listener.clean.interval": "60s",
  "hive.repl.bootstrap.dump.open.txn.timeout": "1h",
  "hive.repl.bootstrap.external.tables": "false",
  "hive.repl.bootstrap.acid.tables": "false",
  "hive.repl.clean.tables.from.bootstrap": "",
  "hive.repl.replica.external.table.base.dir": "/",
};

/** From HDP 3's code to the one that the same error has here. */
export const HDP_2_REPL_ERROR_CODES = {
  20012: 20014,
  20016: 20009,
  20018: 20011,
  20019: 20012,
  20020: 20013,
  30045: 30036,
};
