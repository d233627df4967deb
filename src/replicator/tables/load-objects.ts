// Functions and constraints, which a bootstrap and an event load alike. Loading one twice is harmless.
import { baseName } from "../../emulator/hdfs/paths.js";
import type { Constraint, HiveFunction } from "../../emulator/metastore/objects/objects.js";
import { decodeFileEntry } from "../../emulator/metastore/operations/change-management.js";
import { addConstraints, constraintProblem } from "../../emulator/metastore/operations/constraints.js";
import { createFunction } from "../../emulator/metastore/operations/functions.js";
import type { Operation } from "../../sim/operation.js";
import { type Load, targetOf } from "../context/load.js";
import { copyFile } from "../copy/deliver.js";

export function* loadFunction(load: Load, source: HiveFunction): Operation {
  const { cluster, conf } = load;
  const dbName = load.dbName ?? source.dbName;
  if (cluster.catalog.functions.get(dbName, source.functionName)) return;
  const root = cluster.hdfs.qualify(conf.text("hive.repl.replica.functions.root.dir"));
  const directory = `${root}/${dbName}/${source.functionName}/${cluster.sim.nowMs}000000`;
  const resourceUris = [];
  for (const resource of source.resourceUris) {
    const jar = /^hdfs:.*#.*#.*#/.test(resource.uri) ? decodeFileEntry(resource.uri) : undefined;
    const uri = jar ? `${directory}/${baseName(jar.uri)}` : resource.uri;
    // As in Hive, a jar has no fallback to the CM root.
    if (jar) yield* copyFile(load, { ...jar, cmRoot: "" }, uri);
    resourceUris.push({ ...resource, uri });
  }
  createFunction(cluster, { ...source, dbName, resourceUris });
}

/** Passes over those that are there already, and foreign keys whose parent the replica lacks. */
export function loadConstraints(load: Load, sources: readonly Constraint[]): void {
  const { cluster } = load;
  const table = sources[0] && cluster.catalog.tables.get(targetOf(load, sources[0]));
  if (!table) return;
  const existing = cluster.catalog.constraints.list(table);
  const wanted = sources
    .map((source) => {
      const { references } = source;
      const isLocal = references?.dbName === source.dbName;
      return {
        ...source,
        dbName: table.dbName,
        references: isLocal ? { ...references, dbName: table.dbName } : references,
      };
    })
    .filter((constraint) => constraintProblem(cluster, table, existing, constraint) === undefined);
  if (wanted.length > 0) addConstraints(cluster, table, wanted);
}
