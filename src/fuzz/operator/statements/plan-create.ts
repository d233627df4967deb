// The statements that make a table or a materialized view.
import type { Cluster } from "../../../emulator/cluster/cluster.js";
import { isTransactional, kindOf } from "../../../emulator/metastore/objects/kinds.js";
import type { MaterializeAction, TableAction, TableDefinition } from "../../cases/actions.js";
import { type PlannedStatement, type Site, shapeOf, speaksHive1, tableAt } from "./planned.js";
import { namesOf, qualified } from "./table-sql.js";

/** The kind of table that was asked for, or the nearest that the cluster has. */
function storageOn({ capabilities, conf }: Cluster, { storage }: TableDefinition): TableDefinition["storage"] {
  if (storage === "insert-only" && !capabilities.insertOnlyTables) return "managed";
  if (storage === "purged-external" && !capabilities.externalTablePurge) return "external";
  const isStrict = conf.flag("hive.strict.managed.tables") || conf.flag("hive.create.as.acid");
  return storage === "managed" && isStrict ? "full-acid" : storage;
}

export function planCreate(action: TableAction & TableDefinition, site: Site): PlannedStatement | undefined {
  const { cluster, database, serial } = site;
  const { table } = action;
  const from = action.type === "create-as-select" ? action.from : undefined;
  const original = tableAt(site, from);
  if (from !== undefined && !original) return undefined;
  const { acidNeedsBuckets, constraints } = cluster.capabilities;
  const hasExternalWarehouse = cluster.conf.text("hive.metastore.warehouse.external.dir") !== "";
  let storage = storageOn(cluster, action);
  // Hive 1.2 needs buckets for ACID, and CTAS can make neither those nor an external table.
  if (from && acidNeedsBuckets) storage = "managed";
  const isExternal = storage.endsWith("external");
  const isAcid = storage === "full-acid";
  const isDefault = isAcid && cluster.conf.flag("hive.create.as.acid");
  const partitioned = !from && action.partitioned === true;
  const isSorted = action.sorted === true && storage === "insert-only";
  const isBucketed = action.bucketed || isSorted || (isAcid && acidNeedsBuckets);
  const properties = [
    (storage === "insert-only" || (isAcid && !isDefault)) && "'transactional'='true'",
    storage === "insert-only" && "'transactional_properties'='insert_only'",
    storage === "purged-external" && "'external.table.purge'='true'",
  ].filter(Boolean);
  const selfReference = partitioned
    ? ["UNIQUE (v)", `FOREIGN KEY (p) REFERENCES ${qualified(database, table)} (v)`]
    : [];
  const keys = action.constrained && constraints ? ["PRIMARY KEY (id)", ...selfReference] : [];
  const key = keys.map((each) => `, ${each} DISABLE NOVALIDATE`).join("");
  // An external table that was renamed stays in the directory of its old name.
  const isTaken = cluster.catalog.tables.list(database).some(({ sd }) => sd.location.endsWith(`/${table}`));
  const clauses = [
    `CREATE ${isExternal ? "EXTERNAL " : ""}TABLE ${qualified(database, table)}`,
    !from && `(id INT, v STRING${key})`,
    partitioned && "PARTITIONED BY (p STRING)",
    !from && isBucketed && `CLUSTERED BY (id)${isSorted ? " SORTED BY (id)" : ""} INTO 2 BUCKETS`,
    // An external table's files outlast it, and the next table in its directory must be able to read them.
    !isDefault && `STORED AS ${isExternal || (action.text && !isAcid) ? "TEXTFILE" : "ORC"}`,
    isExternal && (isTaken || !hasExternalWarehouse) && `LOCATION '/data/${isTaken ? serial : table}'`,
    properties.length > 0 && `TBLPROPERTIES (${properties.join(", ")})`,
    original && `AS SELECT ${namesOf(original.columns)} FROM ${original.name}`,
  ];
  return {
    sql: clauses.filter(Boolean).join(" "),
    work: from ? { op: "copy", table, from } : { op: "create", table },
    shape: {
      isTransactional: isAcid || storage === "insert-only",
      isPartitioned: partitioned,
      isExternal,
    },
  };
}

export function planImport(table: string, from: string, site: Site): PlannedStatement | undefined {
  const original = tableAt(site, from);
  if (!original || kindOf(original.table) === "external") return undefined;
  if (isTransactional(original.table) && !site.cluster.capabilities.acidLoad) return undefined;
  const directory = `'/exports/${site.serial}'`;
  return {
    prelude: `EXPORT TABLE ${original.name} TO ${directory}`,
    sql: `IMPORT TABLE ${qualified(site.database, table)} FROM ${directory}`,
    work: { op: "copy", table, from },
    shape: shapeOf(original.table),
  };
}

/** Makes the view, or else rebuilds or drops it. A rebuild is refused once the view's query no longer compiles. */
export function planMaterialize(action: MaterializeAction, site: Site): PlannedStatement | undefined {
  const { table, from, transactional = false } = action;
  const [view, original] = [tableAt(site, table), tableAt(site, from)];
  if (view) {
    const shape = shapeOf(view.table);
    if (action.drops) return { sql: `DROP MATERIALIZED VIEW ${view.name}`, work: { op: "drop", table }, shape };
    const sql = `ALTER MATERIALIZED VIEW ${view.name} REBUILD`;
    return { sql, work: { op: "overwrite", table, rows: [] }, shape, isRefusable: true };
  }
  if (!from || !original || speaksHive1(site.cluster)) return undefined;
  const { key, word } = original;
  const isPartitioned = action.partitioned === true && word !== key;
  const clauses = [
    `CREATE MATERIALIZED VIEW ${qualified(site.database, table)} DISABLE REWRITE`,
    isPartitioned && `PARTITIONED ON (${word.name})`,
    transactional && "TBLPROPERTIES ('transactional'='true')",
    `AS SELECT ${namesOf([key, word])} FROM ${original.name}`,
  ];
  return {
    sql: clauses.filter(Boolean).join(" "),
    work: { op: "copy", table, from },
    shape: { isTransactional: transactional, isPartitioned, isExternal: false },
  };
}
