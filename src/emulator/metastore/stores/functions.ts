import type { Backend } from "../backend/backend.js";
import type { HiveFunction } from "../objects/objects.js";
import type { DatabaseStore } from "./databases.js";

/** RESOURCE_TYPE counts from 1. */
const RESOURCE_TYPES = ["JAR", "FILE", "ARCHIVE"] as const;

/** FUNCS. It checks nothing and logs nothing. */
export class FunctionStore {
  constructor(
    private readonly backend: Backend,
    private readonly databases: DatabaseStore,
  ) {}

  list(dbName: string): HiveFunction[] {
    const sql = "SELECT FUNC_ID, FUNC_NAME, CLASS_NAME, OWNER_NAME, CREATE_TIME FROM FUNCS WHERE DB_ID = ? ORDER BY 2";
    return this.backend
      .all<[number, string, string, string, number]>(sql, this.databases.idOf(dbName))
      .map(([id, functionName, className, ownerName, createTime]) => {
        const resourceUris = this.backend
          .all<[number, string]>("SELECT RESOURCE_TYPE, RESOURCE_URI FROM FUNC_RU WHERE FUNC_ID = ?", id)
          .map(([type, uri]) => ({ type: RESOURCE_TYPES[type - 1] ?? "JAR", uri }));
        return { dbName, functionName, className, ownerName, createTime, resourceUris };
      });
  }

  get(dbName: string, functionName: string): HiveFunction | undefined {
    return this.list(dbName).find((found) => found.functionName === functionName);
  }

  insert(hiveFunction: HiveFunction): void {
    const { dbName, functionName, className, ownerName, createTime, resourceUris } = hiveFunction;
    const id = this.backend.value<number>(
      "INSERT INTO FUNCS (DB_ID, FUNC_NAME, CLASS_NAME, OWNER_NAME, CREATE_TIME) VALUES (?, ?, ?, ?, ?) RETURNING FUNC_ID",
      this.databases.idOf(dbName),
      functionName,
      className,
      ownerName,
      createTime,
    );
    for (const [index, { type, uri }] of resourceUris.entries()) {
      this.backend.run("INSERT INTO FUNC_RU VALUES (?, ?, ?, ?)", id, RESOURCE_TYPES.indexOf(type) + 1, uri, index);
    }
  }

  delete(dbName: string, functionName: string): void {
    const sql = "DELETE FROM FUNCS WHERE DB_ID = ? AND FUNC_NAME = ? RETURNING FUNC_ID";
    const id = this.backend.value<number>(sql, this.databases.idOf(dbName), functionName);
    this.backend.run("DELETE FROM FUNC_RU WHERE FUNC_ID = ?", id);
  }
}
