import type { Backend } from "../backend/backend.js";
import type { Parameters } from "../objects/objects.js";

/** One of the *_PARAMS tables. */
export class ParameterTable {
  private readonly select: string;
  private readonly add: string;
  private readonly remove: string;

  constructor(table: string, idColumn: string) {
    this.select = `SELECT PARAM_KEY, PARAM_VALUE FROM ${table} WHERE ${idColumn} = ?`;
    this.add = `INSERT INTO ${table} VALUES (?, ?, ?)`;
    this.remove = `DELETE FROM ${table} WHERE ${idColumn} = ?`;
  }

  read(backend: Backend, id: number): Parameters {
    return Object.fromEntries(backend.all<[string, string]>(this.select, id));
  }

  insert(backend: Backend, id: number, parameters: Parameters): void {
    for (const [key, value] of Object.entries(parameters)) backend.run(this.add, id, key, value);
  }

  delete(backend: Backend, id: number): void {
    backend.run(this.remove, id);
  }
}
