// On Hive 4 a TRUNCATE can commit before an older insert does, so the source never shows that insert's rows. If both
// overlap a bootstrap, its snapshot may have the insert and lack the TRUNCATE, until a load replays that.
import type { TableHistory } from "../history/table-history.js";
import type { Link } from "../links/link.js";

/** Whether a base in this directory has overtaken an older write to the table. An unpartitioned table's is "". */
export function overlapsBuriedWrite(link: Link, name: string, original: TableHistory, directory: string): boolean {
  const dump = link.overlapOf(name, { table: original.table, history: original });
  if (!dump) return false;
  const commits = [...original.writers].flatMap(([writeId, { id, state, endedAfterId = 0 }]) =>
    state === "committed" && endedAfterId >= dump.start.eventId ? { writeId, txnId: id, endedAfterId } : [],
  );
  // A rename of the table may have moved the directory since.
  const isHere = (location: string): boolean =>
    directory === "" ||
    location.endsWith(`/${directory}`) ||
    location === original.part(directory)?.partition?.sd.location;
  const wroteBaseHere = (txnId: number): boolean =>
    link.source.txns.get(txnId)?.overwrites.some(({ table, location }) => table === original && isHere(location)) ??
    false;
  return commits.some(
    (base) =>
      wroteBaseHere(base.txnId) &&
      commits.some(({ writeId, endedAfterId }) => writeId < base.writeId && endedAfterId > base.endedAfterId),
  );
}
