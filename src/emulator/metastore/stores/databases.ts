import type { Backend } from "../backend/backend.js";
import { modelSequence, type Sequence } from "../backend/sequence.js";
import type { WriteBehind } from "../backend/write-behind.js";
import type { Database } from "../objects/objects.js";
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
  private readonly writes: WriteBehind<Stored>;

  constructor(private readonly backend: Backend) {
    this.ids = backend.sequence(IDS);
    this.writes = backend.writeBehind({
      tables: ["DBS", "DATABASE_PARAMS"],
      insert({ id, database: { name, description, locationUri, ownerName, ownerType, parameters } }) {
        const sql =
          'INSERT INTO DBS (DB_ID, NAME, "DESC", DB_LOCATION_URI, OWNER_NAME, OWNER_TYPE) VALUES (?, ?, ?, ?, ?, ?)';
        backend.run(sql, id, name, description, locationUri, ownerName, ownerType);
        DATABASE_PARAMS.insert(backend, id, parameters);
      },
      remove({ id }) {
        backend.run("DELETE FROM DBS WHERE DB_ID = ?", id);
        DATABASE_PARAMS.delete(backend, id);
      },
    });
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
    this.write(undefined, { id: this.ids.take(), database });
  }

  update(database: Database): void {
    const before = this.load().get(database.name) as Stored;
    this.write(before, { id: before.id, database });
  }

  delete(name: string): void {
    const before = this.load().get(name) as Stored;
    this.load().delete(name);
    this.writes.change(before.id, before, undefined);
  }

  dropCache(): void {
    this.cache = undefined;
  }

  private write(before: Stored | undefined, after: Stored): void {
    this.load().set(after.database.name, after);
    this.writes.change(after.id, before, after);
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
