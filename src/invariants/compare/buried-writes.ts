// On Hive 4 a TRUNCATE can commit before an older insert does, so the source never shows that insert's rows. If both
// overlap a bootstrap, its snapshot may have the insert and lack the TRUNCATE, until a load replays that.
import type { TableHistory } from "../history/table-history.js";
import type { Link } from "../links/link.js";

export function overlapsBuriedWrite(link: Link, name: string, original: TableHistory): boolean {
  const dump = link.overlapOf(name, { table: original.table, history: original });
  if (!dump) return false;
  const commits = [...original.writers].flatMap(([writeId, { state, hasWrittenBase, endedAfterId = 0 }]) =>
    state === "committed" && endedAfterId >= dump.start.eventId ? { writeId, hasWrittenBase, endedAfterId } : [],
  );
  return commits.some(
    (base) =>
      base.hasWrittenBase &&
      commits.some(({ writeId, endedAfterId }) => writeId < base.writeId && endedAfterId > base.endedAfterId),
  );
}
