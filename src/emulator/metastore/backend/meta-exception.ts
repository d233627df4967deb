import { HiveException } from "../../values/errors.js";

/** How Hive's metastore reports a fault of its backend. */
export function metaException(message: string): HiveException {
  return new HiveException(`MetaException(message:${message})`);
}
