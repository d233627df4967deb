// The statements that change a table's definition, its partitions or its statistics.

import { haveSameColumns } from "../../../emulator/metastore/objects/equality.js";
import { isPartitioned, kindOf, ownsData } from "../../../emulator/metastore/objects/kinds.js";
import type { Table } from "../../../emulator/metastore/objects/objects.js";
import { followsRenames } from "../../../emulator/metastore/operations/alter-table.js";
import { typeName } from "../../../emulator/values/type-name.js";
import type { AlterAction, TableAction } from "../../cases/actions.js";
import type { ModelWork } from "../../model/work.js";
import { type Rendered, type Site, speaksHive1, tableAt, truncation } from "./planned.js";
import { qualified, type TableSql } from "./table-sql.js";

const ADDED_COLUMN = /^c\d+$/;
const MAX_ADDED_COLUMNS = 2;

function canExchange(giver: TableSql, { table: to }: TableSql, p: string): boolean {
  const { table: from } = giver;
  const isPlain = (table: Table): boolean => kindOf(table) === "managed" && isPartitioned(table);
  const layoutOf = ({ sd }: Table): string => `${sd.inputFormat} ${sd.numBuckets}`;
  // Hive would let a partition keep another layout than its new table's, which later statements do not expect.
  const isAlike = haveSameColumns(from.sd.cols, to.sd.cols) && layoutOf(from) === layoutOf(to);
  return isPlain(from) && isPlain(to) && isAlike && giver.partition(p) !== undefined;
}

/**
 * An external partition that was renamed stays in the directory of its old name. Dropping a new partition of that
 * name would delete that directory, and Hive's bootstrap dump rightly fails on that.
 */
function purgesAnother(target: TableSql, p: string): boolean {
  const { catalog, capabilities } = target.cluster;
  const location = target.partition(p)?.sd.location;
  return (
    ownsData(capabilities, target.table) &&
    catalog.partitions.list(target.table).filter(({ sd }) => sd.location === location).length > 1
  );
}

export function planDdl(action: TableAction, target: TableSql, site: Site): Rendered | undefined {
  const { table } = action;
  const { cluster, database, serial } = site;
  const { name, key, word, table: definition } = target;
  const { constraints } = cluster.catalog;
  const isExternal = kindOf(definition) === "external";
  const takesConstraints = cluster.capabilities.constraints;
  const has = (p: string): boolean => target.partition(p) !== undefined;
  const hasKey = (of: Table): boolean => constraints.list(of).some(({ kind }) => kind === "primary-key");
  const alter = (isFit: unknown, change: string, work: ModelWork = { op: "alter", table }): Rendered | undefined =>
    isFit ? { sql: `ALTER TABLE ${name} ${change.trimStart()}`, work } : undefined;
  const constrain = (isFit: boolean, text: string): Rendered | undefined =>
    alter(takesConstraints && isFit, `ADD CONSTRAINT k${serial} ${text} DISABLE NOVALIDATE`);
  switch (action.type) {
    case "drop-table":
      return { sql: `DROP TABLE ${name}${action.purge ? " PURGE" : ""}`, work: { op: "drop", table } };
    case "truncate": {
      const p = action.p && has(action.p) ? action.p : undefined;
      const sql = `TRUNCATE TABLE ${name}${p ? target.spec(p) : ""}`;
      return isExternal ? undefined : { sql, work: truncation(cluster, table, p) };
    }
    case "rename-table": {
      // hivesim refuses to replay the rename of a translated table.
      if (followsRenames(cluster, definition)) return undefined;
      const { to } = action;
      return alter(!tableAt(site, to), `RENAME TO ${qualified(database, to)}`, { op: "rename", table, to });
    }
    case "move-table": {
      // Hive refuses to move a translated table's files out of a replicated database.
      if (followsRenames(cluster, definition)) return undefined;
      // A key would tie the table to others that stay.
      const isFit = isExternal && constraints.list(definition).length === 0 && database !== "default";
      return alter(isFit, `RENAME TO default.moved${serial}`, { op: "drop", table });
    }
    case "add-partition": {
      const location = action.elsewhere && isExternal ? ` LOCATION '/data/${serial}'` : "";
      return alter(isPartitioned(definition) && !has(action.p), `ADD${target.spec(action.p)}${location}`);
    }
    case "drop-partition": {
      const { p } = action;
      return alter(has(p) && !purgesAnother(target, p), `DROP${target.spec(p)}`, { op: "drop-partition", table, p });
    }
    case "rename-partition": {
      const { p, to } = action;
      const change = `${target.spec(p)} RENAME TO${target.spec(to)}`;
      return alter(has(p) && !has(to), change, { op: "rename-partition", table, p, to });
    }
    case "repair-table": {
      const sql = `MSCK REPAIR TABLE ${name}${speaksHive1(cluster) ? "" : " SYNC PARTITIONS"}`;
      // Hive refuses a directory in which an earlier table without partitions has left a file.
      return isExternal && isPartitioned(definition)
        ? { sql, work: { op: "alter", table }, isRefusable: true }
        : undefined;
    }
    case "analyze": {
      const extent = action.columns ? " FOR COLUMNS" : action.noscan ? " NOSCAN" : "";
      return { sql: `ANALYZE TABLE ${name}${target.spec()} COMPUTE STATISTICS${extent}`, work: { op: "alter", table } };
    }
    case "concatenate": {
      // On a transactional table, CONCATENATE only asks for a compaction.
      const { inputFormat, numBuckets } = (target.partition(action.p) ?? definition).sd;
      const isFit = kindOf(definition) === "managed" && inputFormat.includes("Orc") && numBuckets < 0;
      return alter(isFit && (!isPartitioned(definition) || has(action.p)), `${target.spec(action.p)} CONCATENATE`);
    }
    case "exchange-partition": {
      const { from, p } = action;
      const giver = tableAt(site, from);
      if (!giver || !canExchange(giver, target, p)) return undefined;
      return alter(!has(p), `EXCHANGE${giver.spec(p)} WITH TABLE ${giver.name}`, { op: "exchange", table, from, p });
    }
    case "add-column": {
      const cascade = action.cascade && isPartitioned(definition) ? " CASCADE" : "";
      const added = target.columns.filter((column) => ADDED_COLUMN.test(column.name));
      return alter(added.length < MAX_ADDED_COLUMNS, `ADD COLUMNS (c${serial} INT)${cascade}`);
    }
    case "table-properties":
      return alter(true, `SET TBLPROPERTIES ('edition'='${serial}')`);
    case "alter-table": {
      const change = changeOf(action, target, site);
      const moves = action.form === "location";
      // A new location may hold any rows, as that of a new table may.
      const rendered = alter(change, change || "", { op: moves ? "create" : "alter", table });
      // SET LOCATION makes no directory, and a bootstrap dump fails without one.
      const file = moves ? { put: `${newLocation(serial)}/_SUCCESS`, text: "" } : undefined;
      return rendered && { ...rendered, file, isRefusable: true };
    }
    case "add-constraint": {
      if (action.constraint === "primary-key") return constrain(!hasKey(definition), `PRIMARY KEY (${key.name})`);
      if (constraints.list(definition).some(({ kind }) => kind === action.constraint)) return undefined;
      if (action.constraint === "unique") return constrain(true, `UNIQUE (${word.name})`);
      return alter(takesConstraints, `${changeOfWord(target)} CONSTRAINT k${serial} NOT NULL DISABLE NOVALIDATE`);
    }
    case "add-foreign-key": {
      const parent = tableAt(site, action.parent);
      if (!parent || action.parent === table || !hasKey(parent.table)) return undefined;
      const isFirst = constraints.list(definition).every(({ kind }) => kind !== "foreign-key");
      return constrain(isFirst, `FOREIGN KEY (${key.name}) REFERENCES ${parent.name} (${parent.key.name})`);
    }
    case "drop-constraint": {
      // Generated names would make the script depend on the clock.
      const constraint = constraints.list(definition).find((found) => /^k\d+$/.test(found.name));
      return alter(constraint, `DROP CONSTRAINT ${constraint?.name}`);
    }
    default:
      return undefined;
  }
}

