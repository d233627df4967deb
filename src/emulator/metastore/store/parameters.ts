import type { Backend } from "../backend.js";
import type { Parameters } from "../objects.js";

/** One of the *_PARAMS tables. */
export class ParameterTable {
  private readonly select: string;
  private readonly upsert: string;
  private readonly remove: string;

  constructor(table: string, idColumn: string) {
    this.select = `SELECT PARAM_KEY, PARAM_VALUE FROM ${table} WHERE ${idColumn} = ?`;
    this.upsert = `INSERT OR REPLACE INTO ${table} VALUES (?, ?, ?)`;
    this.remove = `DELETE FROM ${table} WHERE ${idColumn} = ? AND PARAM_KEY = ?`;
  }

  read(backend: Backend, id: number): Parameters {
    return Object.fromEntries(backend.all<[string, string]>(this.select, id));
  }

  /** Writes only what differs. */
  write(backend: Backend, id: number, before: Parameters, after: Parameters): void {
    for (const key of Object.keys(before)) {
      if (!Object.hasOwn(after, key)) backend.defer(this.remove, `${id} ${key}`, () => [id, key]);
    }
    for (const key of Object.keys(after)) {
      if (before[key] !== after[key]) backend.defer(this.upsert, `${id} ${key}`, () => [id, key, after[key]]);
    }
  }
}
