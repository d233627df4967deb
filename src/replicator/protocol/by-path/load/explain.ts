import { compileFailure, type ReplLoad, type SessionState } from "../../../../emulator/api/hiveql.js";
import { type Result, textResult } from "../../../../emulator/api/values.js";
import type { Load } from "../../../context/load.js";
import { eventIdsOf, readEvent } from "../../../events/replay-events.js";
import { BOOTSTRAP_DIRECTORY } from "../../../format/dump-metadata.js";
import { METADATA } from "../../../format/table-export.js";
import { openDump } from "./repl-load.js";

function tablesBelow({ target: { hdfs } }: Load, root: string): string[] {
  return hdfs.listIfExists(root).flatMap(({ name: dbName }) =>
    hdfs
      .list(`${root}/${dbName}`)
      .filter(({ name }) => hdfs.exists(`${root}/${dbName}/${name}/${METADATA}`))
      .map(({ name }) => `  Table ${dbName}.${name}`),
  );
}

/** EXPLAIN REPL LOAD opens no transaction and changes nothing. There is no task graph to print, so it lists the dump's work. */
export function explainLoad(session: SessionState, statement: ReplLoad): Result {
  try {
    const { load, metadata } = openDump(session, statement);
    const { type, from, to } = metadata;
    const lines =
      type === "BOOTSTRAP"
        ? [`Bootstrap load as of event ${from}`, ...tablesBelow(load, load.dumpDir)]
        : [
            `Incremental load after event ${from}, up to ${to}`,
            ...eventIdsOf(load).map((id) => `  Event ${id} ${readEvent(load, id).type}`),
            ...tablesBelow(load, `${load.dumpDir}/${BOOTSTRAP_DIRECTORY}`),
          ];
    return {
      ...textResult(
        ["explain"],
        lines.map((line) => [line]),
      ),
      ordered: true,
    };
  } catch (error) {
    throw compileFailure(error);
  }
}