function changeOfWord({ word }: TableSql): string {
  return `CHANGE ${word.name} ${word.name} ${typeName(word.type)}`;
}

function newLocation(serial: number): string {
  return `/data/${serial}`;
}

/** The rarer forms of ALTER TABLE. Those that Hive also has for one partition go to `p`, if the table has it. */
function changeOf({ form, p }: AlterAction, target: TableSql, { cluster, serial }: Site): string | false {
  const { table, key, columns, partitionKeys } = target;
  const spec = p && target.partition(p) ? target.spec(p) : "";
  const isPlain = kindOf(table) === "managed";
  switch (form) {
    case "touch":
      return `TOUCH${spec}`;
    case "owner":
      return !speaksHive1(cluster) && `SET OWNER USER owner${serial}`;
    case "unset-properties":
      return "UNSET TBLPROPERTIES IF EXISTS ('edition')";
    case "serde-properties":
      return `${spec} SET SERDEPROPERTIES ('edition'='${serial}')`;
    case "comment":
      return `${spec} ${changeOfWord(target)} COMMENT 'edition ${serial}'`;
    case "partition-column": {
      const [first] = partitionKeys;
      return !!first && `PARTITION COLUMN (${first.name} ${typeName(first.type)} COMMENT 'edition ${serial}')`;
    }
    case "replace-columns": {
      const kept = columns.filter(({ name }) => !ADDED_COLUMN.test(name));
      return `REPLACE COLUMNS (${kept.map(({ name, type }) => `${name} ${typeName(type)}`).join(", ")})`;
    }
    case "buckets":
      return isPlain && (table.sd.numBuckets > 0 ? "NOT CLUSTERED" : `CLUSTERED BY (${key.name}) INTO 2 BUCKETS`);
    case "skew":
      return table.sd.skewedColNames.length > 0 ? "NOT SKEWED" : `SKEWED BY (${key.name}) ON (1)`;
    case "file-format":
      // Only a partition keeps the format that its files have.
      return (
        isPlain && isPartitioned(table) && `SET FILEFORMAT ${table.sd.inputFormat.includes("Orc") ? "TEXTFILE" : "ORC"}`
      );
    case "row-count":
      return `${spec} UPDATE STATISTICS SET ('numRows'='${serial}')`;
    case "location":
      return kindOf(table) === "external" && `${spec} SET LOCATION '${cluster.hdfs.defaultUri}${newLocation(serial)}'`;
  }
}
