// SDS and the tables that belong to it. A descriptor's serde and column descriptor share its id.
import type { Backend } from "../backend/backend.js";
import { metaException } from "../backend/meta-exception.js";
import type { RowOf } from "../backend/table-definition.js";
import { sameDescriptors } from "../objects/equality.js";
import type { StorageDescriptor } from "../objects/objects.js";
import {
  BUCKETING_COLS,
  CDS,
  COLUMNS_V2,
  PARTITIONS,
  SDS,
  SERDE_PARAMS,
  SERDES,
  SKEWED_COL_NAMES,
  SKEWED_STRING_LIST_VALUES,
  SKEWED_VALUES,
  SORT_COLS,
  TBLS,
} from "../schema/catalog-tables.js";
import { type ModelSequence, modelSequence } from "./model-sequence.js";
import { fieldRows, ownedRows, parameterRows, textRows } from "./owned-rows.js";

type SdRow = RowOf<typeof SDS>;
type SkewedValues = StorageDescriptor["skewedColValues"];

const TABLES = [SDS, SERDES, SERDE_PARAMS, CDS, COLUMNS_V2, BUCKETING_COLS, SORT_COLS, SKEWED_COL_NAMES, SKEWED_VALUES];

function sdRowOf(id: number, sd: StorageDescriptor): SdRow {
  const { inputFormat, outputFormat, storedAsSubDirectories, numBuckets } = sd;
  const location = sd.location || undefined;
  return { id, cdId: id, serdeId: id, inputFormat, outputFormat, storedAsSubDirectories, numBuckets, location };
}

/** With its fields in one order, wherever they came from. */
function descriptorOf(row: SdRow, parts: Omit<StorageDescriptor, keyof SdRow>): StorageDescriptor {
  return {
    cols: parts.cols,
    location: row.location ?? "",
    inputFormat: row.inputFormat,
    outputFormat: row.outputFormat,
    serializationLib: parts.serializationLib,
    serdeParameters: parts.serdeParameters,
    numBuckets: row.numBuckets,
    bucketCols: parts.bucketCols,
    sortCols: parts.sortCols,
    skewedColNames: parts.skewedColNames,
    storedAsSubDirectories: row.storedAsSubDirectories,
    ...(parts.skewedColValues?.length && { skewedColValues: parts.skewedColValues }),
  };
}

function listsOf(backend: Backend) {
  return {
    cols: fieldRows(backend, COLUMNS_V2),
    serdeParameters: parameterRows(backend, SERDE_PARAMS),
    bucketCols: textRows(backend, BUCKETING_COLS),
    sortCols: ownedRows<RowOf<typeof SORT_COLS>, StorageDescriptor["sortCols"]>(
      backend,
      SORT_COLS,
      (id, sortCols) => sortCols.map(({ col, order }, position) => ({ id, col, order, position })),
      (rows) => rows.map(({ col, order }) => ({ col, order })),
    ),
    skewedColNames: textRows(backend, SKEWED_COL_NAMES),
    skewedLists: textRows(backend, SKEWED_STRING_LIST_VALUES),
  };
}

/** A descriptor is cached as part of its table or partition. */
export class DescriptorStore {
  readonly ids: ModelSequence;
  private readonly lists: ReturnType<typeof listsOf>;

  constructor(private readonly backend: Backend) {
    const users = [...TABLES.map((table) => [table, "id"] as const), [TBLS, "sdId"], [PARTITIONS, "sdId"]] as const;
    this.ids = modelSequence(backend, "MStorageDescriptor", users);
    this.lists = listsOf(backend);
  }

  /** `owner` names the table or partition, for the error. */
  read(id: number, owner: string): StorageDescriptor {
    const { backend, lists } = this;
    const [row] = backend.table(SDS).where({ id });
    if (!row) throw metaException(`${owner} has SD_ID ${id}, and SDS has no such row`);
    if (row.cdId !== id || row.serdeId !== id) {
      throw metaException(`hivesim needs the CD_ID and SERDE_ID of a row of SDS to equal its SD_ID, ${id}`);
    }
    const [serde] = backend.table(SERDES).where({ id });
    if (!serde) throw metaException(`${owner} has SERDE_ID ${id}, and SERDES has no such row`);
    return descriptorOf(row, {
      cols: lists.cols.read(id),
      serializationLib: serde.serializationLib,
      serdeParameters: lists.serdeParameters.read(id),
      bucketCols: lists.bucketCols.read(id),
      sortCols: lists.sortCols.read(id),
      skewedColNames: lists.skewedColNames.read(id),
      skewedColValues: backend
        .table(SKEWED_VALUES)
        .where({ id })
        .map(({ listId }) => lists.skewedLists.read(listId)),
    });
  }

  /** `before` is absent for a new one. Gives the descriptor as `read` would. */
  write(id: number, before: StorageDescriptor | undefined, after: StorageDescriptor): StorageDescriptor {
    if (before && sameDescriptors(before, after)) return before;
    const { backend, lists } = this;
    const row = sdRowOf(id, after);
    const serdeRowOf = ({ serializationLib }: StorageDescriptor) => ({ id, serializationLib });
    backend.table(SDS).put(before && sdRowOf(id, before), row);
    backend.table(SERDES).put(before && serdeRowOf(before), serdeRowOf(after));
    if (!before) backend.table(CDS).insert({ id });
    if (before?.skewedColValues) this.deleteSkewedValues(id);
    this.insertSkewedValues(id, after.skewedColValues);
    return descriptorOf(row, {
      cols: lists.cols.write(id, before?.cols, after.cols),
      serializationLib: after.serializationLib,
      serdeParameters: lists.serdeParameters.write(id, before?.serdeParameters, after.serdeParameters),
      bucketCols: lists.bucketCols.write(id, before?.bucketCols, after.bucketCols),
      sortCols: lists.sortCols.write(id, before?.sortCols, after.sortCols),
      skewedColNames: lists.skewedColNames.write(id, before?.skewedColNames, after.skewedColNames),
      skewedColValues: after.skewedColValues,
    });
  }

  delete(id: number): void {
    this.deleteSkewedValues(id);
    for (const table of TABLES) this.backend.table<{ readonly id: number }>(table).delete({ id });
  }

  private insertSkewedValues(id: number, lists: SkewedValues = []): void {
    for (const [position, values] of lists.entries()) {
      const listId = (this.backend.table(SKEWED_STRING_LIST_VALUES).extreme("max", "id") ?? 0) + 1;
      this.backend.table(SKEWED_VALUES).insert({ id, listId, position });
      this.lists.skewedLists.write(listId, undefined, values);
    }
  }

  private deleteSkewedValues(id: number): void {
    const table = this.backend.table(SKEWED_VALUES);
    for (const { listId } of table.where({ id })) this.lists.skewedLists.delete(listId);
    table.delete({ id });
  }
}
