// Whether a table is full ACID, insert-only, plain managed or external.

import { isManaged, isNonNative } from "../../../metastore/objects/kinds.js";
import {
  qualifiedName,
  type StorageDescriptor,
  type Table,
  withParameters,
} from "../../../metastore/objects/objects.js";
import { hasTxnManager } from "../../../metastore/txn/transaction.js";
import { FILE_FORMATS } from "../../../storage/formats.js";
import { HiveException } from "../../../values/errors.js";
import type { Properties } from "../../ast/ddl.js";
import type { StatementContext } from "../../compiler.js";
import type { HiveServer } from "../../hive-server.js";

export function metaException(text: string): HiveException {
  return new HiveException(`MetaException(message:${text})`);
}

/** What every new table and view starts with. */
export function newParameters({ capabilities }: HiveServer): Properties {
  return capabilities.murmurBucketing ? { bucketing_version: "2" } : {};
}

/** The metastore takes these two keys in any letter case, and stores them in lower case. */
export function normalizeProperties(properties: Properties): Properties {
  return Object.fromEntries(
    Object.entries(properties).map(([key, value]) =>
      /^transactional(_properties)?$/i.test(key) ? [key.toLowerCase(), value.toLowerCase()] : [key, value],
    ),
  );
}

export function isOrc({ sd }: Pick<Table, "sd">): boolean {
  return sd.inputFormat === FILE_FORMATS.orc.inputFormat && sd.outputFormat === FILE_FORMATS.orc.outputFormat;
}

/** Hive's TransactionalValidationListener. Gives the table with its `transactional_properties` filled in. */
export function validateTransactional({ capabilities }: HiveServer, table: Table, failure = metaException): Table {
  const { transactional, transactional_properties: properties = "default" } = table.parameters;
  const name = qualifiedName(table);
  if (transactional === undefined || transactional === "false") return table;
  if (transactional !== "true") {
    throw failure(`'transactional' property of TBLPROPERTIES may only have value 'true': ${name}`);
  }
  if (properties !== "default" && properties !== "insert_only") {
    throw failure(
      `Invalid transactional properties specified for ${name} with the error unknown value ${properties} for transactional_properties`,
    );
  }
  if (!isManaged(table)) {
    const what = table.tableType === "VIRTUAL_VIEW" ? "a view" : "an external table";
    throw failure(`${name} cannot be declared transactional because it's ${what}`);
  }
  if (capabilities.acidNeedsBuckets) {
    if (isOrc(table) && table.sd.numBuckets > 0) return withParameters(table, { transactional_properties: undefined });
    throw failure("The table must be bucketed and stored using an ACID compliant format (such as ORC)");
  }
  if (properties === "default" && !isOrc(table)) {
    throw failure(`The table must be stored using an ACID compliant format (such as ORC): ${name}`);
  }
  if (properties === "default" && table.sd.sortCols.length > 0) {
    throw failure(`Table ${name} cannot support full ACID functionality since it is sorted.`);
  }
  return withParameters(table, { transactional_properties: properties });
}

function withDefaultKind(
  { conf }: StatementContext,
  table: Table,
  declaredTransactional: boolean,
  stated: StorageDescriptor,
): Table {
  if (table.tableType !== "MANAGED_TABLE" || isNonNative(table) || table.parameters.transactional !== undefined) {
    return table;
  }
  const acid = declaredTransactional || (conf.flag("hive.create.as.acid") && hasTxnManager(conf));
  const insertOnly = declaredTransactional || conf.flag("hive.create.as.insert.only");
  if (acid && isOrc({ sd: stated }) && stated.sortCols.length === 0) {
    return withParameters(table, { transactional: "true", transactional_properties: "default" });
  }
  return insertOnly ? withParameters(table, { transactional: "true", transactional_properties: "insert_only" }) : table;
}

/**
 * What the settings make of a new, permanent table. As in Hive, they go by the storage that the statement states or
 * defaults to, so a table LIKE an external text table is made full ACID, and then refused.
 */
export function withKind(
  context: StatementContext,
  wanted: Table,
  declaredTransactional: boolean,
  stated = wanted.sd,
): Table {
  const table = withDefaultKind(context, wanted, declaredTransactional, stated);
  const isPlain = table.tableType === "MANAGED_TABLE" && (table.parameters.transactional ?? "false") === "false";
  if (!isPlain || !context.conf.flag("hive.strict.managed.tables")) return table;
  return withParameters<Table>(
    { ...table, tableType: "EXTERNAL_TABLE" },
    {
      transactional: undefined,
      transactional_properties: undefined,
      EXTERNAL: "TRUE",
      "external.table.purge": "TRUE",
      TRANSLATED_TO_EXTERNAL: "TRUE",
    },
  );
}
