import { type AcidColumns, DELETE, type StoredRecord } from "./codec.js";
import type { RowIdMap } from "./row-id-map.js";

/** The records that a reader takes from one file. If it takes them all, every read and every copy shares the array. */
export interface FileRecords {
  readonly uri: string;
  readonly records: readonly StoredRecord[];
}

/** Filters the records that have ACID columns. A file that loses none is returned as it is. */
export function filterEvents(files: readonly FileRecords[], wanted: (acid: AcidColumns) => boolean): FileRecords[] {
  const isWanted = ({ acid }: StoredRecord): boolean => !acid || wanted(acid);
  return files.map((file) =>
    file.records.every(isWanted) ? file : { uri: file.uri, records: file.records.filter(isWanted) },
  );
}

export function deletesIn(events: readonly FileRecords[]): AcidColumns[] {
  const deletes: AcidColumns[] = [];
  for (const { records } of events) for (const { acid } of records) if (acid?.operation === DELETE) deletes.push(acid);
  return deletes;
}

export function withoutDeleted(events: readonly FileRecords[], deleted: RowIdMap<true>): readonly FileRecords[] {
  return deleted.isEmpty ? events : filterEvents(events, (acid) => !deleted.get(acid));
}
