import { type Result, textResult } from "../../emulator/api/values.js";
import type { Dump, DumpOutcome } from "../context/dump.js";
import type { DumpSummary } from "../context/trace.js";

const COLUMNS = ["dump_dir", "last_repl_id"];

/** The result of a REPL DUMP that had nothing to do. */
export const NO_DUMP = textResult(COLUMNS, []);

/** Traces the end of a dump, and gives the statement's result. */
export function reportDump(dump: Dump, outcome: DumpOutcome & Pick<DumpSummary, "kind" | "dumpDir">): Result {
  const { source, scope } = dump;
  const { kind, dumpDir, lastReplId, bootstrapped } = outcome;
  const truncated = lastReplId >= 0 && lastReplId < dump.startId;
  source.sim.emit({
    type: "dump-finished",
    kind,
    database: scope.database,
    dumpDir,
    lastReplId,
    truncated,
    bootstrapped,
  });
  return textResult(COLUMNS, [[dumpDir, String(lastReplId)]]);
}
