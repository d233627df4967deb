import type { Owner } from "../../runtime/runtime.js";
import type { Catalog } from "../stores/catalog.js";
import type { TxnHandler } from "../txn/txn-handler.js";

/** What the functions of this folder work on. Each of them is one call of Hive's metastore API. */
export interface Metastore extends TxnHandler {
  readonly catalog: Catalog;
  /** The dumps that have set a rename guard, by its parameter. A guard binds only while its dump lives. */
  readonly renameGuards: Map<string, Owner>;
}
