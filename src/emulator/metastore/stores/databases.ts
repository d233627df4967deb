import type { Backend } from "../backend/backend.js";
import type { BackendTable } from "../backend/backend-table.js";
import type { CacheRegion } from "../backend/cache.js";
import type { RowOf } from "../backend/table-definition.js";
import type { Database, Parameters } from "../objects/objects.js";
import { DATABASE_PARAMS, DBS, FUNCS, TBLS } from "../schema/catalog-tables.js";
import { ByName } from "./by-name.js";
import { type ModelSequence, modelSequence } from "./model-sequence.js";
import { type OwnedRows, parameterRows } from "./owned-rows.js";

type DatabaseRow = RowOf<typeof DBS>;

interface StoredDatabase {
  readonly row: DatabaseRow;
  readonly object: Database;
}

function stored(row: DatabaseRow, parameters: Parameters): StoredDatabase {
  const { name, description, locationUri, managedLocationUri, ownerName, ownerType } = row;
  return { row, object: { name, description, locationUri, managedLocationUri, ownerName, ownerType, parameters } };
}

/** DBS. It checks nothing and logs nothing. */
export class DatabaseStore {
  private readonly rows: BackendTable<DatabaseRow>;
  private readonly parameters: OwnedRows<Parameters>;
  private readonly ids: ModelSequence;
  private readonly all: CacheRegion<void, ByName<StoredDatabase>>;

  constructor(backend: Backend) {
    this.rows = backend.table(DBS);
    this.parameters = parameterRows(backend, DATABASE_PARAMS);
    this.ids = modelSequence(backend, "MDatabase", [
      [DBS, "id"],
      [DATABASE_PARAMS, "id"],
      [TBLS, "dbId"],
      [FUNCS, "dbId"],
    ]);
    this.all = backend.cache.region(
      () => new ByName(this.rows.where().map((row) => [row.name, stored(row, this.parameters.read(row.id))])),
    );
  }

  names(): string[] {
    return this.all
      .get()
      .list()
      .map(({ name }) => name);
  }

  get(name: string): Database | undefined {
    return this.all.get().get(name)?.object;
  }

  /** A database that is dropped and made again has a new id. */
  idOf(name: string): number | undefined {
    return this.all.get().get(name)?.row.id;
  }

  /** Throws if there is no such database. */
  requireId(name: string): number {
    return this.all.get().require(name).row.id;
  }

  insert(database: Database, createTime: number): void {
    this.write({ id: this.ids.take(), createTime }, undefined, database);
  }

  update(database: Database): void {
    const before = this.all.get().require(database.name);
    this.write(before.row, before, database);
  }

  delete(name: string): void {
    const id = this.requireId(name);
    this.rows.delete({ id });
    this.parameters.delete(id);
    this.all.get().delete(name);
  }

  private write(
    { id, createTime }: Pick<DatabaseRow, "id" | "createTime">,
    before: StoredDatabase | undefined,
    { parameters, ...fields }: Database,
  ): void {
    const all = this.all.get();
    const row = { id, createTime, ...fields };
    this.rows.put(before?.row, row);
    all.set(row.name, stored(row, this.parameters.write(id, before?.object.parameters, parameters)));
  }
}
