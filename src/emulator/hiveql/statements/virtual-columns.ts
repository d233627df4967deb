// INPUT__FILE__NAME, which every table has, and ROW__ID, which a full ACID table has.

import type { RowId } from "../../storage/codec.js";
import { BIGINT, INT, STRING } from "../../values/type-name.js";
import type { Column, Value } from "../../values/types.js";

export const FILE_NAME: Column = { name: "input__file__name", type: STRING };

/** The name of the first field depends on the ACID format. */
export function rowIdColumn(firstField: string): Column {
  const fields = [
    { name: firstField, type: BIGINT },
    { name: "bucketid", type: INT },
    { name: "rowid", type: BIGINT },
  ];
  return { name: "row__id", type: { kind: "struct", fields } };
}

export const ROW_ID = rowIdColumn("writeid");

export function rowIdValue({ originalTransaction, bucket, rowId }: RowId): Value {
  return [BigInt(originalTransaction), bucket, BigInt(rowId)];
}

export function rowIdFrom(value: Value | undefined): RowId {
  const [writeId, bucket, rowId] = value as [bigint, number, bigint];
  return { originalTransaction: Number(writeId), bucket, rowId: Number(rowId) };
}
