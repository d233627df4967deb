// At the end of a load, the whole of both databases is compared, if the source still is what the dump saw.
import { causeOf } from "../causes.js";
import { type DifferenceKind, describeDifference, kindOfDifference } from "../difference.js";
import type { Dump } from "../dump.js";
import type { Link } from "../link.js";
import type { Links } from "../links.js";
import type { Judge } from "../verdicts.js";
import type { LinkCheck, Report } from "./check.js";

function differenceIn(link: Link, dump: Dump, name: string): DifferenceKind | undefined {
  const [expected, actual] = [link.sourceDatabase.now(name), link.replicaDatabase.now(name)];
  const original = link.sourceDatabase.bearers(name).at(-1);
  // A converted table is of the kind that it has on the source.
  const table = (expected ?? original ?? actual)?.table;
  if (!table || !dump.coversKindOf(table)) return undefined;
  // Outside the patterns, the replica may have tables of its own, but none of the source's.
  if (!dump.coversName(name)) return actual && original && "extra";
  const kind = kindOfDifference(expected, actual);
  const isOfData = kind === "rows" || kind === "partitions";
  return isOfData && (link.lacksData || expected?.isExcused) ? undefined : kind;
}

export function converges(link: Link, report: Report, links: Links, judge: Judge): LinkCheck {
  const { source, sourceDatabase, replicaDatabase } = link;
  const harmed = new Set<string>();
  return {
    afterLoad(dump) {
      source.catchUp();
      if (dump.summary.truncated || sourceDatabase.changedAt > dump.startedAt) return;
      // The middle of a chain shows files that it has not logged for as long as a load into it is unfinished.
      if (links.into(source.cluster.name, sourceDatabase.name)?.isLoading) return;
      for (const name of [...new Set([...sourceDatabase.names(), ...replicaDatabase.names()])].sort()) {
        const kind = differenceIn(link, dump, name);
        if (!kind) {
          harmed.delete(name);
          judge.held();
        }
        if (!kind || harmed.has(name)) continue;
        harmed.add(name);
        const expected = kind === "extra" ? undefined : sourceDatabase.now(name);
        const difference = describeDifference(kind, expected, replicaDatabase.now(name));
        const [original, copy] = [sourceDatabase.bearers(name).at(-1), replicaDatabase.bearers(name).at(-1)];
        report({
          invariant: "converges",
          table: `${link.name}.${name}`,
          message: `After a complete load it ${difference.predicate} on ${link.replica.cluster.name}, though ${source.cluster.name} has not changed since the dump.`,
          cause: causeOf(link, difference, original, copy),
          rows: difference.rows,
        });
      }
    },
  };
}
