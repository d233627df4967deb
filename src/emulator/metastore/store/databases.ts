import type { Backend } from "../backend.js";
import type { Database } from "../objects.js";
import { ParameterTable } from "./parameters.js";

const DATABASE_PARAMS = new ParameterTable("DATABASE_PARAMS", "DB_ID");

interface Stored {
  readonly id: number;
  readonly database: Database;
}

/** DBS, read through a cache. It checks nothing and logs nothing. */
export class DatabaseStore {
  private readonly cache = new Map<string, Stored>();

  constructor(private readonly backend: Backend) {}

  names(): string[] {
    return this.backend.column("SELECT NAME FROM DBS ORDER BY NAME");
  }

  get(name: string): Database | undefined {
    return this.load(name)?.database;
  }

  /** A database that is dropped and made again has a new id. */
  idOf(name: string): number | undefined {
    return this.load(name)?.id;
  }

  insert(database: Database): void {
    const id = this.backend.value<number>("INSERT INTO DBS (NAME) VALUES (?) RETURNING DB_ID", database.name) as number;
    this.write(id, undefined, database);
  }

  update(database: Database): void {
    const { id, database: before } = this.load(database.name) as Stored;
    this.write(id, before, database);
  }

  delete(name: string): void {
    const { id, database } = this.load(name) as Stored;
    DATABASE_PARAMS.write(this.backend, id, database.parameters, {});
    this.backend.run("DELETE FROM DBS WHERE DB_ID = ?", id);
    this.cache.delete(name);
  }

  dropCache(): void {
    this.cache.clear();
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
    DATABASE_PARAMS.write(this.backend, id, before?.parameters ?? {}, after.parameters);
    this.cache.set(after.name, { id, database: after });
  }

  private load(name: string): Stored | undefined {
    const cached = this.cache.get(name);
    if (cached) return cached;
    const sql = 'SELECT DB_ID, "DESC", DB_LOCATION_URI, OWNER_NAME, OWNER_TYPE FROM DBS WHERE NAME = ?';
    const [row] = this.backend.all<[number, string | null, string, string, string]>(sql, name);
    if (!row) return undefined;
    const [id, description, locationUri, ownerName, ownerType] = row;
    const parameters = DATABASE_PARAMS.read(this.backend, id);
    const database = { name, description: description ?? undefined, locationUri, ownerName, ownerType, parameters };
    this.cache.set(name, { id, database });
    return { id, database };
  }
}
