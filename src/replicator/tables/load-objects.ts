// Functions and constraints, which a bootstrap and an event load alike. Loading one twice is harmless.

import { baseName } from "../../emulator/api/hdfs.js";
import {
  addConstraints,
  assertParentsFound,
  type Constraint,
  constraintProblem,
  createFunction,
  decodeFileEntry,
  type HiveFunction,
  isMetaException,
} from "../../emulator/api/metastore.js";
import type { Operation } from "../../sim/operation.js";
import { type Load, targetRefOf } from "../context/load.js";
import { FUNCTIONS_DIR } from "../context/setting-keys.js";
import { copyFile } from "../copy/deliver.js";

export function* loadFunction(load: Load, dumped: HiveFunction): Operation {
  const { target, conf } = load;
  const dbName = load.dbName ?? dumped.dbName;
  if (target.catalog.functions.get(dbName, dumped.functionName)) return;
  const root = target.hdfs.qualify(conf.text(FUNCTIONS_DIR));
  const directory = `${root}/${dbName}/${dumped.functionName}/${target.sim.nowMs}000000`;
  const resourceUris = [];
  for (const resource of dumped.resourceUris) {
    const jar = /^hdfs:.*#.*#.*#/.test(resource.uri) ? decodeFileEntry(resource.uri) : undefined;
    const uri = jar ? `${directory}/${baseName(jar.uri)}` : resource.uri;
    // As in Hive, a jar has no fallback to the CM root.
    if (jar) yield* copyFile(load, { ...jar, cmRoot: "" }, uri);
    resourceUris.push({ ...resource, uri });
  }
  createFunction(target, { ...dumped, dbName, resourceUris });
}

/** Skips the constraints that the target already has, and foreign keys whose parent table or key it lacks. */
export function loadConstraints(load: Load, dumpedConstraints: readonly Constraint[]): void {
  const { target } = load;
  const table = dumpedConstraints[0] && target.catalog.tables.get(targetRefOf(load, dumpedConstraints[0]));
  if (!table) return;
  const existing = target.catalog.constraints.list(table);
  const renamed = dumpedConstraints.map((dumped) => {
    const { references } = dumped;
    const isLocal = references?.dbName === dumped.dbName;
    return {
      ...dumped,
      dbName: table.dbName,
      references: isLocal ? { ...references, dbName: table.dbName } : references,
    };
  });
  assertParentsFound(target, table, renamed);
  const wanted = renamed.filter((constraint) => {
    const problem = constraintProblem(target, table, existing, constraint);
    if (problem === undefined) return true;
    // Hive's load passes over a foreign key that lacks its parent table, but not over one that lacks the parent's key.
    const effect = `failed at the foreign key ${constraint.name}, whose parent table lacks the key`;
    return constraint.references && isMetaException(problem) && target.departs("foreign-key-before-its-key", effect);
  });
  if (wanted.length > 0) addConstraints(target, table, wanted);
}
