// Some SerDes decide a table's columns themselves, whatever its DDL lists.

import type { Table } from "../../../metastore/objects/objects.js";
import { CSV_SERDE, REGEX_SERDE } from "../../../storage/formats.js";
import { typeOf } from "../../../storage/schema.js";
import { ddlError } from "../../../values/errors.js";
import { isPrimitive } from "../../../values/type-name.js";
import type { HiveServer } from "../../hive-server.js";
import { withAvroColumns } from "./avro.js";

/** The comment of a column that a SerDe reports. */
export const FROM_SERDE = "from deserializer";

function assertRegexReadable({ sd, parameters }: Table): void {
  const failure = (reason: string): Error => ddlError(`org.apache.hadoop.hive.serde2.SerDeException ${reason}`);
  if ((parameters["input.regex"] ?? sd.serdeParameters["input.regex"]) === undefined)
    throw failure('This table does not have serde property "input.regex"!');
  const complex = sd.cols.find((column) => !isPrimitive(typeOf(column)));
  if (complex) throw failure(`${REGEX_SERDE} doesn't allow column ${complex.name} with type ${complex.type}`);
}

export function withSerdeColumns(server: HiveServer, table: Table): Table {
  if (table.sd.serializationLib === REGEX_SERDE) assertRegexReadable(table);
  if (table.sd.serializationLib !== CSV_SERDE) return withAvroColumns(server, table);
  const cols = table.sd.cols.map(({ name }) => ({ name, type: "string", comment: FROM_SERDE }));
  return { ...table, sd: { ...table.sd, cols } };
}
