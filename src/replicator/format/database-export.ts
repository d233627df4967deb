// Databases, functions and constraints in a dump.
import * as z from "zod";
import type { Hdfs } from "../../emulator/api/hdfs.js";
import type { Constraint, HiveFunction } from "../../emulator/api/metastore.js";
import { METADATA, readMetadataFile, writeMetadataFile } from "./metadata-file.js";
import { CONSTRAINT, DATABASE, FUNCTION } from "./schemas.js";

export const FUNCTIONS_DIRECTORY = "_functions";
export const CONSTRAINTS_DIRECTORY = "_constraints";

const DATABASE_METADATA = z.object({ db: DATABASE, catalogName: z.string().optional() });

/** Hive 1.2 has no catalogs, and so writes no `catalogName`. */
export type DatabaseExport = z.output<typeof DATABASE_METADATA>;

export function writeDatabase(hdfs: Hdfs, directory: string, exported: DatabaseExport): void {
  writeMetadataFile(hdfs, `${directory}/${METADATA}`, exported);
}

export function readDatabase(hdfs: Hdfs, directory: string): DatabaseExport {
  return readMetadataFile(hdfs, `${directory}/${METADATA}`, DATABASE_METADATA);
}

const FUNCTION_METADATA = z.object({ function: FUNCTION });

export function writeFunction(hdfs: Hdfs, directory: string, hiveFunction: HiveFunction): void {
  writeMetadataFile(hdfs, `${directory}/${METADATA}`, { function: hiveFunction });
}

export function readFunction(hdfs: Hdfs, directory: string): HiveFunction {
  return readMetadataFile(hdfs, `${directory}/${METADATA}`, FUNCTION_METADATA).function;
}

const constraints = z.array(CONSTRAINT);
const CONSTRAINT_FILE = z.object({
  pks: constraints,
  uks: constraints,
  nns: constraints,
  fks: constraints,
  dks: constraints.default([]),
  cks: constraints.default([]),
});

/** `c_<table>` and `f_<table>`. Foreign keys have their own file, so that they load after every key they refer to. */
export function writeConstraints(hdfs: Hdfs, directory: string, tableName: string, all: readonly Constraint[]): void {
  const of = (kind: Constraint["kind"]): Constraint[] => all.filter((constraint) => constraint.kind === kind);
  const [dks, cks] = [of("default"), of("check")];
  const files = {
    c: {
      pks: of("primary-key"),
      uks: of("unique"),
      nns: of("not-null"),
      fks: [],
      ...(dks.length + cks.length > 0 && { dks, cks }),
    },
    f: { pks: [], uks: [], nns: [], fks: of("foreign-key") },
  };
  for (const [prefix, content] of Object.entries(files)) {
    if (Object.values(content).flat().length > 0)
      writeMetadataFile(hdfs, `${directory}/${prefix}_${tableName}`, content);
  }
}

export function readConstraints(hdfs: Hdfs, uri: string): Constraint[] {
  return Object.values(readMetadataFile(hdfs, uri, CONSTRAINT_FILE)).flat();
}
