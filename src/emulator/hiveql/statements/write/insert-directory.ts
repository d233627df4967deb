// INSERT OVERWRITE DIRECTORY writes a query's rows as plain files, and tells the metastore nothing.

import type { Operation } from "../../../../sim/operation.js";
import { type Hdfs, LOCAL_FILE_SYSTEM } from "../../../hdfs/hdfs.js";
import { splitUri } from "../../../hdfs/paths.js";
import type { StorageDescriptor } from "../../../metastore/objects/objects.js";
import { FILE_FORMATS } from "../../../storage/formats.js";
import { type NewFile, plainFiles } from "../../../storage/writer.js";
import { semanticError, UnsupportedError } from "../../../values/errors.js";
import { asTask } from "../../../values/failures.js";
import type { StatementOf } from "../../ast/statement.js";
import type { StatementContext } from "../../compiler.js";
import { formatFrom, NO_STORAGE } from "../ddl/storage.js";
import { fieldSchemaOf } from "../ddl/valid-names.js";
import { prepareQuery } from "../prepared-query.js";
import type { PreparedInsert } from "./target.js";

/** LOCAL names the cluster's own emulated disk, never the host's. */
export function qualifyPath({ server }: StatementContext, path: string, local: boolean): string {
  const [fileSystem] = splitUri(path);
  if (!local) return server.hdfs.qualify(path);
  if (fileSystem !== "" && !fileSystem.startsWith(LOCAL_FILE_SYSTEM)) {
    throw semanticError(
      10028,
      `Path is not legal '${path}': Source file system should be "file" if "local" is specified`,
    );
  }
  return server.hdfs.qualify(fileSystem === "" ? `${LOCAL_FILE_SYSTEM}/${path.replace(/^\/+/, "")}` : path);
}

// biome-ignore lint/correctness/useYield: the move of a directory has no point to pause at.
function* replaceDirectory(hdfs: Hdfs, location: string, files: readonly NewFile[]): Operation {
  hdfs.delete(location);
  for (const file of files) hdfs.write(`${location}/${file.relativePath}`, file.text);
}

export function prepareDirectoryInsert(
  context: StatementContext,
  { local, path, storage, query: ast }: StatementOf<"insert-directory">,
): PreparedInsert {
  const { hdfs, sim } = context.server;
  const className = storage.serde ?? storage.inputFormat ?? storage.handler;
  if (className !== undefined) throw new UnsupportedError(`INSERT OVERWRITE DIRECTORY with ${className}`);
  const format = formatFrom(storage, FILE_FORMATS.textfile);
  const location = qualifyPath(context, path, local);
  const query = prepareQuery(context, ast);
  const sd: StorageDescriptor = {
    ...NO_STORAGE,
    ...format,
    cols: query.columns.map(({ name, type }) => fieldSchemaOf({ name: name.replace(/[.:]/g, "_"), type })),
    location,
    serdeParameters: storage.serdeProperties,
  };
  return {
    query,
    output: location,
    overwrite: true,
    moveOf: (rows) => () =>
      asTask("move", replaceDirectory(hdfs, location, plainFiles({ sd, parameters: {} }, sd, "", rows, sim.budget))),
  };
}
