import type { Backend } from "../backend/backend.js";
import type { HiveFunction } from "../objects/objects.js";
import { FUNC_RU, FUNCS } from "../schema/catalog-tables.js";
import type { DatabaseStore } from "./databases.js";

/** FUNCS. It checks nothing and logs nothing. */
export class FunctionStore {
  constructor(
    private readonly backend: Backend,
    private readonly databases: DatabaseStore,
  ) {}

  /** By name. */
  list(dbName: string): HiveFunction[] {
    const { backend } = this;
    const rows = backend.table(FUNCS).select("WHERE DB_ID = ? ORDER BY FUNC_NAME", this.databases.idOf(dbName) ?? null);
    return rows.map(({ id, functionName, className, ownerName, createTime }) => {
      const resourceUris = backend
        .table(FUNC_RU)
        .where({ id })
        .map(({ type, uri }) => ({ type, uri }));
      return { dbName, functionName, className, ownerName, createTime, resourceUris };
    });
  }

  get(dbName: string, functionName: string): HiveFunction | undefined {
    return this.list(dbName).find((found) => found.functionName === functionName);
  }

  insert({ dbName, resourceUris, ...fields }: HiveFunction): void {
    const [functions, resources] = [this.backend.table(FUNCS), this.backend.table(FUNC_RU)];
    const id = Math.max(functions.extreme("max", "id") ?? 0, resources.extreme("max", "id") ?? 0) + 1;
    functions.insert({ ...fields, id, dbId: this.databases.requireId(dbName) });
    for (const [position, resource] of resourceUris.entries()) resources.insert({ ...resource, id, position });
  }

  delete(dbName: string, functionName: string): void {
    const functions = this.backend.table(FUNCS);
    for (const { id } of functions.where({ dbId: this.databases.requireId(dbName), functionName })) {
      functions.delete({ id });
      this.backend.table(FUNC_RU).delete({ id });
    }
  }
}
