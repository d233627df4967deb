// SDS and its satellites. A descriptor's serde and column descriptor share its id.
import type { Backend } from "../backend/backend.js";
import { modelSequence } from "../backend/sequence.js";
import type { FieldSchema, StorageDescriptor } from "../objects/objects.js";
import { ParameterTable } from "./parameters.js";

export const DESCRIPTOR_IDS = modelSequence("MStorageDescriptor");

const SERDE_PARAMS = new ParameterTable("SERDE_PARAMS", "SERDE_ID");

const ID_COLUMNS = {
  SDS: "SD_ID",
  SERDES: "SERDE_ID",
  SERDE_PARAMS: "SERDE_ID",
  CDS: "CD_ID",
  COLUMNS_V2: "CD_ID",
  BUCKETING_COLS: "SD_ID",
  SORT_COLS: "SD_ID",
  SKEWED_COL_NAMES: "SD_ID",
};

export const DESCRIPTOR_TABLES = [...Object.keys(ID_COLUMNS), "SKEWED_VALUES", "SKEWED_STRING_LIST_VALUES"];

const DELETES = Object.entries(ID_COLUMNS).map(([table, column]) => `DELETE FROM ${table} WHERE ${column} = ?`);

export function readFields(backend: Backend, sql: string, id: number): FieldSchema[] {
  return backend
    .all<[string, string, string | null]>(sql, id)
    .map(([name, type, comment]) => (comment === null ? { name, type } : { name, type, comment }));
}

function skewedListIds(backend: Backend, id: number): number[] {
  return backend.column("SELECT STRING_LIST_ID_EID FROM SKEWED_VALUES WHERE SD_ID_OID = ?", id);
}

function readSkewedValues(backend: Backend, id: number): string[][] {
  return skewedListIds(backend, id).map((listId) =>
    backend.column("SELECT STRING_LIST_VALUE FROM SKEWED_STRING_LIST_VALUES WHERE STRING_LIST_ID = ?", listId),
  );
}

function insertSkewedValues(backend: Backend, id: number, lists: readonly (readonly string[])[]): void {
  const [last] = backend.column<number | null>("SELECT MAX(STRING_LIST_ID) FROM SKEWED_STRING_LIST_VALUES");
  for (const [position, values] of lists.entries()) {
    const listId = (last ?? 0) + 1 + position;
    backend.run("INSERT INTO SKEWED_VALUES VALUES (?, ?, ?)", id, listId, position);
    for (const [index, value] of values.entries()) {
      backend.run("INSERT INTO SKEWED_STRING_LIST_VALUES VALUES (?, ?, ?)", listId, value, index);
    }
  }
}

export function readDescriptor(backend: Backend, id: number): StorageDescriptor {
  const [[location, inputFormat, outputFormat, serializationLib, numBuckets, subDirectories]] = backend.all(
    `SELECT LOCATION, INPUT_FORMAT, OUTPUT_FORMAT, SLIB, NUM_BUCKETS, IS_STOREDASSUBDIRECTORIES
     FROM SDS JOIN SERDES USING (SERDE_ID) WHERE SD_ID = ?`,
    id,
  ) as [[string | null, string, string, string, number, string]];
  const skewedColNames = backend.column<string>("SELECT SKEWED_COL_NAME FROM SKEWED_COL_NAMES WHERE SD_ID = ?", id);
  const skewedColValues = skewedColNames.length > 0 ? readSkewedValues(backend, id) : [];
  return {
    cols: readFields(backend, "SELECT COLUMN_NAME, TYPE_NAME, COMMENT FROM COLUMNS_V2 WHERE CD_ID = ?", id),
    location: location ?? "",
    inputFormat,
    outputFormat,
    serializationLib,
    serdeParameters: SERDE_PARAMS.read(backend, id),
    numBuckets,
    bucketCols: backend.column("SELECT BUCKET_COL_NAME FROM BUCKETING_COLS WHERE SD_ID = ?", id),
    sortCols: backend
      .all<[string, number]>('SELECT COLUMN_NAME, "ORDER" FROM SORT_COLS WHERE SD_ID = ?', id)
      .map(([col, order]) => ({ col, order })),
    skewedColNames,
    storedAsSubDirectories: subDirectories === "Y",
    ...(skewedColValues.length > 0 && { skewedColValues }),
  };
}

export function insertDescriptor(backend: Backend, id: number, sd: StorageDescriptor): void {
  backend.run(
    "INSERT INTO SDS VALUES (?1, ?1, ?2, 'N', ?3, ?4, ?5, ?6, ?1)",
    id,
    sd.inputFormat,
    sd.storedAsSubDirectories ? "Y" : "N",
    sd.location || null,
    sd.numBuckets,
    sd.outputFormat,
  );
  backend.run("INSERT INTO SERDES VALUES (?, NULL, ?)", id, sd.serializationLib);
  SERDE_PARAMS.insert(backend, id, sd.serdeParameters);
  backend.run("INSERT INTO CDS VALUES (?)", id);
  for (const [index, { name, type, comment }] of sd.cols.entries()) {
    backend.run("INSERT INTO COLUMNS_V2 VALUES (?, ?, ?, ?, ?)", id, comment, name, type, index);
  }
  for (const [index, name] of sd.bucketCols.entries()) {
    backend.run("INSERT INTO BUCKETING_COLS VALUES (?, ?, ?)", id, name, index);
  }
  for (const [index, { col, order }] of sd.sortCols.entries()) {
    backend.run("INSERT INTO SORT_COLS VALUES (?, ?, ?, ?)", id, col, order, index);
  }
  for (const [index, name] of sd.skewedColNames.entries()) {
    backend.run("INSERT INTO SKEWED_COL_NAMES VALUES (?, ?, ?)", id, name, index);
  }
  if (sd.skewedColValues) insertSkewedValues(backend, id, sd.skewedColValues);
}

export function deleteDescriptor(backend: Backend, id: number): void {
  for (const sql of DELETES) backend.run(sql, id);
  for (const listId of skewedListIds(backend, id)) {
    backend.run("DELETE FROM SKEWED_STRING_LIST_VALUES WHERE STRING_LIST_ID = ?", listId);
    backend.run("DELETE FROM SKEWED_VALUES WHERE SD_ID_OID = ? AND STRING_LIST_ID_EID = ?", id, listId);
  }
}
