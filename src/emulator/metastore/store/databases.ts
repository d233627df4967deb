import type { Backend } from "../backend.js";
import type { Database } from "../objects.js";
import { modelSequence, type Sequence } from "../sequence.js";
import { ParameterTable } from "./parameters.js";

const DATABASE_PARAMS = new ParameterTable("DATABASE_PARAMS", "DB_ID");
const IDS = modelSequence("MDatabase");

interface Stored {
  readonly id: number;
  readonly database: Database;
}

/** DBS, read through a cache. It checks nothing and logs nothing. */
export class DatabaseStore {
  /** Of every database, unless it has been dropped. */
  private cache: Map<string, Stored> | undefined = new Map();
  private readonly ids: Sequence;

  constructor(private readonly backend: Backend) {
    this.ids = backend.sequence(IDS);
  }

  names(): string[] {
    return [...this.load().keys()].sort();
  }

  get(name: string): Database | undefined {
    return this.load().get(name)?.database;
  }

  /** A database that is dropped and made again has a new id. */
  idOf(name: string): number | undefined {
    return this.load().get(name)?.id;
  }

  insert(database: Database): void {
    const id = this.ids.take();
    this.backend.run("INSERT INTO DBS (DB_ID, NAME) VALUES (?, ?)", id, database.name);
    this.write(id, undefined, database);
  }

  update(database: Database): void {
    const { id, database: before } = this.load().get(database.name) as Stored;
    this.write(id, before, database);
  }

  delete(name: string): void {
    const { id } = this.load().get(name) as Stored;
    DATABASE_PARAMS.write(this.backend, id, {});
    this.backend.run("DELETE FROM DBS WHERE DB_ID = ?", id);
    this.load().delete(name);
  }

  dropCache(): void {
    this.cache = undefined;
  }

  private write(id: number, before: Database | undefined, after: Database): void {
    const { description, locationUri, ownerName, ownerType } = after;
    const sameRow =
      before?.locationUri === locationUri &&
      before.description === description &&
      before.ownerName === ownerName &&
      before.ownerType === ownerType;
    if (!sameRow) {
      const sql = 'UPDATE DBS SET "DESC" = ?, DB_LOCATION_URI = ?, OWNER_NAME = ?, OWNER_TYPE = ? WHERE DB_ID = ?';
      this.backend.run(sql, description, locationUri, ownerName, ownerType, id);
    }
    DATABASE_PARAMS.write(this.backend, id, after.parameters);
    this.load().set(after.name, { id, database: after });
  }

  private load(): Map<string, Stored> {
    if (this.cache) return this.cache;
    this.cache = new Map();
    const sql = 'SELECT DB_ID, NAME, "DESC", DB_LOCATION_URI, OWNER_NAME, OWNER_TYPE FROM DBS';
    for (const row of this.backend.all<[number, string, string | null, string, string, string]>(sql)) {
      const [id, name, description, locationUri, ownerName, ownerType] = row;
      const parameters = DATABASE_PARAMS.read(this.backend, id);
      const database = { name, description: description ?? undefined, locationUri, ownerName, ownerType, parameters };
      this.cache.set(name, { id, database });
    }
    return this.cache;
  }
}
