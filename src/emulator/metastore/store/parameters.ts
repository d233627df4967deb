import type { Backend } from "../backend.js";
import type { Parameters } from "../objects.js";

/** One of the *_PARAMS tables. */
export class ParameterTable {
  private readonly select: string;
  private readonly insert: string;
  private readonly remove: string;

  constructor(table: string, idColumn: string) {
    this.select = `SELECT PARAM_KEY, PARAM_VALUE FROM ${table} WHERE ${idColumn} = ?`;
    this.insert = `INSERT INTO ${table} SELECT ?, key, value FROM json_each(?)`;
    this.remove = `DELETE FROM ${table} WHERE ${idColumn} = ?`;
  }

  read(backend: Backend, id: number): Parameters {
    return Object.fromEntries(backend.all<[string, string]>(this.select, id));
  }

  /** Replaces all of an object's. */
  write(backend: Backend, id: number, parameters: Parameters): void {
    backend.defer(this.remove, -id, () => [id]);
    backend.defer(this.insert, id, () => [id, JSON.stringify(parameters)]);
  }
}
