// Every directory of the replica reads without an error, unless the source's failed too.
// Views have no files, and formats that are not emulated cannot be judged.
import { causeOf } from "../compare/causes.js";
import { eachDirectory, type LinkInvariant } from "./check.js";

export const readable: LinkInvariant = (link, judge) => ({
  look: eachDirectory(link, judge, (copy, { name, error }) => {
    if (error === undefined) return "held";
    const originals = link.originalsOf(copy.table.tableName);
    const since = link.source.clock.asOfEvent(link.oldestShownId);
    if (originals.some((original) => original.directory(name)?.wasUnreadableSince(since))) return "source-unreadable";
    return {
      signature: error,
      evidence: () => ({
        message: `A query on ${link.replica.cluster.name} fails: ${error}`,
        cause: causeOf(link, { kind: "rows", missing: [], unexpected: [] }, originals.at(-1), copy),
      }),
    };
  }),
});
