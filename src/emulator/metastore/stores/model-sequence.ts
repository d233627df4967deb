import type { Backend } from "../backend/backend.js";
import { type IdColumn, Sequence } from "../backend/sequence.js";
import { SEQUENCE_TABLE } from "../schema/catalog-tables.js";

export type ModelSequence = Pick<Sequence, "take">;

/** A row of SEQUENCE_TABLE, by the name of Hive's model class. */
export function modelSequence(backend: Backend, model: string, users: readonly IdColumn[]): ModelSequence {
  return new Sequence(backend, SEQUENCE_TABLE, { name: `org.apache.hadoop.hive.metastore.model.${model}` }, users);
}
