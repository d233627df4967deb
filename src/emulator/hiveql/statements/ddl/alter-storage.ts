// The forms of ALTER TABLE that change how a table or partition says that its files are laid out. None touches a file.

import { splitUri } from "../../../hdfs/paths.js";
import { qualifiedName, type StorageDescriptor, type Table } from "../../../metastore/objects/objects.js";
import { GENERIC_ERROR, HiveException, semanticError } from "../../../values/errors.js";
import type { ChangeOf } from "../../ast/ddl.js";
import type { StatementContext } from "../../compiler.js";
import { evolvesSchema } from "./alter-columns.js";
import { alteredFormat, withLayout } from "./storage.js";
import { isOrc } from "./table-kind.js";

export type StorageChange = ChangeOf<
  | ("set-location" | "set-file-format" | "set-serde")
  | ("set-bucketing" | "set-bucket-count" | "not-sorted" | "set-skew" | "not-stored-as-directories")
>;

function withNewLocation({ server }: StatementContext, sd: StorageDescriptor, location: string): StorageDescriptor {
  const [fileSystem, path] = splitUri(location);
  if (!path.startsWith("/"))
    throw new HiveException(`${location} is not absolute. Please specify a complete absolute uri.`, 10244);
  if (fileSystem.startsWith("hdfs:") && !server.hdfs.knows(location))
    throw semanticError(
      GENERIC_ERROR,
      `Cannot connect to namenode, please check if host/port pair for ${location} is valid`,
    );
  return { ...sd, location: server.hdfs.qualify(location) };
}

function withNewFormat(
  { conf }: StatementContext,
  table: Table,
  sd: StorageDescriptor,
  change: ChangeOf<"set-file-format" | "set-serde">,
): StorageDescriptor {
  const isPinned = isOrc({ sd }) && evolvesSchema(table, conf);
  const name = qualifiedName(table);
  if (change.kind === "set-file-format") {
    const after = { ...sd, ...alteredFormat(change.storage, sd) };
    if (isPinned && !isOrc({ sd: after }))
      throw new HiveException(`Changing file format (from ORC) is not supported for table ${name}`, 10310);
    return after;
  }
  const serializationLib = change.serde ?? sd.serializationLib;
  if (isPinned && serializationLib !== sd.serializationLib) {
    throw new HiveException(
      `Changing SerDe (from OrcSerde) is not supported for table ${name}. File format may be incompatible`,
      10309,
    );
  }
  return { ...sd, serializationLib, serdeParameters: { ...sd.serdeParameters, ...change.properties } };
}

function assertBucketCount(count: number): void {
  if (count <= 0) throw semanticError(10037, "Bucket number should be bigger than zero");
}

/** `sd` is the table's own, or that of one of its partitions. */
export function changedStorage(
  context: StatementContext,
  table: Table,
  sd: StorageDescriptor,
  change: StorageChange,
): StorageDescriptor {
  switch (change.kind) {
    case "set-location":
      return withNewLocation(context, sd, change.location);
    case "set-file-format":
    case "set-serde":
      return withNewFormat(context, table, sd, change);
    case "set-bucketing":
      if (change.bucketing) assertBucketCount(change.bucketing.count);
      return withLayout({ ...sd, numBuckets: -1, bucketCols: [], sortCols: [] }, change);
    case "set-bucket-count":
      if (table.sd.bucketCols.length === 0) throw semanticError(10145, "Table is not bucketized.");
      assertBucketCount(change.count);
      return { ...sd, numBuckets: change.count };
    case "not-sorted":
      return { ...sd, sortCols: [] };
    case "set-skew":
      return withLayout(
        { ...sd, skewedColNames: [], skewedColValues: undefined, storedAsSubDirectories: false },
        change,
      );
    case "not-stored-as-directories":
      if (!sd.skewedColValues)
        throw semanticError(10196, `This operation is only valid on skewed table. ${qualifiedName(table)}`);
      return { ...sd, storedAsSubDirectories: false };
  }
}
