// Some SerDes decide a table's columns themselves, whatever its DDL lists.

import type { Table } from "../../../metastore/objects/objects.js";
import { CSV_SERDE, REGEX_SERDE } from "../../../storage/formats.js";
import { typeOf } from "../../../storage/schema.js";
import { ddlError, UnsupportedError } from "../../../values/errors.js";
import { JavaRegex } from "../../../values/regex/java-regex.js";
import { isPrimitive } from "../../../values/type-name.js";
import type { HiveServer } from "../../hive-server.js";
import { withAvroColumns } from "./avro.js";

/** The comment of a column that a SerDe reports. */
export const FROM_SERDE = "from deserializer";

/** A pattern that uses what hivesim lacks may stand in a definition. It is refused when rows are read. */
function isMalformed(pattern: string): boolean {
  try {
    return JavaRegex.compile(pattern) === undefined;
  } catch (error) {
    if (error instanceof UnsupportedError) return false;
    throw error;
  }
}

function assertRegexReadable({ sd, parameters }: Table): void {
  const failure = (reason: string): Error => ddlError(`org.apache.hadoop.hive.serde2.SerDeException ${reason}`);
  const pattern = parameters["input.regex"] ?? sd.serdeParameters["input.regex"];
  if (pattern !== undefined && isMalformed(pattern))
    throw ddlError(`java.util.regex.PatternSyntaxException: ${pattern}`);
  // The SerDe of that name in Hive's contrib package checks nothing else here.
  if (sd.serializationLib !== REGEX_SERDE) return;
  if (pattern === undefined) throw failure('This table does not have serde property "input.regex"!');
  const complex = sd.cols.find((column) => !isPrimitive(typeOf(column)));
  if (complex) throw failure(`${REGEX_SERDE} doesn't allow column ${complex.name} with type ${complex.type}`);
}

export function withSerdeColumns(server: HiveServer, table: Table): Table {
  if (/^org\.apache\.hadoop\.hive\..*\.RegexSerDe$/.test(table.sd.serializationLib)) assertRegexReadable(table);
  if (table.sd.serializationLib !== CSV_SERDE) return withAvroColumns(server, table);
  const cols = table.sd.cols.map(({ name }) => ({ name, type: "string", comment: FROM_SERDE }));
  return { ...table, sd: { ...table.sd, cols } };
}
